"""explain and report."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from mistakebound import statements
from mistakebound_cli.ledger import tasks
from mistakebound_cli.ledger.verdicts import Evidence, entry, totals
from mistakebound_cli.reading.background import BACKGROUND, background_of
from mistakebound_cli.reading.latex import LATEX
from mistakebound_cli.reading.page import page
from mistakebound_cli.reading.report import Report
from mistakebound_proofs import THEOREMS
from mistakebound_properties.catalogue import CLAIMS
from mistakebound_properties.errata import ERRATA


@pytest.mark.parametrize(
    "id", ["theorem-1", "corollary-2.exponential", "fol.zero-max-loss", "halving"]
)
def test_explain_is_wrapped_to_the_terminal(command, monkeypatch, id):
    monkeypatch.setenv("COLUMNS", "72")
    text = command("explain", id).stdout
    assert max(map(len, text.splitlines())) <= 72
    assert CLAIMS[id].statement in " ".join(text.split())


def test_explain_gives_definitions_then_lemmas_then_trust(command):
    text = command("explain", "theorem-1").stdout
    parts = "Definitions", "Φ₋(t) < B(T₀ − c_t, m_t)", "round_keeps_invariant", "Taken on trust"
    assert sorted(parts, key=text.index) == list(parts)
    shown = command.json("explain", "theorem-1")
    assert {fact["name"] for fact in shown["trusted"]} == {"pascal", "counting", "binomials"}
    assert shown["lemmas"][-1]["uses"] == ["algorithm_1_stays_under_ceiling"]


def test_without_a_proof_it_still_defines_its_terms(command):
    text = " ".join(command("explain", "soa-dk").stdout.split())
    assert "no proof for all sizes" in text
    assert "extended Littlestone dimension E(H, k) is" in text


def test_every_definition_is_called_for_by_some_claim():
    said = [f"{claim.statement} {claim.setting or ''}" for claim in CLAIMS.values()]
    assert background_of(said) == BACKGROUND


@pytest.mark.parametrize(
    ("rule", "ids"),
    [
        ("The slack vote starts", {"slack", "slack.bandit"}),
        ("The priced vote has", {"price", "price.deterministic"}),
    ],
)
def test_a_vote_is_defined_for_just_the_claims_about_it(rule, ids):
    def defines(claim):
        return any(rule in b.text for b in background_of([claim.statement, claim.setting or ""]))

    assert {id for id, claim in CLAIMS.items() if defines(claim)} == ids


def test_a_counterexample_can_be_checked_by_hand_from_what_is_shown(command):
    shown = command.json("explain", "corollary-1.exponential.as-printed")["workings"]
    beta, l, T0 = (
        float(shown["given"]["β"][1:]),
        int(shown["given"]["l"]),
        int(shown["results"]["T₀"]),
    )
    for row in shown["rounds"]:
        after = [
            int(e) + (says != "+")
            for e, says in zip(row["errors"].split(), row["example"], strict=True)
        ]
        part = sum((1 + beta) ** (T0 - int(row["c"])) * beta ** (e - l) for e in after)
        assert float(row["if +"][1:]) == pytest.approx(part)
    assert [row["m"] for row in shown["rounds"][:5]] == ["3", "2", "1", "0", "0"]


def test_a_statement_is_set_in_latex_as_the_lemmas_are():
    assert LATEX.formula(statements.THEOREM_1.shows[0]) == (
        r"$\Phi < \binom{T_{0} - c + 1}{\leq m + 1}$"
    )
    assert LATEX.formula(statements.RUNTIME.shows[1]) == (
        r"$\text{the work of feeding the worst example} \geq C \cdot n$ "
        "whenever the learner is the stubborn one"
    )
    assert r"{(e \cdot N \cdot \sqrt{k + 1})}^{\frac{1}{k - l + 1}}\right)" in LATEX.formula(
        statements.T1_TIGHT.shows[0]
    )


@pytest.fixture(scope="module")
def entries():
    """Real counterexamples, and the other verdicts as the ledger expects them."""

    def evidence(claim):
        if claim.true:
            return Evidence("proved" if claim.id in THEOREMS else "checked", "some cases")
        found = tasks.run_task(tasks.Task("witness", claim.id), "quick").counterexample
        return Evidence("refuted", "a case", counterexample=found)

    return [entry(claim, [evidence(claim)]) for claim in CLAIMS.values()]


def test_printed_errors_are_counted_apart(entries):
    assert ERRATA.keys() == {id for id, claim in CLAIMS.items() if not claim.true}
    assert (
        totals(entries)[0]
        == "Refuted: 5 printed in the papers, 5 from our readings of them, 3 as our own controls."
    )


def test_the_whole_page_is_typeset_and_self_contained(entries):
    html = page("title", Report(entries, "quick").markdown())
    body = ElementTree.fromstring(html[html.index("<body>") : html.index("</html>")])
    text = "".join(body.itertext())
    assert all(erratum.title in text for erratum in ERRATA.values())
    assert all(id in text for id in CLAIMS)
    for code in body.iter("pre"):
        assert re.fullmatch(r"Definition .*\.\n", code[0].text, re.S)
        code.clear()
    assert not re.search(r"[$\\]|\*\*", "".join(body.itertext()))
    assert not re.search(r"<(script|link|img)|src=|href=|url\(", html)
    assert html.count("<math") > 1_000


def test_a_report_is_computed_afresh_and_brings_the_repair(command, tmp_path):
    out = tmp_path / "errata.md"
    assert command.json("report", "t1-star.as-printed", "--effort", "quick", "--out", out) == {
        "file": str(out)
    }
    text = out.read_text("utf-8")
    for part in (
        "What is printed",
        "10.5560783136",
        "(`t1-star`, proved)",
        "left_side_wins_past_bound",
        "taken on trust",
    ):
        assert part in text
    assert "perceptron" not in text


def test_a_report_claims_nothing_that_did_not_hold(command, tmp_path, monkeypatch):
    monkeypatch.setitem(THEOREMS, "t1-star", THEOREMS["t2-star"])
    claim = replace(CLAIMS["t1-star.as-printed"], source="<b>$x$ | *y*</b>")
    monkeypatch.setitem(CLAIMS, claim.id, claim)
    command("report", claim.id, "--effort", "quick", "--out", tmp_path / "r.html", status=1)
    html = (tmp_path / "r.html").read_text("utf-8")
    assert "undecided, not as expected" in html
    assert "Its proof" not in html
    assert "&lt;b&gt;$x$ | *y*&lt;/b&gt;" in html


def test_a_report_is_refused_before_the_work(command, tmp_path):
    assert ".html or .md" in command.refusal("report", "--out", tmp_path / "r.pdf")
    assert "no claim" in command.refusal("report", "theorem-9", "--out", tmp_path / "r.md")
    assert list(tmp_path.iterdir()) == []
