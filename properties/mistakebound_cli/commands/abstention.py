"""horizon and run."""

from fractions import Fraction
from pathlib import Path
from typing import Any

import click

import mistakebound as mb
from mistakebound.learners.named import named_potential, rates_of
from mistakebound.numbers.reals import written
from mistakebound_cli import options
from mistakebound_cli.commands.term import standing
from mistakebound_cli.files.text import source_name
from mistakebound_cli.files.writing import spare_inputs
from mistakebound_cli.output import counted, say, say_json


def chosen_potential(
    name: str, hypotheses: Any, budget: int, lies: int, *rates: Fraction | None, term: str | None
) -> Any:
    if term is not None:
        return mb.TermPotential(hypotheses, lies=lies, term=term)
    full: Any = f"ldim-{name}" if isinstance(hypotheses, mb.Singletons) else name
    if not rates_of(full) and any(rate is not None for rate in rates):
        raise mb.InvalidInput(f"the {name} potential has no rate. Add --potential exponential.")
    return named_potential(full, hypotheses, budget, lies, *rates)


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
    term: str | None,
    as_json: bool,
) -> None:
    """T₀, which bounds Algorithm 1's mistakes plus abstentions."""
    if (experts is None) == (ldim is None):
        raise mb.InvalidInput("give either --experts N or --ldim D")
    if ldim is None and gamma is not None:
        raise mb.InvalidInput("--gamma goes with --ldim. A finite class has only --beta.")
    hypotheses = mb.Experts(experts) if experts else mb.Singletons(ldim or 0)
    admissible, cautions = standing(term)
    built = chosen_potential(potential, hypotheses, budget, lies, beta, gamma, term=term)
    T0 = mb.horizon(built, budget)
    rates = {name: written(getattr(built, name)) for name in built.rates}
    if as_json:
        most = None if cautions else max(T0 - budget, 0)
        say_json({"horizon": T0, "max_abstentions": most, **rates, **admissible})
        return
    say(f"T₀ = {T0}" + "".join(f", {name} = {rate}" for name, rate in rates.items()))
    mistakes, abstentions = min(budget, T0), max(T0 - budget, 0)
    guarantee = f"At most {counted(mistakes, 'mistake')} and {counted(abstentions, 'abstention')}."
    say(cautions[0] if cautions else guarantee)


@click.command()
@click.argument("table")
@options.budget
@options.count("-l", "lies", metavar="L", help="By default, the best expert's errors in the table.")
@options.potential
@options.threshold
@options.layout
@options.plot("the potential against its ceiling")
@options.as_json
def run(
    table: str,
    budget: int,
    lies: int | None,
    potential: str,
    beta: Fraction | None,
    term: str | None,
    threshold: Any,
    plot: Path | None,
    as_json: bool,
    **layout: Any,
) -> None:
    """Run Algorithm 1 on a CSV TABLE of experts' advice ("-" for standard input)."""
    from mistakebound_cli.files.tables import Layout, read_advice

    spare_inputs(plot, table)
    admissible, cautions = standing(term)
    experts, rows, rounds, errors = read_advice(table, Layout(**layout))
    best, notes = min(errors), []
    if lies is None:
        notes.append(
            f"l = {best} is taken from the table: the errors of {experts[errors.index(best)]}."
        )
    try:
        built = chosen_potential(
            potential,
            mb.Experts(len(experts)),
            budget,
            best if lies is None else lies,
            beta,
            term=term,
        )
        learner = mb.Algorithm1(built, budget=budget, threshold=threshold)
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
            f"{source_name(table)}, row {rows[error.round - 1]}: {error} "
            f"The best expert makes {counted(best, 'error')}."
        ) from None
    length = counted(len(rounds), "row")
    if vacuous := learner.horizon >= len(rounds):
        notes.append(f"The guarantee is vacuous here: T₀ is no less than the {length}.")
    if threshold == "printed":
        notes.append("The printed threshold carries no guarantee.")
    notes += cautions
    if plot:
        from mistakebound_cli.plots import draw_potential

        draw_potential(plot, path, predictions, [label for _, label in rounds])
    result = {
        "horizon": learner.horizon,
        "mistakes": learner.mistakes,
        "abstentions": learner.abstentions,
    }
    if as_json:
        about = {"experts": len(experts), "lies": built.lies, "vacuous": vacuous, "notes": notes}
        say_json(
            result | {"predictions": [int(p) or None for p in predictions]} | about | admissible
        )
        return
    parameters = f"k = {budget}, l = {built.lies}, T₀ = {learner.horizon}"
    say(f"{length}, {counted(len(experts), 'expert')}, {parameters}")
    say(f"{counted(learner.mistakes, 'mistake')}, {counted(learner.abstentions, 'abstention')}")
    for note in notes:
        say(note)


COMMANDS = [horizon, run]
