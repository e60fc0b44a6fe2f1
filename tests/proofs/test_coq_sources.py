"""What can be said of the Coq development without Coq. tests/coq has the rest."""

import inspect
import re

import pytest

from mistakebound_proofs import THEOREMS, Unproved, trusted
from mistakebound_proofs.coq import sources
from mistakebound_proofs.coq.certificate import AXIOMS, axioms_in
from mistakebound_properties.catalogue import CLAIMS

FILES = sources.written()
REFUTED = ["theorem-1.as-printed", "perceptron.as-printed"]


def test_the_statements_are_the_proved_claims_in_the_ledgers_order():
    ids = [id for id in CLAIMS if id in THEOREMS or id in REFUTED]
    assert list(sources.statements(FILES["Statements.v"])) == list(map(sources.name_of, ids))
    assert len(set(map(sources.name_of, CLAIMS))) == len(CLAIMS)
    for id in ids:
        form = r"~ forall " if id in REFUTED else r"given .* shows .* for_instance "
        assert re.match(rf"Definition \w+ := {form}", " ".join(sources.statement_of(id).split()))


def test_each_fact_that_z3_trusts_is_a_lemma():
    facts = re.findall(r"^@trusted\ndef (\w+)", inspect.getsource(trusted), re.M)
    assert len(facts) >= 18
    assert set(facts) <= set(re.findall(r"^Lemma (\w+)", FILES["Proofs/Textbook.v"], re.M))


def test_statements_and_definitions_are_kept_apart_from_proofs():
    for path, text in FILES.items():
        if path.startswith(("Statements", "Definitions/")):
            assert not re.search(r"\b(Proof|Proofs|Lemma|Theorem)\b", text), path


def test_a_statement_without_a_theorem_is_refused(monkeypatch):
    more = FILES["Statements.v"] + "\nDefinition halving :=\n  False.\n"
    monkeypatch.setattr(sources, "written", lambda: FILES | {"Statements.v": more})
    with pytest.raises(Unproved, match="no file proves the statement halving"):
        sources.development()


CLASSIC = "Classical_Prop.classic : forall P : Prop, P \\/ ~ P\n"
DECIDED = "ClassicalDedekindReals.sig_not_dec\n  : forall P : Prop, {~ ~ P} + {~ P}\n"


def test_the_axioms_are_read_from_coqs_answer():
    assert axioms_in("Closed under the global context\n") == []
    assert axioms_in(f"Axioms:\n{DECIDED}{CLASSIC}") == [AXIOMS[0], AXIOMS[3]]


@pytest.mark.parametrize(
    "answer",
    [
        "",
        "Axioms:\n",
        CLASSIC,
        f"Axioms:\n{CLASSIC}Roots.given_up : False\n",
        "Axioms:\nRoots.classic : False\n",
        f"Axioms:\n{CLASSIC}loop is assumed to be guarded.\n",
        f"Section Variables:\nx : False\nAxioms:\n{CLASSIC}",
    ],
)
def test_any_other_answer_fails(answer):
    with pytest.raises(Unproved, match="other assumptions"):
        axioms_in(answer)
