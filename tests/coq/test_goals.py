"""Coq's goals follow the statements: Coq itself rejects each theorem for any changed goal."""

import pytest

import extras
from coq.changes import changes
from mistakebound_proofs import Unproved
from mistakebound_proofs.coq import sources
from mistakebound_proofs.coq.goals import goal
from mistakebound_proofs.coq.workshop import opened

extras.program("coqc", "rocq")


def rejections(statement, others):
    """Each goal must be well formed, and the theorem must then fail to be its proof."""
    theorem, refuted = (
        f"Certificate.{sources.name_of(statement.id)}",
        sources.is_refuted(statement.id),
    )
    for number, other in enumerate(others):
        name = f"{sources.name_of(statement.id)}_changed_{number}"
        yield sources.in_setting(statement, f"Definition {name} : Prop :=\n{goal(other, refuted)}.")
        yield f"Fail Definition wrongly : {name} := {theorem}.\n"


def test_coq_rejects_every_change_to_every_statement():
    stated = [s for id, s in sources.STATEMENTS.items() if sources.has_theorem(id)]
    files = sources.development()
    header = files["Statements.v"].partition("Section")[0] + "Require Mistakebound.Certificate.\n"
    changed = [line for statement in stated for line in rejections(statement, changes(statement))]
    assert len(changed) > 40 * len(stated)
    with opened(2) as workshop:
        workshop.build(files)
        workshop.write("Changed.v", header + "".join(changed))
        workshop.compile("Changed.v")
        workshop.write("Unchanged.v", header + "".join(rejections(stated[0], stated[:1])))
        with pytest.raises(Unproved, match="has not failed"):
            workshop.compile("Unchanged.v")
