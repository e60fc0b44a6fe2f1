"""horizon, run, worst-case and check-potential."""

import importlib
import re
import runpy
import sys
from fractions import Fraction
from pathlib import Path
from typing import Any

import click

import mistakebound as mb
from mistakebound.abstention.named import named_potential
from mistakebound_oracle.cli import options
from mistakebound_oracle.cli.output import progress, say, say_json, say_rounds, say_table

as_printed = click.option("--as-printed", is_flag=True, help="Use the paper's faulty threshold.")


def _potential(name: str, hypotheses: Any, budget: int, lies: int, *rates: Fraction | None) -> Any:
    if name == "binomial" and any(rate is not None for rate in rates):
        raise mb.InvalidInput("the binomial potential has no rate. Add --potential exponential.")
    full: Any = f"ldim-{name}" if isinstance(hypotheses, mb.Singletons) else name
    return named_potential(full, hypotheses, budget, lies, *rates)


def _rates(potential: Any) -> dict[str, Any]:
    return {
        name: getattr(potential, name) for name in ("beta", "gamma") if hasattr(potential, name)
    }


@click.command()
@options.count("--experts", least=1, help="The size of a finite class.")
@options.count("--ldim", metavar="D", help="Or a Littlestone dimension.")
@options.budget
@options.lies
@options.potential
@click.option(
    "--gamma", type=options.exact_number, metavar="P/Q", help="With --ldim: the rate for l."
)
@options.as_json
def horizon(
    experts: int | None,
    ldim: int | None,
    budget: int,
    lies: int,
    potential: str,
    beta: Fraction | None,
    gamma: Fraction | None,
    as_json: bool,
) -> None:
    """T₀, which bounds Algorithm 1's mistakes plus abstentions."""
    if (experts is None) == (ldim is None):
        raise mb.InvalidInput("give either --experts N or --ldim D")
    if ldim is None and gamma is not None:
        raise mb.InvalidInput("--gamma goes with --ldim. A finite class has only --beta.")
    hypotheses = mb.Experts(experts) if experts else mb.Singletons(ldim or 0)
    built = _potential(potential, hypotheses, budget, lies, beta, gamma)
    T0 = mb.horizon(built, budget)
    if as_json:
        say_json({"horizon": T0, "max_abstentions": max(T0 - budget, 0), **_rates(built)})
        return
    say(f"T₀ = {T0}" + "".join(f", {name} = {rate}" for name, rate in _rates(built).items()))
    say(f"At most {min(budget, T0)} mistakes and {max(T0 - budget, 0)} abstentions.")


@click.command()
@click.argument("table")
@options.budget
@options.count("-l", "lies", metavar="L", help="By default, the best expert's errors in the table.")
@options.potential
@as_printed
@options.layout
@options.plot("the potential against its ceiling")
@options.as_json
def run(
    table: str,
    budget: int,
    lies: int | None,
    potential: str,
    beta: Fraction | None,
    as_printed: bool,
    plot: Path | None,
    as_json: bool,
    **layout: Any,
) -> None:
    """Run Algorithm 1 on a CSV TABLE of experts' advice ("-" for standard input)."""
    from mistakebound_oracle.files.tables import Layout, read_advice

    experts, rows, rounds, errors = read_advice(table, Layout(**layout))
    best, notes = min(errors), []
    if lies is None:
        notes.append(
            f"l = {best} is taken from the table: the errors of {experts[errors.index(best)]}."
        )
    try:
        built = _potential(
            potential, mb.Experts(len(experts)), budget, best if lies is None else lies, beta
        )
        learner = mb.Algorithm1(
            built, budget=budget, threshold="printed" if as_printed else "repaired"
        )
    except mb.InvalidInput as error:
        raise mb.InvalidInput(" ".join([str(error), *notes])) from None
    path, predictions = [(learner.value, learner.ceiling)], []
    try:
        for played in rounds:
            predictions += learner.run([played])
            if plot:
                path.append((learner.value, learner.ceiling))
    except mb.AssumptionViolated as error:
        raise mb.InvalidInput(
            f"{table}, row {rows[error.round - 1]}: {error} The best expert makes {best} errors."
        ) from None
    if vacuous := learner.horizon >= len(rounds):
        notes.append(f"The guarantee is vacuous here: T₀ is no less than the {len(rounds)} rows.")
    if as_printed:
        notes.append("The printed threshold carries no guarantee.")
    if plot:
        from mistakebound_oracle.plots import draw_potential

        draw_potential(plot, path, predictions, [label for _, label in rounds])
    result = {
        "horizon": learner.horizon,
        "mistakes": learner.mistakes,
        "abstentions": learner.abstentions,
    }
    if as_json:
        about = {"experts": len(experts), "lies": built.lies, "vacuous": vacuous, "notes": notes}
        say_json(result | {"predictions": [int(p) or None for p in predictions]} | about)
        return
    say(
        f"{len(rounds)} rows, {len(experts)} experts, k = {budget}, l = {built.lies}, T₀ = {learner.horizon}"
    )
    say(f"{learner.mistakes} mistakes, {learner.abstentions} abstentions")
    for note in notes:
        say(note)


def _budgets(text: str) -> range:
    ends = re.fullmatch(r"(\d{1,6})(?:(?:\.\.|-|:)(\d{1,6}))?", text.strip())
    if not ends or not 1 <= len(budgets := range(int(ends[1]), int(ends[2] or ends[1]) + 1)) <= 100:
        raise click.BadParameter("give a budget such as 3, or a range of up to 100 such as 1..5")
    return budgets


@click.command("worst-case")
@options.count("--experts", least=1, required=True)
@click.option(
    "-k", "budgets", type=_budgets, required=True, metavar="K", help="Or a range, as 1..5."
)
@options.lies
@options.potential
@as_printed
@click.option("--optimal", is_flag=True, help="Also solve the game for the best learner.")
@options.plot("the abstentions against k, with the optimum")
@options.as_json
def worst_case(budgets: range, plot: Path | None, as_json: bool, **game: Any) -> None:
    """The most abstentions that any advice can force from Algorithm 1."""
    game["optimal"] |= plot is not None
    results = []
    with progress("Searching") as advance:
        for budget in budgets:
            results.append(_worst_case(budget, **game))
            advance(len(results), len(budgets))
    if plot:
        from mistakebound_oracle.plots import draw_trade_off

        draw_trade_off(
            plot,
            results,
            f"{game['experts']} experts, l = {game['lies']}, {game['potential']} potential",
        )
    if as_json:
        say_json(results[0] if len(results) == 1 else {"budgets": results})
        return
    titles = {
        "k": "k",
        "optimal_abstentions": "optimum",
        "abstentions": "Algorithm 1",
        "horizon": "T₀",
        "corollary_bound": "Corollary 1",
        "optimal_rounds": "optimum with mistakes",
        "rounds": "Algorithm 1 with mistakes",
    }
    say("Abstentions in the worst case:")
    say_table([{title: r[key] for key, title in titles.items() if key in r} for r in results])
    if any(result["unbounded"] for result in results):
        say("Algorithm 1 can be made to abstain for ever. The search stopped at round T₀ + k + 1.")
    if len(results) == 1 and results[0]["witness"]:
        from mistakebound_properties.cases import signs

        say("A worst run:")
        said = {None: "abstain", 1: "+", -1: "-"}
        say_rounds(
            [
                {
                    "advice": signs(r["advice"]),
                    "prediction": said[r["prediction"]],
                    "label": said[r["label"]],
                }
                for r in results[0]["witness"]
            ]
        )


def _worst_case(
    budget: int, experts: int, lies: int, potential: str, beta: Any, as_printed: bool, optimal: bool
) -> dict[str, Any]:
    import mistakebound_properties as adversaries

    built = _potential(potential, mb.Experts(experts), budget, lies, beta)
    threshold: Any = "printed" if as_printed else "repaired"
    learner = mb.Algorithm1(built, budget=budget, threshold=threshold)
    sizes = {"size": experts, "budget": budget, "lies": lies}
    best = adversaries.optimum(**sizes) if optimal else None
    worst = adversaries.worst_case(built, budget=budget, threshold=threshold)
    bound = mb.corollary_1_bound if potential == "binomial" else mb.corollary_1_repaired_bound
    return {
        "k": budget,
        "abstentions": worst.abstentions,
        "rounds": worst.rounds,
        "unbounded": worst.rounds > learner.horizon,
        "horizon": learner.horizon,
        "corollary_bound": mb.exactly(bound(**sizes)) if beta is None and not as_printed else None,
        **(
            {"optimal_abstentions": best.abstentions, "optimal_rounds": best.rounds} if best else {}
        ),
        "witness": [
            {"advice": advice, "label": label, "prediction": int(said) or None}
            for (advice, label), said in zip(worst.witness, learner.run(worst.witness), strict=True)
        ],
    }


def _named_object(target: str) -> Any:
    module, _, name = target.rpartition(":")
    if not module or not name:
        raise mb.InvalidInput(
            f"name the potential as module:object or file.py:object, not {target!r}"
        )
    sys.path.insert(0, "")
    try:
        names = (
            runpy.run_path(module)
            if module.endswith(".py")
            else vars(importlib.import_module(module))
        )
        if name not in names:
            raise mb.InvalidInput(f"{module} has no {name}")
        return names[name]() if callable(names[name]) else names[name]
    except mb.MistakeboundError:
        raise
    except Exception as error:
        raise mb.InvalidInput(f"loading {target} raised {error!r}") from None


@click.command("check-potential")
@click.argument("target", metavar="MODULE:OBJECT")
@options.budget
@options.as_json
def check_potential(target: str, budget: int, as_json: bool) -> None:
    """Check that your own potential is admissible. Exit 1 with a counterexample if not.

    MODULE may be a path to a .py file. OBJECT is the potential, or makes it when called.
    """
    from mistakebound.reals import written
    from mistakebound_properties import NotAdmissible, assert_admissible

    try:
        with progress("Checking"):
            found = assert_admissible(_named_object(target), budget=budget)
    except NotAdmissible as failure:
        if as_json:
            sides = {"left": written(failure.left), "right": written(failure.right)}
            say_json(
                {"verdict": "refuted", "condition": failure.condition, "message": str(failure)}
                | sides
            )
        else:
            say(f"Not admissible: {failure}")
        sys.exit(1)
    worst = found.worst
    if as_json:
        about = {
            "verdict": found.verdict,
            "comparisons": found.comparisons,
            "horizon": found.horizon,
        }
        say_json(about | {key: getattr(worst, key, None) for key in ("mistakes", "abstentions")})
        return
    scope = "every sequence" if found.verdict == "checked" else "generated sequences"
    say(
        f"{found.verdict}: both conditions hold on {scope} with T ≤ T₀ + 1 ({found.comparisons:,} comparisons)."
    )
    say(f"T₀ = {found.horizon} at k = {budget}.")
    if worst:
        say(
            f"Worst case: {worst.mistakes} mistakes, {worst.abstentions} abstentions, {worst.rounds} together."
        )
    else:
        say("Worst case: undecided, as the class is beyond the exhaustive adversary.")


COMMANDS = [horizon, run, worst_case, check_potential]
