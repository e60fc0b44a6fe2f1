"""The entry point, and how errors become exit codes."""

import io
import os
import sys
import tempfile
from typing import Any

import click

from mistakebound import MistakeboundError
from mistakebound_cli.commands import (
    abstention,
    conformance,
    fol,
    ledger,
    user_potential,
    worst_case,
)
from mistakebound_oracle.text import printable


class BadInput(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except MistakeboundError as error:
            raise BadInput(printable(str(error))) from None
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            sys.exit(130)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mistakebound")
def cli() -> None:
    """Exact references and checked claims for online learning with abstentions, and for FOL.

    Exit status: 0 as expected, 1 a finding, 2 bad input.
    """


for module in (ledger, abstention, worst_case, user_potential, fol, conformance):
    for command in module.COMMANDS:
        cli.add_command(command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    with tempfile.TemporaryDirectory() as scratch:  # or Hypothesis leaves a folder behind
        os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", scratch)
        cli(prog_name="mistakebound")
