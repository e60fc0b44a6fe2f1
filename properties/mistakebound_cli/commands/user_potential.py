"""check-potential."""

import importlib
import os
import runpy
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

import click

from mistakebound import InvalidInput, MistakeboundError
from mistakebound.numbers.reals import written
from mistakebound_cli import options
from mistakebound_cli.output import counted, progress, say, say_json


def _named_object(target: str) -> Any:
    module, _, name = target.rpartition(":")
    if not module or not name:
        raise InvalidInput(f"name the potential as module:object or file.py:object, not {target!r}")
    if module.endswith(".py"):
        sys.path.insert(0, os.path.dirname(module))
        names = runpy.run_path(module)
    else:
        sys.path.insert(0, "")
        names = vars(importlib.import_module(module))
    if name not in names:
        raise InvalidInput(f"{module} has no {name}")
    return names[name]() if callable(names[name]) else names[name]


@contextmanager
def _users_code(doing: str) -> Iterator[None]:
    """What it prints goes to standard error, and what it raises becomes one message."""
    from mistakebound_properties import NotAdmissible

    try:
        with redirect_stdout(sys.stderr):
            yield
    except (MistakeboundError, NotAdmissible):
        raise
    except (Exception, SystemExit) as error:
        raise InvalidInput(f"{doing} raised {type(error).__name__}: {error}") from None


@click.command("check-potential")
@click.argument("target", metavar="MODULE:OBJECT")
@options.budget
@options.as_json
def check_potential(target: str, budget: int, as_json: bool) -> None:
    """Check that your own potential is admissible. Exit 1 with a counterexample if not.

    MODULE may be a path to a .py file. OBJECT is the potential, or makes it when called.
    """
    from mistakebound_properties import NotAdmissible, assert_admissible

    try:
        with _users_code(f"loading {target}"):
            potential = _named_object(target)
        with progress("Checking"), _users_code(f"checking {target}"):
            found = assert_admissible(potential, budget=budget)
    except NotAdmissible as failure:
        if as_json:
            about = {"verdict": "refuted", "condition": failure.condition, "message": str(failure)}
            say_json(about | {"left": written(failure.left), "right": written(failure.right)})
        else:
            say(f"Not admissible: {failure}")
        sys.exit(1)
    worst = found.worst
    if as_json:
        say_json(
            {key: getattr(found, key) for key in ("verdict", "comparisons", "horizon")}
            | {key: getattr(worst, key, None) for key in ("mistakes", "abstentions", "rounds")}
        )
        return
    scope = "every sequence" if found.verdict == "checked" else "generated sequences"
    work = counted(found.comparisons, "comparison")
    say(f"{found.verdict}: both conditions hold on {scope} with T ≤ T₀ + 1 ({work}).")
    say(f"T₀ = {found.horizon} at k = {budget}.")
    if worst:
        each = f"{counted(worst.mistakes, 'mistake')}, {counted(worst.abstentions, 'abstention')}"
        say(f"Worst case: {each}, {worst.rounds} together.")
    else:
        say("Worst case: undecided, as the class is beyond the exhaustive adversary.")


COMMANDS = [check_potential]
