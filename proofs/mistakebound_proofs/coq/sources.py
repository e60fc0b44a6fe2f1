"""The text that Coq is given. Reading it needs no Coq."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from mistakebound import statements as ledger
from mistakebound.statements import Statement
from mistakebound_proofs.coq.goals import goal
from mistakebound_proofs.coq.model.modules import installed_sources, model
from mistakebound_proofs.kernel import Unproved

THEORIES = Path(__file__).with_name("theories")
ROOT = "Mistakebound"

Files = Mapping[str, str]
"""The text of each file, by a path such as "Proofs/Roots.v"."""


def library_of(path: str) -> str:
    return ".".join([ROOT, *path.removesuffix(".v").split("/")])


def name_of(id: str) -> str:
    """A claim's id as a name in Coq."""
    return re.sub(r"[.-]", "_", id)


def written() -> dict[str, str]:
    """Every file that is not generated."""
    paths = sorted(THEORIES.rglob("*.v"))
    return {path.relative_to(THEORIES).as_posix(): path.read_text("utf-8") for path in paths}


STATEMENTS = {s.id: s for s in vars(ledger).values() if isinstance(s, Statement)}

HEADER = """\
(* Generated from mistakebound.statements. *)
From Coq Require Import ZArith Reals.
From Mistakebound.Spec Require notation.
From Mistakebound.Settings Require {settings}.
"""


@cache
def _theorems() -> dict[str, str]:
    """What each `Theorem` in the proofs says, by its name."""
    pattern = re.compile(r"^ *Theorem (\w+) :\s(.*?)\.$", re.M | re.S)
    return {name: says for text in written().values() for name, says in pattern.findall(text)}


@cache
def file_of(lemma: str) -> str:
    """The path of the file that proves it."""
    opening = re.compile(rf"(?:Lemma|Theorem) {lemma}\s")
    return next(path for path, text in written().items() if opening.search(text))


def has_theorem(id: str) -> bool:
    return id in STATEMENTS and name_of(id) in _theorems()


def is_refuted(id: str) -> bool:
    """Whether Coq's theorem is that the statement is false."""
    return _theorems()[name_of(id)].lstrip().startswith("~")


def statement_of(id: str) -> str | None:
    """The goal that is generated for this claim, if there is a theorem to meet it."""
    if not has_theorem(id):
        return None
    return f"Definition {name_of(id)} :=\n{goal(STATEMENTS[id], is_refuted(id))}."


def check_wording(statement: Statement) -> None:
    """Raise `Unproved` unless the statement's theorem repeats its goal word for word.

    This needs no Coq. z3 and the tests know a symbol by its variable in Python, and read no
    condition, so only this ties their verdicts to the sentence as it is printed.
    """
    name, wanted = name_of(statement.id), goal(statement, is_refuted(statement.id))
    if wanted.split() != _theorems()[name].split():
        raise Unproved(f"Coq's theorem {name} does not say what the claim does:\n{wanted}")


def in_setting(statement: Statement, definition: str) -> str:
    """A definition, placed where the setting's names are in force."""
    return f"Section Meant.\nImport {statement.setting.theory}.\n{definition}\nEnd Meant.\n"


def _goals() -> str:
    """The text of Statements.v."""
    stated = {s: text for id, s in STATEMENTS.items() if (text := statement_of(id))}
    settings = " ".join(sorted({str(statement.setting.theory) for statement in stated}))
    definitions = (in_setting(statement, text) for statement, text in stated.items())
    return "\n".join([HEADER.format(settings=settings), *definitions])


def _certificate(files: Files) -> str:
    """A file in which Coq checks that each theorem has its statement as its type."""
    proved_in = {
        name: library_of(path)
        for path, text in files.items()
        for name in re.findall(r"^ *Theorem (\w+)", text, re.M)
    }
    lines = [f"Require {ROOT}.Statements."]
    for name in re.findall(r"^Definition (\w+)", files["Statements.v"], re.M):
        lines.append(f"Require {proved_in[name]}.")
        lines.append(f"Definition {name} : {ROOT}.Statements.{name} := {proved_in[name]}.{name}.")
    return "\n".join(lines) + "\n"


def development(specification: Mapping[str, str] | None = None) -> dict[str, str]:
    """All the files, with a model generated from these modules or else from the installed ones."""
    files = written() | {"Statements.v": _goals()}
    generated = model(specification or installed_sources())
    return files | generated | {"Certificate.v": _certificate(files)}
