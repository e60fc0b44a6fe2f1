"""run: its options. `runs` has the work."""

import click

from mistakebound_cli import options
from mistakebound_cli.files.writing import spare_inputs
from mistakebound_cli.runs.budget import run_budgets
from mistakebound_cli.runs.price import run_prices
from mistakebound_cli.runs.request import Request, check_options
from mistakebound_cli.runs.slack import run_slacks


@click.command()
@click.argument("source", metavar="TABLE")
@options.budget_option()
@click.option(
    "--slack",
    "slacks",
    type=options.budget_range,
    metavar="S",
    help="Or the mistakes allowed beyond the best expert's, or a range: 0..4.",
)
@click.option(
    "--price",
    "prices",
    type=options.price_list,
    metavar="A",
    help="Or the cost of an abstention, below 1/2. Or a list, 0.1,0.25, or a range, 0.1..0.4, "
    f"whose step is {options.PRICE_STEP} unless given: 0.1..0.4:0.1.",
)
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
@options.count("--seed", help="For the coin of --price. By default 0.")
@click.option(
    "--absent",
    multiple=True,
    metavar="TEXT",
    help="With --slack: this means no vote or no label, as an empty cell does. Repeatable.",
)
@click.option("--exact-names", is_flag=True, help="Each spelling is a class, even a and A, or NA.")
@options.layout
@options.plot("the run against what was promised, or for a range the counts")
@options.as_json
@click.pass_context
def run(context: click.Context, /, **_: object) -> None:
    """Run a learner on a CSV TABLE of experts' advice ("-" for standard input).

    -k runs Algorithm 1. --slack and --price run votes that need no l, on any classes.
    """
    request = Request(**context.params)
    typed = [
        option.opts[0]
        for option in context.command.params
        if context.get_parameter_source(option.name or "") is click.core.ParameterSource.COMMANDLINE
    ]
    check_options(request, typed)
    spare_inputs(request.plot, request.source)
    if request.slacks:
        report = run_slacks(request, request.slacks)
    elif request.prices:
        report = run_prices(request, request.prices)
    else:
        assert request.budgets
        report = run_budgets(request, request.budgets)
    report.show(request.as_json)
    if not report.kept:
        context.exit(1)


COMMANDS = [run]
