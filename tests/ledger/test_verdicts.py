"""How evidence becomes a verdict, on claims made up for the purpose."""

from types import SimpleNamespace

import pytest
from hypothesis import strategies as st

import mistakebound as mb
from mistakebound_cli.ledger import tasks
from mistakebound_cli.ledger.verdicts import verify
from mistakebound_proofs import Unproved
from mistakebound_properties.cases import Parameters
from mistakebound_properties.claim import Claim, Judgement, Sample, Sweep, require
from mistakebound_properties.claims import CLAIMS

NUMBERS = st.integers(0, 10**6).map(lambda n: Parameters(n, 0))
SAMPLE = Sample("numbers", NUMBERS, ["a hard one"], 20)
SWEEP = Sweep("n < {0}", lambda n: [Parameters(i, 0) for i in range(n)], [(3,), (5,), (21,)])


def holds(case):
    return Judgement(True, {}, reached={"a hard one": True})


def never_hard(case):
    return Judgement(True, {})


def outside(case):
    require(False, "the impossible")


def seldom_inside(case):
    require(case.budget % 10 == 3, "a 3")
    return holds(case)


def at_a_limit(case):
    raise mb.LimitExceeded("too many steps")


def crashes(case):
    return 1 / 0


def below_four(case):
    return Judgement(case.budget < 4, {"n": case.budget}, reached={"a hard one": True})


@pytest.fixture
def weighed(monkeypatch):
    def run(judge, *checks, effort="standard"):
        monkeypatch.setitem(CLAIMS, "made-up", Claim("made-up", "", "", judge, checks, code=()))
        return verify(["made-up"], effort=effort)[0]

    return run


@pytest.mark.parametrize(
    ("judge", "check", "verdict", "summary"),
    [
        (holds, SWEEP, "checked", "5 cases: n < 5"),
        (holds, SAMPLE, "tested", "20 cases: numbers"),
        (below_four, SWEEP, "refuted", "n 4"),
        (below_four, SAMPLE, "refuted", "n 4"),
        (never_hard, SAMPLE, "undecided", "only 0 of 80 cases had a hard one"),
        (outside, SWEEP, "undecided", "0 cases"),
        (outside, SAMPLE, "undecided", "only 0 of 80 cases met the hypotheses"),
        (seldom_inside, SAMPLE, "undecided", "cases met the hypotheses"),
        (at_a_limit, SWEEP, "undecided", "too many steps"),
        (at_a_limit, SAMPLE, "undecided", "too many steps"),
        (crashes, SWEEP, "undecided", "ZeroDivisionError"),
        (crashes, SAMPLE, "undecided", "in crashes"),
    ],
)
def test_one_check(weighed, judge, check, verdict, summary):
    entry = weighed(judge, check)
    assert entry.verdict == verdict
    assert summary in entry.evidence[0].summary
    assert entry.as_expected == (verdict in ("checked", "tested"))


def test_the_strongest_evidence_decides_unless_some_is_against(weighed):
    assert weighed(holds, SAMPLE, SWEEP).verdict == "checked"
    assert weighed(never_hard, SWEEP, SAMPLE).verdict == "undecided"
    assert weighed(below_four, SWEEP, SAMPLE, effort="quick").verdict == "refuted"
    assert weighed(holds).verdict == "undecided"


def test_a_proof_hides_no_counterexample_and_a_failed_one_is_no_pass(weighed, monkeypatch):
    def fails():
        raise Unproved("step 2")

    proof = SimpleNamespace(check=lambda: (3, ["Pascal's rule"]))
    monkeypatch.setattr(tasks, "THEOREMS", {"made-up": proof})
    monkeypatch.setattr(tasks, "theorem_of", lambda claim: proof)
    assert weighed(holds, SWEEP).evidence[0].trusted == ["Pascal's rule"]
    assert weighed(holds, SWEEP).verdict == "proved"
    assert weighed(below_four, SWEEP).verdict == "refuted"
    proof.check = fails
    assert weighed(holds, SWEEP).verdict == "undecided"


def test_the_shards_of_a_deep_sweep_cover_each_point_once(weighed):
    seen = []
    entry = weighed(lambda case: seen.append(case.budget) or holds(case), SWEEP, effort="deep")
    assert sorted(seen) == list(range(21))
    assert entry.evidence[0].cases == 21


def test_an_unknown_effort_is_refused():
    with pytest.raises(mb.InvalidInput, match="quick, standard, deep"):
        verify(effort="all")
