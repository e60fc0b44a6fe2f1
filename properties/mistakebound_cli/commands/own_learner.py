"""worst-case --learner."""

from collections.abc import Callable, Sequence
from functools import cache

import mistakebound as mb
from mistakebound_cli.output import counted, progress, say, say_rounds, say_table
from mistakebound_cli.users_code import named_learner, users_code

Result = dict[str, object]
Row = dict[str, object]


def solve(
    target: str, experts: int, lies: int, budgets: range | None, optimal: bool
) -> list[Result]:
    """One result for each budget, or a single one for a learner that takes none."""
    from mistakebound_properties.conjectures.learners import parameters_of

    factory = named_learner(target)
    has_budget = "budget" in parameters_of(factory)
    if has_budget and budgets is None:
        raise mb.InvalidInput(f"{target} takes a budget, so give -k")
    with users_code(target):
        return [_solved(factory, experts, k, lies, optimal) for k in budgets or [None]]


def _solved(factory: Callable[..., object], N: int, k: int | None, l: int, optimal: bool) -> Result:
    """Without a k, the optimum is that of the learners who make no more mistakes than this one."""
    from mistakebound_properties import optimum
    from mistakebound_properties.adversaries.attack import Attack, usual_cutoff, usual_questions
    from mistakebound_properties.conjectures.conjecture import Setting
    from mistakebound_properties.conjectures.learners import made
    from mistakebound_properties.games.contest import Contest, Rounds, contest_with
    from mistakebound_properties.games.foreign import as_array

    def fresh() -> Contest:
        return contest_with(made(factory, Setting(N, k or 0, l)), N, l)

    def listed(run: Rounds | None) -> list[Row]:
        said, _ = contest.replayed(run or [])
        rounds = zip(run or [], said, strict=True)
        return [
            {"advice": as_array(x).tolist(), "label": y, "prediction": p} for (x, y), p in rounds
        ]

    contest = fresh()
    optimum_at = cache(lambda budget: optimum(size=N, budget=budget, lies=l))
    if optimal:
        optimum_at(l if k is None else k)  # so that a refusal comes early
    with progress("Searching") as advance:
        search = Attack(contest, usual_cutoff(contest), None, usual_questions(contest), advance)
        worst = search.worst(fresh)
    result: Result = {
        "k": k,
        "abstentions": worst.abstentions,
        "mistakes": worst.mistakes,
        "rounds": worst.rounds,
        "cut_off": worst.cut_off,
        "witness": listed(worst.witness),
        "mistakes_witness": listed(worst.mistakes_witness),
    }
    if optimal:
        budget = max(worst.mistakes, l) if k is None else k
        best = optimum_at(budget)
        result |= {"optimal_budget": budget, "optimal_abstentions": best.abstentions}
        result |= {"optimal_rounds": best.rounds}
    return result


def say_results(target: str, experts: int, lies: int, results: Sequence[Result]) -> None:
    from mistakebound_properties.cases import signs
    from mistakebound_properties.cases.showing import SAID

    say(f"{target}, {counted(experts, 'expert')}, l = {lies}. In the worst case:")
    columns = {"mistakes": "mistakes", "abstentions": "abstentions", "together": "rounds"}
    say_table(
        [
            ({} if result["k"] is None else {"k": result["k"]})
            | {
                title: "≥ " * bool(result["cut_off"]) + str(result[key])
                for title, key in columns.items()
            }
            for result in results
        ]
    )
    if any(result["cut_off"] for result in results):
        say("≥: the search was not complete, so a worse run may exist.")
    else:
        say("The search was complete, so these are exact.")
    say("“together” is the most mistakes plus abstentions in one run.")
    for result in (result for result in results if "optimal_budget" in result):
        say(
            f"With at most {result['optimal_budget']} mistakes, the best learner's abstentions "
            f"are {result['optimal_abstentions']}."
        )
    for name, key in (("abstentions", "witness"), ("mistakes", "mistakes_witness")):
        if len(results) == 1 and isinstance(run := results[0][key], list) and run:
            say(f"A run with the most {name}:")
            say_rounds(
                [
                    {
                        "advice": signs(r["advice"]),
                        "prediction": SAID[r["prediction"] or 0],
                        "label": SAID[r["label"]],
                    }
                    for r in run
                ]
            )
