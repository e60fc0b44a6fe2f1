"""run."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

import click

import mistakebound as mb
from mistakebound.numbers.reals import Value
from mistakebound_cli import options
from mistakebound_cli.commands.horizon import by_budget, chosen_potential
from mistakebound_cli.commands.term import standing
from mistakebound_cli.files.tables import AdviceTable, Layout, read_advice, read_class_advice
from mistakebound_cli.files.text import source_name
from mistakebound_cli.files.writing import spare_inputs
from mistakebound_cli.output import counted, progress, say, say_json, say_table
from mistakebound_oracle.text import quoted


@dataclass(frozen=True)
class Rule:
    """Which learner plays."""

    multiclass: bool
    feedback: str
    prefer: Any
    threshold: Any

    def learner(self, potential: Any, budget: int) -> Any:
        if self.multiclass:
            kind = mb.MulticlassBandit if self.feedback == "bandit" else mb.Multiclass
            return kind(potential, budget=budget)
        prefer: Any = self.prefer or "positive"
        return mb.Algorithm1(potential, budget=budget, threshold=self.threshold, prefer=prefer)


@dataclass
class Played:
    learner: Any
    predictions: list[Any] = field(default_factory=list)  # None for an abstention
    path: list[tuple[Value, int]] = field(default_factory=list)  # the potential and its ceiling


def _play(learner: Any, table: AdviceTable, traced: bool = False) -> Played:
    played = Played(learner, path=[(learner.value, learner.ceiling)])
    bandit = isinstance(learner, mb.MulticlassBandit)
    play: Any = partial(mb.run_bandit, learner) if bandit else learner.run
    for pair in table.rounds:
        (said,) = play([pair])
        played.predictions.append(int(said) if said else None)
        if traced:
            played.path.append((learner.value, learner.ceiling))
    return played


def _check_options(rule: Rule, term: str | None, positive: str | None, exact_names: bool) -> None:
    two_labels = {
        "--positive": positive is not None,
        "--prefer positive": rule.prefer == "positive",
        "--as-printed": rule.threshold == "printed",
        "--term": term is not None,
    }
    many_labels = {"--feedback bandit": rule.feedback == "bandit", "--exact-names": exact_names}
    for option, given in (two_labels if rule.multiclass else many_labels).items():
        if given:
            how = "is for two labels, so not for" if rule.multiclass else "goes with"
            raise mb.InvalidInput(f"{option} {how} --multiclass")


def _check_assumption(source: str, table: AdviceTable, lies: int) -> None:
    """On the whole table, of which a bandit learner hears only a part."""
    if lies < len(table.row_of_error):
        position = table.row_of_error[lies]
        raise mb.InvalidInput(
            f"{source_name(source)}, row {table.rows[position]}: "
            f"{mb.AssumptionViolated(position + 1, lies)} "
            f"The best expert makes {counted(min(table.errors), 'error')}."
        )


def _other_choice(rule: Rule, played: Played, table: AdviceTable) -> list[str]:
    """A note, if the other choice between two safe labels makes fewer mistakes."""
    learner = played.learner
    if not rule.multiclass and learner.mistakes:
        prefer = "heavier" if learner.prefer == "positive" else "positive"
        other = Rule(False, "full", prefer, rule.threshold).learner(
            learner.potential, learner.budget
        )
        with suppress(mb.Undecided):
            if _play(other, table).learner.mistakes < learner.mistakes:
                return [
                    f"With --prefer {prefer} it makes {counted(other.mistakes, 'mistake')} and "
                    f"{counted(other.abstentions, 'abstention')} at k = {learner.budget}."
                ]
    return []


def _table_notes(table: AdviceTable, inferred: bool) -> list[str]:
    best, notes = min(table.errors), []
    if inferred:
        expert = table.experts[table.errors.index(best)]
        notes.append(f"l = {best} is taken from the table: the errors of {expert}.")
    if table.strangers:
        notes.append(
            f"No label is a class that {quoted(table.strangers[0])} names. If that column is not "
            "advice, --ignore it."
        )
    return notes


@click.command()
@click.argument("source", metavar="TABLE")
@options.budgets
@options.count("-l", "lies", metavar="L", help="By default, the best expert's errors in the table.")
@options.potential
@options.threshold
@options.choice(
    "--prefer",
    "positive",
    "heavier",
    default=None,
    help="Which of two safe labels to predict. By default positive, as printed.",
)
@click.option("--multiclass", is_flag=True, help="The cells name any number of classes.")
@options.choice(
    "--feedback", "full", "bandit", help="Under bandit, only an abstention is told the label."
)
@click.option("--exact-names", is_flag=True, help="Each spelling is a class, even a and A, or NA.")
@options.layout
@options.plot("the potential against its ceiling, or for a range the counts against k")
@options.as_json
def run(
    source: str,
    budgets: range,
    lies: int | None,
    potential: str,
    beta: Fraction | None,
    term: str | None,
    exact_names: bool,
    plot: Path | None,
    as_json: bool,
    **more: Any,
) -> None:
    """Run Algorithm 1 on a CSV TABLE of experts' advice ("-" for standard input)."""
    rule = Rule(*map(more.pop, ("multiclass", "feedback", "prefer", "threshold")))
    layout = Layout(**more)
    _check_options(rule, term, layout.positive, exact_names)
    spare_inputs(plot, source)
    admissible, cautions = standing(term)
    if rule.threshold == "printed":
        cautions.insert(0, "The printed threshold carries no guarantee.")
    table = (
        read_class_advice(source, layout, exact_names)
        if rule.multiclass
        else read_advice(source, layout)
    )
    shared = _table_notes(table, inferred=lies is None)
    experts, l = mb.Experts(len(table.experts)), min(table.errors) if lies is None else lies
    try:
        learners = [
            rule.learner(chosen_potential(potential, experts, k, l, beta, term=term), k)
            for k in budgets
        ]
    except mb.InvalidInput as error:
        raise mb.InvalidInput(" ".join([str(error), *shared])) from None
    _check_assumption(source, table, l)
    results = list[dict[str, Any]]()
    with progress("Playing") as advance:
        for learner in learners:
            played = _play(learner, table, traced=bool(plot) and len(budgets) == 1)
            result = _result(played, table, [*shared, *_other_choice(rule, played, table)])
            result["notes"] += cautions
            results.append(
                ({"k": learner.budget} if len(budgets) > 1 else {}) | result | admissible
            )
            advance(len(results), len(budgets))
    if plot:
        from mistakebound_cli.plots import draw_budgets, draw_potential

        if len(budgets) > 1:
            draw_budgets(plot, results, len(table.rounds))
        else:
            draw_potential(plot, played.path, played.predictions, [y for _, y in table.rounds])
    if as_json:
        say_json(by_budget(results))
    else:
        _say_results(results, budgets, table)


def _result(played: Played, table: AdviceTable, notes: list[str]) -> dict[str, Any]:
    learner, names = played.learner, table.classes
    if vacuous := learner.horizon >= len(table.rounds):
        length = counted(len(table.rounds), "row")
        notes = [*notes, f"The guarantee is vacuous here: T₀ is no less than the {length}."]
    return {
        "horizon": learner.horizon,
        "mistakes": learner.mistakes,
        "abstentions": learner.abstentions,
        "predictions": [names[said] if names and said else said for said in played.predictions],
        "experts": len(table.experts),
        "lies": learner.lies,
        "vacuous": vacuous,
        "notes": notes,
    }


def _say_results(results: Sequence[dict[str, Any]], budgets: range, table: AdviceTable) -> None:
    first = results[0]
    sizes = f"{counted(len(table.rounds), 'row')}, {counted(first['experts'], 'expert')}"
    if table.classes:
        sizes += f", {len(table.classes):,} {'class' if len(table.classes) == 1 else 'classes'}"
    if len(results) == 1:
        say(f"{sizes}, k = {budgets[0]}, l = {first['lies']}, T₀ = {first['horizon']}")
        mistakes = counted(first["mistakes"], "mistake")
        say(f"{mistakes}, {counted(first['abstentions'], 'abstention')}")
        notes = first["notes"]
    else:
        say(f"{sizes}, l = {first['lies']}")
        columns = {"k": "k", "T₀": "horizon", "mistakes": "mistakes", "abstentions": "abstentions"}
        say_table([{title: r[key] for title, key in columns.items()} for r in results])
        notes = _range_notes(results)
    for note in notes:
        say(note)


def _range_notes(results: Sequence[dict[str, Any]]) -> list[str]:
    """Each note once. A vacuous guarantee names the budgets for which it is so."""
    vacuous = ", ".join(str(result["k"]) for result in results if result["vacuous"])
    notes = dict.fromkeys(note for result in results for note in result["notes"])
    return [note.replace("vacuous here", f"vacuous for k = {vacuous}") for note in notes]


COMMANDS = [run]
