"""Reading what newer versions print, without them.

`summaries/` has the answers of `coqchk -silent -o` in Coq 8.20.1 and Rocq 9.2: on `TRIAL`, on a
file with two more axioms, and on one compiled with `-allow-rewrite-rules`.
"""

from pathlib import Path

import pytest

from mistakebound_proofs import Unproved
from mistakebound_proofs.coq.certificate import AXIOMS, axioms_in, check_summary


@pytest.fixture(params=["8.20", "9.2"])
def summary(request):
    folder = Path(__file__).with_name("summaries")
    return lambda kind: (folder / f"{request.param}-{kind}.txt").read_text("utf-8")


def test_an_honest_summary_passes_after_a_warning_but_not_without_a_line(summary):
    check_summary(f"Warning: Deprecated environment variable COQLIB.\n{summary('honest')}")
    with pytest.raises(Unproved, match=r"lacks the line .*positivity"):
        check_summary(summary("honest").partition("* Inductives whose")[0])


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        ("extra-axioms", "Coq.Logic.ProofIrrelevance.proof_irrelevance"),
        ("extra-axioms", "Mistakebound.Aside.Classical_Prop.classic"),
        ("rewrite-rules", "Rewrite rules are allowed"),
    ],
)
def test_a_cheat_is_named(summary, kind, cause):
    with pytest.raises(Unproved, match=f"finds more.*{cause}"):
        check_summary(summary(kind))


@pytest.mark.parametrize(
    "name",
    [
        "Mistakebound.Stdlib.Logic.Classical_Prop.classic",
        "Mistakebound.Coq.Reals.Rdefinitions.RinvImpl.Rinv",
        "Mistakebound.Nat.PrivateImplementsBitwiseSpec.cheat",
        "Stdlib.Arith.PeanoNat.Nat.cheat",
        "Stdlib.Logic.Classical_Prop.classic_too",
        "Corelib.Floats.FloatAxioms.mul_spec",
    ],
)
def test_a_name_that_is_only_like_an_allowed_one_is_refused(summary, name):
    with pytest.raises(Unproved, match=f"of the reals: .*{name.partition('.')[2]}$"):
        check_summary(summary("honest").replace("* Axioms:", f"* Axioms:\n    {name}"))


def test_assumptions_are_read_with_the_colon_on_either_line():
    answer = "Axioms:\nClassical_Prop.classic{}forall P : Prop, P \\/ ~ P\n"
    assert axioms_in(answer.format("\n  : ")) == axioms_in(answer.format(" :\n  ")) == [AXIOMS[0]]
    with pytest.raises(Unproved, match="other assumptions"):
        axioms_in(answer.format(" : ") + "Proof.cheat : False\n")
