"""Statements are shown without Coq. A certificate is never reported without it."""

import pytest

from mistakebound_proofs.coq.installation import installed
from mistakebound_proofs.coq.sources import statement_of

QUICKLY = "t2-star", "--effort", "quick"


@pytest.fixture(autouse=True)
def no_coq(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def pretend(tmp_path):
    """Put programs in a folder, which say this for `--version` and fail at anything else."""

    def install(banner, programs=("coqc", "coqdep", "coqchk"), folder=tmp_path):
        folder.mkdir(exist_ok=True)
        for program in programs:
            script = f'#!/bin/sh\n[ "$1" = --version ] && echo "{banner}" && exit\n'
            (folder / program).write_text(f"{script}echo Cannot find Reals >&2; exit 1\n")
            (folder / program).chmod(0o755)
        return folder

    return install


def test_asking_for_coq_gives_the_install_command_before_any_work(command, tmp_path):
    assert "apt-get install coq" in command.refusal("verify", "--coq", "--effort", "deep")
    assert "apt-get install coq" in command.refusal("report", "--coq", "--out", tmp_path / "r.md")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("banner", "cause"),
    [
        ("The Coq Proof Assistant, version 8.15.2", "is Coq 8.15.2, which is too old"),
        ("The Coq Proof Assistant, version 8.9.1 (May 2019)", "is Coq 8.9.1, which is too old"),
        ("The Rocq Prover, version 10.0+alpha", "is Rocq 10.0+alpha, which is too new"),
        ("Fatal error: exception Not_found", "gives no version. It says: 'Fatal error"),
        ("The Rocq Prover, version 9.1.0", "is Rocq 9.1.0, which fails on a file that only loads"),
    ],
)
def test_a_coq_that_we_cannot_use_is_refused_before_any_work(command, pretend, banner, cause):
    pretend(banner)
    assert cause in command.refusal("verify", "--coq", "--effort", "deep")


def test_a_program_that_is_missing_or_does_not_start_is_named(command, pretend):
    folder = pretend("The Coq Proof Assistant, version 8.20.1")
    (folder / "coqc").write_text("not a program")
    assert "coqc does not start" in command.refusal("verify", "--coq")
    (folder / "coqchk").unlink()
    assert "coqchk is not on the PATH" in command.refusal("verify", "--coq")


def test_the_first_of_rocq_and_coqc_on_the_path_is_used(monkeypatch, pretend, tmp_path):
    coq = pretend("The Coq Proof Assistant, version 8.20.1", folder=tmp_path / "old")
    rocq = pretend("The Rocq Prover, version 9.2", ["rocq"], tmp_path / "new")
    monkeypatch.setenv("PATH", f"{coq}:{rocq}")
    assert (installed().version, installed().coqchk) == ((8, 20), (str(coq / "coqchk"),))
    monkeypatch.setenv("PATH", f"{rocq}:{coq}")
    assert (installed().version, installed().coqchk) == ((9, 2), (str(rocq / "rocq"), "check"))


def test_a_cache_that_cannot_be_written_is_named(command, monkeypatch, file, pretend):
    pretend("The Coq Proof Assistant, version 8.16.1")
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
        in command("explain", "t2-star", "--full").stdout
    )
    assert command.json("explain", "halving")["coq"] is None
    assert "Coq" not in command("explain", "halving").stdout


def test_a_report_shows_the_statement_and_says_that_it_has_not_checked_it(command, tmp_path):
    command("report", *QUICKLY, "--out", tmp_path / "r.md")
    text = (tmp_path / "r.md").read_text("utf-8")
    assert f"```coq\n{statement_of('t2-star')}\n```" in text
    assert "This report has not checked those theorems." in text
    assert "by Coq's kernel" not in text
