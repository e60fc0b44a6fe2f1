"""Every proof belongs to a claim, and is about the code that is shipped."""

import importlib
import json
import os
import pkgutil
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import z3
from click.testing import CliRunner

import mistakebound
import mistakebound_proofs
from mistakebound_cli.ledger.verdicts import verify
from mistakebound_cli.main import cli
from mistakebound_proofs import THEOREMS
from mistakebound_proofs.kernel import Lemma
from mistakebound_properties.claims import CLAIMS

CHECK = """
import sys
from mistakebound_proofs import THEOREMS, Unproved
try:
    for id in sys.argv[1:] or THEOREMS:
        THEOREMS[id].check()
except Unproved as error:
    sys.exit(f"unproved, {'with' if error.model is not None else 'without'} a model: {error}")
"""


def check(*ids, **environment):
    command = [sys.executable, "-c", CHECK, *ids]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


def test_every_lemma_is_part_of_the_proof_of_a_true_claim():
    assert all(CLAIMS[id].true for id in THEOREMS)
    used = {item for theorem in THEOREMS.values() for item in theorem.chain()}
    modules = pkgutil.walk_packages(mistakebound_proofs.__path__, "mistakebound_proofs.")
    found = [item for m in modules for item in vars(importlib.import_module(m.name)).values()]
    stated = {item for item in found if isinstance(item, Lemma)}
    assert len(stated) > 100
    assert [item.name for item in stated - used] == []


def test_no_proof_makes_its_own_facts():
    for path in Path(mistakebound_proofs.__path__[0]).glob("*.py"):
        for forgery in ("Fact(", "replace(", ".trusted =", ".defines =", ".steps", ".conclusion"):
            assert forgery not in path.read_text("utf-8"), path.name


@pytest.mark.parametrize("ground_types", ["python", "flint"])
def test_the_proofs_pass_under_both_of_sympys_ground_types(ground_types):
    result = check(SYMPY_GROUND_TYPES=ground_types)
    assert (result.returncode, result.stderr) == (0, "")


ALGORITHM, FINITE = "abstention/algorithm.py", "abstention/finite_potentials.py"


@pytest.mark.parametrize(
    ("file", "old", "new", "id"),
    [
        (ALGORITHM, 'Name = "repaired"', 'Name = "printed"', "theorem-1"),
        (ALGORITHM, "if_negative < threshold", "if_negative <= threshold", "theorem-1"),
        (ALGORITHM, "if_positive < threshold", "if_positive <= threshold", "theorem-1"),
        (ALGORITHM, "binomial_sum(T0 - c, m)", "binomial_sum(T0 - c, m + 1)", "theorem-1"),
        (ALGORITHM, "m = m - 1", "m = m", "theorem-1"),
        (ALGORITHM, "conservative = True", "conservative = False", "theorem-1"),
        ("abstention/horizon.py", "budget + 1) > start\n", "budget + 1) >= start\n", "theorem-1"),
        (FINITE, "remaining, self.lies - errors", "remaining, self.lies", "admissible.binomial"),
        (FINITE, "1 + self.beta, remaining", "self.beta, remaining", "admissible.exponential"),
        ("abstention/roots.py", "count / (root - count)", "count / root", "t1-star.horizon"),
        ("fol/literal.py", "(n * q + 1) / (2 * n)", "q", "fol.variance"),
        ("fol/literal.py", "return loss / p", "return loss", "fol.unbiased"),
        ("fol/literal.py", "z / (2 * n)", "z / n", "fol.regret"),
        ("fol/theorem.py", "return 8 * exp(1)", "return 7 * exp(1)", "fol.zero-max-loss"),
        ("fol/learners.py", "2 * wrong >= voters", "2 * wrong > voters", "fol.zero-max-loss"),
        ("fol/perceptron.py", "margin <= 0", "margin < 0", "perceptron"),
        (
            "fol/perceptron.py",
            "corrected(model.vector, step)",
            "corrected(step, step)",
            "perceptron",
        ),
        (
            "abstention/littlestone_potentials.py",
            "beta=tuned_rate(d, root), gamma=tuned_rate(lies, root)",
            "beta=tuned_rate(lies, root), gamma=tuned_rate(d, root)",
            "t2-star.horizon",
        ),
        ("fol/perceptron.py", "y * entry for", "entry for", "perceptron"),
    ],
)
def test_a_change_to_the_reference_breaks_a_proof(tmp_path, file, old, new, id):
    path = shutil.copytree(mistakebound.__path__[0], tmp_path / "mistakebound") / file
    source = path.read_text("utf-8")
    assert source.count(old) == 1
    path.write_text(source.replace(old, new), "utf-8")
    complaint = check(id, PYTHONPATH=str(tmp_path)).stderr
    assert complaint.startswith("unproved")
    if "printed" in new:
        assert complaint.startswith("unproved, with a model: step 1 of one_round does not follow")


def test_a_proved_verdict_lists_what_it_trusts():
    (entry,) = verify(["perceptron"], effort="quick")
    assert (entry.verdict, entry.evidence[0].trusted) == ("proved", ["cauchy_schwarz"])


def test_a_failing_proof_is_undecided_whatever_the_tests_say(monkeypatch):
    monkeypatch.setitem(THEOREMS, "fol.unbiased", Lemma(lambda p: p.show(z3.BoolVal(False))))
    assert verify(["fol.unbiased"], effort="quick")[0].verdict == "undecided"


def test_explain_prints_the_statement_the_lemmas_and_the_trust():
    text = CliRunner().invoke(cli, ["explain", "theorem-1"]).output
    assert CLAIMS["theorem-1"].statement in text
    assert text.index("one_round") < text.index("Taken on trust") < text.index("B(n + 1, j) =")
    shown = json.loads(CliRunner().invoke(cli, ["explain", "theorem-1", "--json"]).output)
    assert {fact["name"] for fact in shown["trusted"]} == {"pascal", "counting", "binomials"}
    assert shown["lemmas"][-1]["uses"] == ["every_round"]


@pytest.mark.parametrize(
    ("id", "words"), [("halving", "no proof for all sizes"), ("t1-star.as-printed", "is false")]
)
def test_explain_says_when_there_is_no_proof(id, words):
    assert words in CliRunner().invoke(cli, ["explain", id]).output
