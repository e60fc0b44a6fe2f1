"""The examples in the README and the docs work as typed, and the docs name what exists."""

import importlib
import re
import shlex
import shutil
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner

import extras
from mistakebound.fast.horizon import binomial_horizon
from mistakebound_cli.group import cli
from mistakebound_proofs import THEOREMS
from mistakebound_proofs.coq.sources import has_theorem
from mistakebound_properties.catalogue import CLAIMS
from mistakebound_properties.claims import test_corollary_1
from mistakebound_properties.harness.assertions import Violation
from mistakebound_properties.harness.kinds import Sweep

ROOT = Path(__file__).parents[1]
PAGES = {
    p.relative_to(ROOT).as_posix(): p.read_text("utf-8")
    for p in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]
}


def blocks(language, *pages):
    return [b for page in pages for b in re.findall(f"```{language}\n(.*?)```", PAGES[page], re.S)]


@pytest.mark.parametrize(
    "block",
    blocks(
        "console",
        "README.md",
        "docs/commands.md",
        "docs/conjectures.md",
        "docs/potentials.md",
        "docs/votes.md",
    ),
    ids=lambda block: block.split()[2],
)
def test_a_session_prints_what_is_shown(block, tmp_path, monkeypatch):
    if " node " in block:
        extras.program("node")
    if "--plot" in block:
        extras.module("matplotlib")
    shutil.copytree(ROOT / "docs/examples", tmp_path / "docs/examples")
    monkeypatch.chdir(tmp_path)
    for command, shown in re.findall(r"^\$ mistakebound (.*)\n([^$]*)", block, re.M):
        result = CliRunner().invoke(cli, shlex.split(command))
        pattern = ".*".join(map(re.escape, re.split(r"\.\.\.\n?", shown)))
        assert result.exit_code == shown.startswith(("refuted", "Not admissible"))
        assert re.fullmatch(pattern, result.stdout, re.S), result.stdout


@pytest.mark.parametrize(
    "block",
    blocks(
        "python",
        "README.md",
        "docs/library.md",
        "docs/learners.md",
        "docs/votes.md",
        "docs/oracle.md",
        "docs/conjectures.md",
    )
    + blocks("python", "docs/potentials.md")[:1],
    ids=len,
)
def test_a_python_example_runs(block):
    for package in {"sklearn", "pandas"}.intersection(re.findall(r"\w+", block)):
        extras.module(package)
    assert "assert " in block
    exec(block, {"__name__": "example"})


def test_the_protocol_pages_trace_is_valid():
    (trace,) = blocks("json", "docs/protocol.md")
    assert CliRunner().invoke(cli, ["check", "sampler", "--trace", "-"], trace).exit_code == 0


def test_the_errata_give_each_claim_the_verdict_that_its_evidence_can_reach():
    ledger = PAGES["docs/claims.md"].partition("## The ledger")[2]
    rows = [line.split("|")[2:6] for line in ledger.splitlines() if line[:2] == "| "]
    shown = {
        id: verdict.strip().lower()
        for row in rows[1:]
        for verdict, cell in zip(rows[0], row, strict=True)
        for id in re.findall("`(.*?)`", cell)
    }

    def verdict(claim):
        swept = any(isinstance(check, Sweep) for check in claim.checks)
        held = "proved" if has_theorem(claim.id) else "checked" if swept else "tested"
        return held if claim.true else "refuted"

    assert shown == {id: verdict(claim) for id, claim in CLAIMS.items()}
    proved = {id for id in shown if shown[id] == "proved"}
    assert set(re.findall("`([^`]*)`†", ledger)) == proved - THEOREMS.keys()
    counts = "{proved} are proved, {checked} checked, {tested} tested and {refuted} refuted"
    stated = f"Of {len(shown)} claims, " + counts.format_map(Counter(shown.values()))
    assert stated in PAGES["README.md"]


@pytest.mark.parametrize(
    "package",
    [
        "mistakebound",
        "mistakebound_properties",
        "mistakebound_properties.strategies",
        "mistakebound_oracle",
        "mistakebound_proofs",
        "mistakebound.symbolic",
    ],
)
def test_each_public_name_exists_and_is_documented(package):
    module, text = importlib.import_module(package), " ".join(PAGES.values())
    assert [name for name in module.__all__ if not hasattr(module, name)] == []
    assert [name for name in module.__all__ if not re.search(rf"\b{name}\b", text)] == []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", PAGES[page])
    assert [target for target in targets if not ((ROOT / page).parent / target).exists()] == []


def test_the_contributors_claim_holds_and_its_fault_refutes_it(tmp_path, monkeypatch):
    source = Path(test_corollary_1.__file__).read_text("utf-8")
    claim, fault = blocks("python", "docs/contributing.md")[:2]
    (tmp_path / "contributed.py").write_text(source + claim, "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    test = importlib.import_module("contributed").test_horizon_grows
    test()
    assert "lambda T: 100 - T % 100" in fault
    assert "change `size *` to `(size % 1001) *`" in PAGES["docs/contributing.md"]
    for wrong in (
        lambda size, *more: 100 - binomial_horizon(size, *more) % 100,
        lambda size, *more: binomial_horizon(size % 1001, *more),
    ):
        monkeypatch.setattr("mistakebound.learners.potentials.binomial_horizon", wrong)
        with pytest.raises(Violation, match="with one more expert"):
            test()


def test_the_readme_shows_the_learner_that_the_examples_ship():
    (shown,) = [block for block in blocks("python", "README.md") if "class Margin" in block]
    shipped = (ROOT / "docs/examples/margin.py").read_text("utf-8")
    assert shipped.partition("\n\n")[2] in shown
