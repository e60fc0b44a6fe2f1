"""worst-case."""

import re
from fractions import Fraction
from pathlib import Path
from typing import Any

import click

import mistakebound as mb
from mistakebound_cli import options
from mistakebound_cli.commands.abstention import chosen_potential
from mistakebound_cli.output import counted, progress, say, say_json, say_rounds, say_table

ABSTENTIONS = {"optimum": "optimal_abstentions", "Algorithm 1": "abstentions"}
ROUNDS = {"optimum": "optimal_rounds", "Algorithm 1": "rounds"}


def _budgets(text: str) -> range:
    ends = re.fullmatch(r"(\d{1,6})(?:(?:\.\.|-|:)(\d{1,6}))?", text.strip())
    if not ends or not 1 <= len(budgets := range(int(ends[1]), int(ends[2] or ends[1]) + 1)) <= 100:
        raise click.BadParameter("give a budget such as 3, or a range of up to 100 such as 1..5")
    return budgets


@click.command("worst-case")
@options.count("--experts", least=1, required=True, help="How many there are.")
@click.option(
    "-k", "budgets", type=_budgets, required=True, metavar="K", help="The budget, or a range: 1..5."
)
@options.lies
@options.potential
@options.threshold
@click.option("--optimal", is_flag=True, help="Also solve the game for the best learner.")
@options.plot("the abstentions against k, with the optimum")
@options.as_json
def worst_case(budgets: range, plot: Path | None, as_json: bool, **game: Any) -> None:
    """The most abstentions that any advice can force from Algorithm 1."""
    game["optimal"] |= plot is not None
    results = []
    with progress("Searching") as advance:
        for budget in budgets:
            results.append(_solve(budget, **game))
            advance(len(results), len(budgets))
    title = f"{counted(game['experts'], 'expert')}, l = {game['lies']}, "
    title += f"{game['potential']} potential"
    if plot:
        from mistakebound_cli.plots import draw_trade_off

        draw_trade_off(plot, results, title)
    if as_json:
        say_json(results[0] if len(results) == 1 else {"budgets": results})
        return
    say(f"{title}. Abstentions in the worst case:")
    _say_columns(results, ABSTENTIONS | {"T₀": "horizon", "Corollary 1": "corollary_bound"})
    say("Mistakes plus abstentions:")
    _say_columns(results, ROUNDS)
    if any(result["unbounded"] for result in results):
        say("∞: Algorithm 1 can be driven past round T₀, after which it abstains for ever.")
    if len(results) == 1 and (witness := results[0]["witness"]):
        from mistakebound_properties.cases import signs

        say("A worst run:")
        said = {None: "abstain", 1: "+", -1: "-"}
        answers = [{key: said[r[key]] for key in ("prediction", "label")} for r in witness]
        say_rounds(
            [{"advice": signs(r["advice"])} | a for r, a in zip(witness, answers, strict=True)]
        )


def _say_columns(results: list[dict[str, Any]], columns: dict[str, str]) -> None:
    rows = []
    for result in results:
        row = {title: result[key] for title, key in columns.items() if result.get(key) is not None}
        rows.append(
            {"k": result["k"]} | row | ({"Algorithm 1": "∞"} if result["unbounded"] else {})
        )
    say_table(rows)


def _solve(
    budget: int,
    experts: int,
    lies: int,
    potential: str,
    beta: Fraction | None,
    threshold: Any,
    optimal: bool,
) -> dict[str, Any]:
    import mistakebound_properties as adversaries

    built = chosen_potential(potential, mb.Experts(experts), budget, lies, beta)
    learner = mb.Algorithm1(built, budget=budget, threshold=threshold)
    sizes = {"size": experts, "budget": budget, "lies": lies}
    best = adversaries.optimum(**sizes) if optimal else None
    worst = adversaries.worst_case(built, budget=budget, threshold=threshold)
    bound = mb.corollary_1_bound if potential == "binomial" else mb.corollary_1_repaired_bound
    covered = beta is None and threshold == "repaired"
    result = {
        "k": budget,
        "abstentions": worst.abstentions,
        "rounds": worst.rounds,
        "unbounded": worst.rounds > learner.horizon,
        "horizon": learner.horizon,
        "corollary_bound": mb.exactly(bound(**sizes)) if covered else None,
        "witness": [
            {"advice": list(advice), "label": label, "prediction": int(said) or None}
            for (advice, label), said in zip(worst.witness, learner.run(worst.witness), strict=True)
        ],
    }
    if best:
        result |= {"optimal_abstentions": best.abstentions, "optimal_rounds": best.rounds}
    return result


COMMANDS = [worst_case]
