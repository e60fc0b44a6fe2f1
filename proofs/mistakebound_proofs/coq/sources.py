"""The text that Coq is given. Reading it needs no Coq."""

import re
from collections.abc import Mapping
from pathlib import Path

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


def statements(text: str) -> dict[str, str]:
    """Each definition in the text of Statements.v, by its name."""
    found = re.finditer(r"^Definition (\w+) :=.*?\.$", text, re.M | re.S)
    return {statement[1]: statement[0] for statement in found}


def statement_of(id: str) -> str | None:
    return statements((THEORIES / "Statements.v").read_text("utf-8")).get(name_of(id))


def _certificate(files: Files) -> str:
    """A file in which Coq checks that each theorem has its statement as its type."""
    proved_in = {
        name: library_of(path)
        for path, text in files.items()
        for name in re.findall(r"^Theorem (\w+)", text, re.M)
    }
    lines = [f"Require {ROOT}.Statements."]
    for name in statements(files["Statements.v"]):
        if name not in proved_in:
            raise Unproved(f"no file proves the statement {name}")
        lines.append(f"Require {proved_in[name]}.")
        lines.append(f"Definition {name} : {ROOT}.Statements.{name} := {proved_in[name]}.{name}.")
    return "\n".join(lines) + "\n"


def development(specification: Mapping[str, str] | None = None) -> dict[str, str]:
    """All the files, with a model generated from these modules or else from the installed ones."""
    files = written()
    generated = model(specification or installed_sources())
    return files | generated | {"Certificate.v": _certificate(files)}
