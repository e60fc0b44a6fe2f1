"""What `COMMAND --help` says below its options: the details, the limits and the keys of the JSON.

This is the commands' reference. `docs/commands.md` has only what they all share.
"""

from inspect import cleandoc

from mistakebound_oracle import faults

_BUDGETS = """
    k is at most 2,000. It is at most 120 where a rate is the corollary's. A range has up to 100
    values, and its JSON is `budgets`, a list with each one's object and its `k`. With --term, the
    JSON gains `admissible`: proved, checked or refuted.
"""

_WORKINGS = """
    `workings` has the counterexample as it is printed: its `given`, `rounds` and `results`.
"""

_PAGES = {
    "claims": """
    A setting holds the assumptions that several claims share.

    JSON: `claims`, a list of `id`, `statement` and `setting`, which may be null.
    """,
    "verify": """
    With no ID it verifies every claim. Exit 1 if a true claim is refuted, or any is undecided.

    A claim gets the first of refuted, undecided, proved, checked and tested that any of its
    evidence has. But even a false claim is undecided if its code departs from the specification. A
    false claim is marked printed if a paper prints it, reading if it is one way to read a paper,
    and control if it is our own.

    The same seed, effort and libraries give the same cases. A quick run stays at small sizes. A
    deep run has wider sweeps and 16 times the generated cases. Generated cases count only if half
    of them meet the claim's hypotheses, and each kind of hard case makes up 1 in 50. A batch that
    falls short is topped up with at most three more.

    A checkpoint is taken up only if the code, the libraries, the effort and the seed are unchanged.
    Runs may share its folder. Each keeps one file there, and removes it when it finishes.

    A cluster's workers need the same source, Python version and libraries, or the run is refused.
    So is a cluster with no scheduler, or no worker, after 10 seconds. Coq always runs on this
    machine. If anything in its proofs fails, each claim with a formal statement is undecided.

    --coq uses whichever of rocq and coqc comes first on the PATH. If that cannot compile and audit
    a file that only loads the standard library, it exits 2 before any work. If a Rocq later than
    9.2 rejects the proofs, that is exit 2 as well.

    Compiled files are kept in your cache folder, which on Linux is mistakebound/coq under
    $XDG_CACHE_HOME or ~/.cache. Runs may overlap, and you may delete the folder between them.
    Files of the last four builds that passed are kept, and any others until they have been idle for
    an hour. So a run that is suspended for longer can lose its files, and then exits 2.

    JSON: `effort`, `seed`, `resumed` (the tasks taken from a checkpoint) and `claims`.

    A claim has `id`, `statement`, `setting`, `source`, `expected` ("true" or "false"), `repair`,
    `verdict`, `as_expected`, `origin` (its mark), `repeat` (for a surprise, the command that gives
    it again), `note` (that Coq has a theorem which this run did not check) and `evidence`.

    A piece of evidence has `verdict` and `summary`. Where they apply, it has `cases`, `reached`
    (counts of hard cases, and the largest sizes), `prover` (z3 or coq), `trusted` (the facts or
    axioms assumed), `code` (the name of a comparison of public code with the specification),
    `counterexample`, and `program` (Python that runs a failing case alone).
    """,
    "explain": f"""
    Nothing is verified, and no prover checks the idea of a proof.

    JSON, with or without --full: `id`, `statement`, `setting`, `source`, `notation`, `idea` (its
    `text` and main `lemmas`), `lemmas` (the definitions first), `trusted`, `coq` (the goal),
    `counterexample` and `workings`. A lemma has `name`, `statement`, `scope`, `assumes`, `shows`
    and `uses`.
    {_WORKINGS}""",
    "report": """
    It verifies the claims, and exits as verify does. Without --coq, the report says that Coq's
    theorems were not checked.

    An .html file has no script and nothing to fetch. Its formulas are MathML, whose brackets
    stretch only if the reader has a mathematics font. Its lemmas are folded on screen, and printed
    in full by browsers that support ::details-content. An .md file has LaTeX between dollar signs.

    JSON: `file`.
    """,
    "refute": f"""
    It does not use the stored counterexample, and shrinks what it finds. Finding none proves
    nothing.

    JSON: `claim`, `found`, `cases`, `limits` (why some cases were left undecided), `counterexample`
    (as --out saves it) and `workings`.
    {_WORKINGS}""",
    "replay": """
    FILE is from refute --out or conjecture --out. Exit 2 if it is not in that format, names no
    known claim, or is about a learner of your own and --learner is missing. A case that takes over
    3·10⁷ function calls, or meets another limit, is turned down as undecided.

    The file is not signed. An edit that leaves a true counterexample with the same results is
    accepted.

    JSON: `claim`, `refutes`, `objection` and `counterexample` (as recomputed).
    """,
    "conjecture": """
    The search tries every small setting. It then tries those that comparisons such as k == 20 point
    at, powers of ten, and the neighbours of the formula's constants. Last, Hypothesis climbs
    towards the settings where the bound has least room. At standard effort:

    \b
    the statement names      every N, k, l up to     some up to
    only T0, if binomial     64, 10, 10              10⁹, 100, 30
    only T0, otherwise       16, 6, 6                10⁹, 30, 12
    a worst case, binomial   16, 5, 3 and 3, 6, 6    10⁹, 16, 4
    a worst case, otherwise  4, 3, 2 and 2, 6, 6     10⁹, 16, 3
    optimum                  as for a worst case     300, 12, 4
    your learner's figures   4, 4, 1 and 3, 6, 2     N = 1,000

    A setting is counted apart if it is outside the condition, has no horizon, leaves the formula
    without a value, or passes a limit. A quantity is computed only when the formula reaches it, so
    "k < l or T0 >= l" is decided everywhere. k may be below l. The worst-case command allows more
    work for one setting than this does. A large setting gets much less, unless the statement
    singles it out. If --where is repeated, all its conditions must hold.

    The verdict is undecided if no setting could be decided, if over 10 ties in one task could not
    be settled, or if a worst case is infinite, as with a term that is not admissible.

    With --learner it runs in one process, and --where can ask for up to 10⁴ experts. k stays at 0,
    unless the learner takes a budget or the statement names k, T0 or optimum. To compare with the
    best learner that errs no more than yours, give --where "k == mistakes". A setting counts only
    if the search was complete, or if no worse run could change the statement's truth. The others
    are counted apart as only a lower bound.

    JSON: `verdict`, `cases` (the settings decided), `apart` (the others, by reason), `swept` (the
    ranges tried in full), `largest` (the greatest `N`, `k` and `l` at which it held), `closest`
    (where its sides were nearest in ratio) and `counterexample`. With --term it gains `admissible`,
    and with --learner `complete`, the settings at which the search was complete.

    A counterexample has N, k and l, the quantities used, the failing `comparison`, its sides `left`
    and `right`, and the `run` if one is involved. If a side is irrational, `exactly` has both as
    formulas.
    """,
    "horizon": f"""
    With --ldim, --beta is the rate for the dimension, and the binomial potential takes k up to 120.
    Exit 2 if no T₀ exists, or if it is above 2²⁰⁰⁰ (less for k above 15). For a term that is not
    built from sums and products of rising lines, powers and binomials of n, the search ends at
    10,000.
    {_BUDGETS}
    JSON: `horizon`, `max_abstentions` (null for a term that is not proved), and the rates `beta`
    and `gamma` if the potential has them.
    """,
    "run": f"""
    Give exactly one of -k, --slack and --price. An option that belongs to another is refused.

    The JSON always has `predictions`, `mistakes`, `abstentions`, `experts` and `notes` (such as
    signs that the table may be misread). There is a prediction for each row: 1 or -1, or with class
    names the table's own text, and null for an abstention.

    The labels may use another notation than the advice. A whole number is one class however
    programs write it: 1, 1.0, 01 or 1.00e+00. A code of --absent matches in any letter case, and -1
    matches -1.0. With --exact-names it matches only its own spelling. Under --slack a row of empty
    cells gets a null prediction, so that predictions line up with a DataFrame's rows. A blank line
    is skipped, and cells that are parted by spaces cannot be empty. For pandas' own header 0,1,2,
    give --label 2.

    WITH -k. Exit 2, with the row, if every expert errs more than l times. A range leaves out each k
    that is too small for l. --multiclass does not go with --positive, --term or --as-printed.
    {_BUDGETS}
    The JSON gains `horizon`, `lies`, and `vacuous`, which is true if T₀ is no less than the number
    of rows.

    WITH --slack OR --price. Exit 1 if the vote breaks its promise, which would be our fault. For a
    range the JSON is `slacks` or `prices`, a list with each one's object.

    The JSON gains `kept` (whether the promise held), `unlabelled` (the rows with no label),
    `best_expert` (the `name`, `votes` and `mistakes` of the one who is right on most rows) and
    `majority` (the plain vote's mistakes, abstentions and `ties`, which go to the earliest expert).
    The majority abstains only if nobody votes. `best_expert` is null if no row has a label.

    --slack adds `slack`, `unadvised` (the abstentions on which nobody voted), `max_abstentions`
    (the promise for the others) and `tightest_expert`. That is the expert on whose rows the vote's
    excess of mistakes is greatest, and `vote_mistakes` counts the vote's mistakes there. It is null
    if nobody voted on a labelled row.

    --price adds `price`, `seed`, and four exact values that do not depend on the seed:
    `expected_mistakes`, `expected_abstentions`, `expected_cost` and `max_expected_cost` (the
    promise). Each row takes one draw, with or without a label.
    """,
    "worst-case": f"""
    First it tries only the advice at which the prediction is about to change. That costs no more
    for more experts, and is exact if it meets the proved bound of T₀ − k abstentions. For k = l it
    seldom does. Then, and for --as-printed and --optimal, it tries all advice, at a cost that grows
    exponentially with l. Past its limit it exits 2, and gives the interval from the worst run found
    to the proved bound. --plot implies --optimal.
    {_BUDGETS}
    JSON: `k`, `horizon`, `abstentions`, `rounds` (the most mistakes plus abstentions), `cut_off`
    (the figures are only lower bounds), `unbounded` (it can be made to abstain for ever) and
    `corollary_bound` (Corollary 1's, repaired; null with --beta, --term or --as-printed). --optimal
    adds `optimal_abstentions` and `optimal_rounds`.

    `witness` is a run with those abstentions, as a list of `advice`, `label` and `prediction`. It
    is null past 2·10⁷ entries of advice. `splits` is the same run as counts: entry e of `right`
    counts the experts with e errors so far who advise the label, and of `wrong` the others. Those
    who weigh nothing are left out. If it is unbounded, the figures are only where the search
    stopped.

    WITH --learner. It takes up to 10⁵ experts, and needs -k only if the learner takes a budget. The
    JSON is then `k`, `mistakes`, `abstentions`, `rounds`, `cut_off`, `witness` and
    `mistakes_witness`. --optimal is for k mistakes, or without -k for as many as your learner can
    make, and also adds that number as `optimal_budget`.
    """,
    "check-potential": """
    It runs the code in MODULE. Exit 2 if the potential returns a float, raises, changes a summary
    in place, or has no horizon up to T = 10,000. Keep rates rational, as an exact tie between two
    irrational values cannot be decided. It takes up to 1,000 hypotheses, and a T₀ up to 2,000.

    An object is checked on every sequence if its class of hypotheses is finite, and that takes at
    most 500,000 comparisons and 3,000,000 calls × hypotheses in all. Otherwise it is tested on up
    to 200 sequences of up to 16 rounds, and there is no worst case. Either verdict covers only this
    class, this l and T ≤ T₀ + 1.

    A term is proved by z3, which also trusts sympy's rewriting of it. Failing that, it is checked
    if its conditions hold where T + l ≤ 50, and at some points up to 10⁶. A term with many
    irrational ties is swept less far, and the output says how far.

    JSON: `verdict`, `comparisons`, `horizon`, and the worst `mistakes`, `abstentions` and `rounds`,
    which may be null. A term also has `summary` and `trusted`.

    For the verdict refuted: `condition`, `left`, `right` and `message`. A term also has `experts`,
    `lies`, `c`, `T` and `examples` (null if too large to list).
    """,
    "fol": """
    It will not choose T for data that is not separable, has over 256 features with the bias, or
    needs over 2·10⁷ rounds. You may give up to 10⁹ rounds and 10⁵ voters. A tape also sets T.

    A tape has one number in [0, 1) on each line, such as 0.7, 0,7 or 7/10, and no header. Empty
    lines are skipped. In DATA, thousands may be marked as 1,234.5, 1.234,5, 1 234 or 1'234. A file
    may have only one decimal mark. In a comma-separated file, 1.234 is a decimal.

    In the plot, a unit of work is one evaluation of a model on an example. So a pass to find the
    worst example costs n, as does a round of AdaBoost on stumps. The curves follow single models,
    and not the vote. AdaBoost picks the stumps that exact arithmetic would. It stops at no errors,
    at FOL's work, at 2,000 rounds, at 2·10⁸ rounds × stumps × examples, or at a tie that it cannot
    settle. The legend says if it was cut. AdaBoost is not charged for its search among the stumps,
    nor FOL for its sum tree.

    JSON: `rounds`, `voters`, `max_loss`, `mistakes`, `mistake_bound` (null if you set T), `wrong`
    (the examples on which the majority errs) and `focus` (up to five with the most weight: `index`,
    `row`, `mistakes` and `draws`). --trace adds `indices` and `losses`. An index counts examples
    from 0, and a row is the file's.
    """,
    "risk": """
    The chance is over the draws and the voters. It sums over every sequence of mistakes, so it is
    for a handful of examples. It refuses more than 3·10⁷ steps, or 400,000 sequences × examples.

    JSON: `failure_probability`, its lower and upper end as decimals rounded outwards, and `method`.
    That is exact, or union when the ends come from each example's own chance and may be far apart.
    """,
    "runtime": """
    There are n examples, and the learner is wrong on the last until it has been fed that C times.
    FOL plays the theorem's T at δ = 1/10, and is also charged for each read or write of its sum
    tree. The naive methods stop as soon as the learner is right. n is at most 10⁴.

    JSON: `counts`, a list of `size`, `fol`, `fol_evaluations`, `uniform` and `worst_example`.
    """,
    "check": f"""
    The suites are {", ".join(faults.MODULES)}.

    You may omit horizon, the perceptron's predict, the sampler's set and total, and FOL's voters.
    --time-limit includes the oracle's own work. If it runs out, the verdict is timeout, and says
    that the check is undecided. Time spent suspended does not count. --trace without a COMMAND
    judges only what the log holds, and names a cause only if a single fault fits.

    --guarantee takes up to 16,000 experts. It plays Algorithm 1's worst run, also after 600 rounds
    of right advice (the size rounds), then random runs, and then searches that adapt to the
    program. A program is reset and told the run again for each question, so its search is never
    complete.

    --statistical is for a sampler that maps u to a leaf in its own way, or an FOL that flips a coin
    of its own. For the sampler, --size magnitude=308 adds finite weights that sum to infinity,
    which most code fails. For weighted-majority, fol and exp3, the magnitude is how far one weight
    sinks before it comes back.

    A program that hangs, exits, sends garbage, or writes over 1 MiB of reply or 64 MiB of log for
    one request gets a finding that quotes it. Its process group is killed at the end, also on
    Ctrl-C. A child that moves itself to another group is out of reach.

    JSON: `suite`, `verdict`, `arithmetic`, `conventions` (those that differ from the reference's),
    `assumed` (all that the replies settle), `cases`, `checked` (the comparisons), `excused` (the
    near-ties), `rounded`, `covered` (the largest sizes played), `scope` (the kinds of case played),
    `unchecked` (the ops left out), `complete` (for a guarantee, whether every run was covered),
    `failure`, and `failures`, which with --keep-going has one for each op and rule.

    A failure has `verdict`, `case`, `round`, `rule`, `expected`, `observed`, `fault` and `cause`
    (a known fault's name and description), `exchanges` (each `request` and `reply`), `replay` (a
    command) and `log` (a crash's traceback, or both ends of standard error).
    """,
    "cases": """
    JSON: `cases`, each with its `name` and its sizes.
    """,
    "vectors": """
    Each vector is a trace with the reference's replies, in DIR/SUITE/NAME.jsonl.

    JSON: `verdict` and `vectors`, a list of `file`, `suite`, `name`, `catches` (the faults that it
    shows) and `near_ties`.
    """,
    "schema": """
    JSON: `request`, `replies` (a schema for each op) and `trace_header`.
    """,
}

HELP_PAGES = {name: cleandoc(page) for name, page in _PAGES.items()}
