"""Statements are shown without Coq. A certificate is never reported without it."""

import pytest

from mistakebound_proofs.coq import workshop
from mistakebound_proofs.coq.sources import statement_of

QUICKLY = "t2-star", "--effort", "quick"


@pytest.fixture(autouse=True)
def no_coq(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def test_asking_for_coq_gives_the_install_command_before_any_work(command, tmp_path):
    assert "apt-get install coq" in command.refusal("verify", "--coq", "--effort", "deep")
    assert "apt-get install coq" in command.refusal("report", "--coq", "--out", tmp_path / "r.md")
    assert list(tmp_path.iterdir()) == []


def test_a_cache_that_cannot_be_written_is_named(command, monkeypatch, file):
    monkeypatch.setattr(workshop, "PROGRAMS", ())
    monkeypatch.setenv("XDG_CACHE_HOME", folder := file("", "a file"))
    assert f"cannot use {folder}" in command.refusal("verify", "--coq")


def test_plain_verify_does_not_speak_of_coq(command):
    (claim,) = command.json("verify", *QUICKLY)["claims"]
    assert claim["verdict"] == "proved"
    assert {evidence.get("prover") for evidence in claim["evidence"]} == {"z3", None}
    assert "coq" not in command("verify", *QUICKLY).stdout.lower()


def test_explain_shows_the_statement(command):
    assert command.json("explain", "t2-star")["coq"] == statement_of("t2-star")
    assert (
        "T2_star <= (k + 1) * exp ((k + 1) / (k - d - l + 1))"
        in command("explain", "t2-star").stdout
    )
    assert command.json("explain", "halving")["coq"] is None
    assert "Coq" not in command("explain", "halving").stdout


def test_a_report_shows_the_statement_and_says_that_it_has_not_checked_it(command, tmp_path):
    command("report", *QUICKLY, "--out", tmp_path / "r.md")
    text = (tmp_path / "r.md").read_text("utf-8")
    assert f"```coq\n{statement_of('t2-star')}\n```" in text
    assert "This report has not checked those theorems." in text
    assert "by Coq's kernel" not in text
