"""`verify --coq` on the real development, and the audit on small ones that cheat."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

import extras
from mistakebound import InvalidInput
from mistakebound.statements import COROLLARY_2_BINOMIAL
from mistakebound_proofs import Unproved
from mistakebound_proofs.coq import sources
from mistakebound_proofs.coq.certificate import AXIOMS, certify
from mistakebound_proofs.coq.goals import goal

extras.program("coqc")

VERIFY = "-m", "mistakebound_oracle", "verify", "--coq", "--effort", "quick"
GOAL = goal(COROLLARY_2_BINOMIAL)


def test_verify_adds_coqs_evidence_where_there_is_a_statement(command):
    ids = "t2-star", "perceptron.as-printed", "halving"
    result = command.json("verify", "--coq", "--effort", "quick", *ids)
    proved, refuted, other = (
        [e for e in claim["evidence"] if e.get("prover") == "coq"] for claim in result["claims"]
    )
    assert [(e["verdict"], e["trusted"]) for e in proved] == [("proved", list(AXIOMS))]
    assert [e["verdict"] for e in refuted] == ["refuted"]
    assert other == []


def test_a_report_gives_the_axioms(command, tmp_path):
    command("report", "--coq", "--effort", "quick", "t2-star", "--out", tmp_path / "r.html")
    html = (tmp_path / "r.html").read_text("utf-8")
    assert "as t2_star, with the axioms classic," in html
    assert "has not checked" not in html


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        (
            "mistakebound_proofs/coq/theories/Proofs/Corollary2.v",
            "Theorem corollary_2_binomial :",
            f"Theorem corollary_2_binomial : {GOAL}.\nAdmitted. Lemma old :",
            "Corollary2.corollary_2_binomial",
        ),
        (
            "mistakebound_proofs/coq/theories/Proofs/Corollary2.v",
            "Theorem corollary_2_binomial :",
            "Theorem corollary_2_binomial : True. exact I. Qed. Lemma old :",
            "Certificate.v",
        ),
        ("mistakebound/statements.py", "_szb(Max(T0 - k, 0))", "_szb(0)", "Certificate.v"),
        ("mistakebound/spec/bounds.py", "REGRET = 2 * M", "REGRET = 2 * C", "Bounds.v"),
        ("mistakebound/spec/fol.py", "2 * wrong >= voters", "wrong / voters >= 0.5", "Div"),
    ],
    ids=["admitted", "another theorem", "another statement", "another symbol", "a float"],
)
def test_a_broken_certificate_fails_the_run(edited, file, old, new, cause):
    result = edited(file, old, new, *VERIFY, "corollary-2.binomial", "--json")
    (claim,) = json.loads(result.stdout)["claims"]
    assert (result.returncode, claim["verdict"]) == (1, "undecided")
    assert cause in claim["evidence"][-1]["summary"]


def small(proof, aside=""):
    """One statement, its proof, and a file that the statement does not need."""
    files = {
        "Statements.v": "Definition claim :=\n  1 = 1.\n",
        "Proof.v": f"{proof}\n",
        "Aside.v": aside,
    }
    return files | {"Certificate.v": sources._certificate(files)}


HONEST = "Theorem claim : 1 = 1. reflexivity. Qed."
CHEATS = [
    "Lemma cheat : False. Admitted.",
    "Axiom cheat : False.",
    "Module Classical_Prop. Axiom classic : False. End Classical_Prop.",
    "Unset Guard Checking. Fixpoint loop (n : nat) : False := loop n.",
    "Unset Positivity Checking. Inductive bad := wrap : (bad -> False) -> bad.",
    "Unset Universe Checking. Definition small : Set := Set.",
    "Require Coq.Logic.ProofIrrelevance.",
]


@pytest.fixture
def cache(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "mistakebound" / "coq"


@pytest.mark.parametrize("cheat", CHEATS)
def test_a_cheat_fails_even_where_no_statement_needs_it(cache, cheat):
    with pytest.raises(Unproved, match=r"coqchk finds more.*(Coq\.Logic|Mistakebound\.Aside\.)"):
        certify(small(HONEST, cheat), ["claim"], jobs=2)


def test_the_cache_is_used_unless_it_is_damaged_or_stale(cache):
    def stamps():
        assert certify(small(HONEST), ["claim"], jobs=2) == {"claim": []}
        return {file: file.stat().st_mtime_ns for file in cache.iterdir()}

    before = stamps()
    assert len(before) == 4
    assert stamps() == before
    for file in before:
        file.write_bytes(file.read_bytes()[:-9])
    assert stamps().keys() == before.keys()
    with pytest.raises(Unproved, match=r"Proof\.claim"):
        certify(small("Theorem claim : 1 = 1. Admitted."), ["claim"], jobs=2)


@pytest.mark.parametrize(
    ("script", "error", "cause"),
    [("exit 0", Unproved, "summary lacks the line"), ("kill -9 $$", InvalidInput, "by signal 9")],
)
def test_a_silent_or_killed_coqchk_certifies_nothing(
    cache, monkeypatch, file, script, error, cause
):
    os.chmod(program := file(f"#!/bin/sh\n{script}\n", "coqchk"), 0o755)
    monkeypatch.setenv("PATH", os.path.dirname(program), prepend=os.pathsep)
    with pytest.raises(error, match=cause):
        certify(small(HONEST), ["claim"], jobs=2)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_ends_coq_and_leaves_only_whole_files(cache, ending):
    command = [sys.executable, *VERIFY, "t2-star"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as run:
        while not any(cache.glob("*.vo")):
            assert run.poll() is None
            time.sleep(0.05)
        run.send_signal(ending)
        assert run.communicate()[1] == b"Interrupted.\n"
    assert run.returncode == 130
    with pytest.raises(ProcessLookupError):
        os.killpg(run.pid, 0)
    assert {file.suffix for file in cache.iterdir()} == {".vo"}
