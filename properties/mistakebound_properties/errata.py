"""What there is to say of each false claim, beyond what is computed.

Mathematics stands between dollar signs, in the notation of `mistakebound_proofs.exposition`.
"""

from typing import Literal, NamedTuple

Origin = Literal["printed", "reading", "control"]
ORIGINS: dict[Origin, str] = {
    "printed": "printed in the papers",
    "reading": "from our readings of them",
    "control": "as our own controls",
}


class Erratum(NamedTuple):
    origin: Origin  # a paper prints it, or it is one way to read a paper, or our own control
    title: str
    printed: str
    failure: str  # how to read the counterexample
    argument: str  # why the repair holds


ERRATA = {
    "theorem-1.as-printed": Erratum(
        "printed",
        "Algorithm 1's threshold is off by one",
        "Line 5 of Algorithm 1 sets the threshold to $B(T₀ − c, m − 1)$, and Theorem 1 gives the "
        "algorithm at most $k$ mistakes and $T₀$ abstentions.",
        "With no mistakes left the threshold is 0. No part of the potential is below that, so the "
        "learner abstains on this round and on every later one.",
        "Let $n = T₀ − c$. The potential stays below $B(n + 1, m + 1) = B(n, m + 1) + B(n, m)$, "
        "which it does at the start by the definition of $T₀$. A mistake leaves less than "
        "$B(n, m)$, the same ceiling with one mistake fewer. At an abstention both parts are at "
        "least $B(n, m)$, so by divisibility each is below $B(n, m + 1)$. Since the potential is "
        "at least 1, there is no mistake at $m = 0$, and neither event at $n = 0$.",
    ),
    "t1-star.as-printed": Erratum(
        "printed",
        "The bound on T₁* is too small",
        "Section 2.4 says that algebra gives $T₁* ≤ e·(k + 1)·N^{1/(k − l + 1)}$.",
        "Above the printed bound, the equation's left side is still the smaller. It has the higher "
        "degree, so there is a root further up.",
        "Write $K = k + 1$ and $r = K − l$, and take $T$ above the repaired bound. Then $C(T, K)$ "
        "falls short of $T^{K}/K!$ by a factor of at most $exp(r²/(2K))$, while the right side is "
        "at most $N·(2T/K)^{l}·exp(K − r²/(2K))$. With $K! ≤ K^{K}/2^{K − 1}$, the left side is "
        "the greater, so no root lies there.",
    ),
    "corollary-1.exponential.as-printed": Erratum(
        "printed",
        "Corollary 1.2's bound is too small",
        "Corollary 1.2 gives the exponential potential, with $β = l/(T₁* − l)$, the same bound on "
        "abstentions as the binomial one.",
        "A horizon above the bound would refute nothing, so here is a run, with the repaired "
        "threshold. Its abstentions pass the bound. The factor $e$ of the paper's bound on $T₁*$ "
        "would not save it: see corollary-1.exponential.with-e.",
        "$T₁*$ is at least $3l$, which leaves enough slack in $(1 + β)^{n}/β^{l} ≤ (en/l)^{l}$ to "
        "round $T₁*$ up to the next integer $n$. There $B(n, k + 1)$ exceeds the starting "
        "potential, so $T₀ ≤ T₁*$. Theorem 1 and the repaired bound on $T₁*$ do the rest.",
    ),
    "corollary-2.exponential.as-printed": Erratum(
        "printed",
        "Corollary 2.2 exchanges β and γ",
        "Corollary 2.2 takes $β = l/(T₂* − l)$ and $γ = d/(T₂* − d)$. But in Example 3, $β$ goes "
        "with the dimension and $γ$ with the errors.",
        "The ratio of $B(T, k + 1)$ to the starting potential has one peak, and is below 1 even "
        "there. So no $T₀$ exists, and the algorithm is not defined.",
        "With the rates exchanged, the two factors of the starting potential are at most "
        "$(en/d)^{d}$ and $(en/l)^{l}$ at the next integer $n$ above $T₂*$. So $T₀ ≤ T₂*$, and the "
        "paper's bound on $T₂*$ holds as it is printed.",
    ),
    "perceptron.as-printed": Erratum(
        "printed",
        "The slides' perceptron leaves out the label",
        "The slides' update adds $x/‖x‖$ at a mistake, and their bound on the mistakes is $‖w*‖²$.",
        "On a negative example each update moves $w$ the wrong way, so the mistakes never end.",
        "With the label put back, a mistake adds at least 1 to $⟨w*, w⟩$ and at most $R²$ to "
        "$‖w‖²$. The Cauchy–Schwarz inequality then bounds the number of mistakes.",
    ),
    "corollary-1.binomial.horizon": Erratum(
        "reading",
        "Corollary 1.1 is true, but does not follow from Theorem 1",
        "The paper obtains Corollary 1.1 by putting the binomial potential into Theorem 1. That "
        "route needs the horizon to be within the corollary's bound, which the paper does not "
        "state.",
        "$T₀ + 1$ is the first $T$ at which $B(T, k + 1)$ exceeds the starting potential.",
        "An abstention needs $B(n, m) < B(n, m + 1)$, so $n > m$. Hence there are at most $T₀ − k$ "
        "abstentions. For $n > k$, the ratio of $B(n, k + 1)$ to $B(n, l)$ is at least "
        "$((n − k)/(k + 1))^{k − l + 1}$, and at $n = T₀$ it is at most $N$.",
    ),
    "theorem-1.majority": Erratum(
        "reading",
        "Algorithm 1's pseudocode does not take a majority vote",
        "Section 2.2 says that the algorithm takes a majority vote over the weights. But line 6 "
        "predicts $+1$ whenever that is safe, also where $−1$ is safe and has the greater part. So "
        "a larger budget, which makes both labels safe more often, can cost mistakes.",
        "Both experts have spent their one lie in the first round. So in the second the label must "
        "be the $−1$ that both advise, and the learner predicts $+1$.",
        "The proof of Theorem 1 needs only that a wrong prediction leaves less than the threshold. "
        "That is so of either safe label, and a label that alone is safe is the heavier one.",
    ),
    "corollary-1.exponential.with-e": Erratum(
        "reading",
        "Corollary 1.2 fails with the factor e too",
        "The paper's bound on $T₁*$ has a factor $e$ that Corollary 1.2 lacks. A kind reading is "
        "that the corollary lost it by a slip.",
        "Here is a run of one expert, with the repaired threshold, that passes the larger bound.",
        "The factor has to grow with the budget: $exp((k + 1)/(k − l + 1))$ is enough, as "
        "$T₀ ≤ T₁*$ and the repaired bound on $T₁*$ holds.",
    ),
    "admissible.ldim-exponential.empty-as-minus-one": Erratum(
        "reading",
        "Example 3 must skip the labellings that the class cannot realise",
        "Example 3 sums over all labellings, and does not say what an empty class adds. A common "
        "convention gives it the dimension $−1$.",
        "An empty class has two empty restrictions, so its term is counted twice. Here the two "
        "parts under the next example $x$ add up to more than the whole.",
        "If an empty class adds nothing, one of the two restrictions by a point has a smaller "
        "dimension, and both factors of a labelling's term divide.",
    ),
    "sample-complexity.as-printed": Erratum(
        "reading",
        "The slides' sample sizes are orders of magnitude",
        "The slides say that it suffices to sample $VC(H)/ε$ examples from $D₁$ and $VC(H₁)/c$ "
        "from $D₂$. They leave out constants and logarithms on purpose, so this is no error of "
        "theirs. It is only wrong to take the sizes literally.",
        "Each hypothesis but the target errs on one point of its own, which is more than $ε$. So "
        "the VC dimension is 1, and yet learning fails unless the sample has every point.",
        "Draw a second sample of the same size $m$. At least half the time, a hypothesis with an "
        "error of $ε$ or more misses $εm/2$ of it. Swap the two samples' examples at random. All "
        "those misses land in the second with a chance of at most $2^{−εm/2}$, and by Sauer's "
        "lemma at most $B(2m, d)$ hypotheses differ on the examples. Apply this to the class with "
        "$ε$ on $D₁$, and to $H₁$ with $c$ on $D₂$.",
    ),
    "multiclass.bandit.sharp": Erratum(
        "control",
        "With bandit feedback, abstentions can pass T₀ − k",
        "The paper does not claim this. It asks whether its framework extends to many labels and "
        "to bandit feedback. It does, but our sharper bound on abstentions needs full feedback.",
        "Three experts name three labels, and one of them is never wrong. A wrong guess would "
        "leave two of them and no mistake to spend, so every learner can be made to abstain.",
        "No label has a greater part than the favourite. At an abstention the part for “not the "
        "favourite” reaches the threshold, so by divisibility the true label leaves at most the "
        "remainder. A mistake charges only experts who were wrong. So Theorem 1's proof applies.",
    ),
    "price.deterministic": Erratum(
        "control",
        "Without a coin, no learner has the priced vote's regret",
        "The paper does not claim this. It asks whether randomness can help. It does: the priced "
        "vote's bound is beyond every deterministic learner.",
        "Two experts disagree twice, and then a mistake can be forced. A guess at either "
        "disagreement costs no less than an abstention. The cost is the exact value of the game.",
        "Let $J$ be the expected cost so far, and $U$ the number of rounds that raise weights. The "
        "coin's chance is just such that $Σw/(b − 1) + J − U$ never rises. An expert's weight is "
        "$b^{U − L − c}$, and Bernoulli's inequality turns that into a bound on $J − L$.",
    ),
    "fol.zero-max-loss.uniform": Erratum(
        "control",
        "Uniform sampling does not meet FOL's guarantee",
        "The slides do not claim this. It shows that the check of their theorem can fail.",
        "Uniform sampling draws the one hard example too seldom, so most voters err on it. The "
        "chance of failure is a certified enclosure, not an estimate from trials.",
        "A mistake raises the sum of FOL's weights by a factor of at most $exp(1/n)$, which bounds "
        "the sum of each example's estimates. A supermartingale carries that over to its true "
        "losses, so that few models err on it, and Hoeffding's bound does the same for the vote.",
    ),
}

SMALLER_POINTS = [
    "Zhang and Chaudhuri call $S$ a set. We read it as a sequence, in which a repeated example "
    "counts again. As a set it breaks divisibility.",
    "The lower bound $Φ ≥ 1$ is asked only where some hypothesis errs at most $l$ times on $S$.",
    "A rate lies in $(0, 1]$. It may be 0 where its $l$ or $d$ is 0, with $0^{0} = 1$.",
    "The equations for $T₁*$ and $T₂*$ can have several real roots. We take the largest.",
    "$T₀$ need not exist. For a binomial potential it exists exactly when $k ≥ l + d$, with "
    "$d = 0$ for a finite class.",
    "Where the slides define a mistake bound, “at most $T$ mistakes” should read $C$.",
    "The maximum that defines the slides' constant $c$ need not exist. We take the supremum.",
    "The slides state their theorem up to constants and logarithms, which no test can refute. The "
    "constants in the ledger are ours.",
]
