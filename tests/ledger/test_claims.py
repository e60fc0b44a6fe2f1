"""Every claim, through the code that `mistakebound verify` runs."""

from functools import cache

import pytest

from mistakebound_cli.ledger import workers
from mistakebound_cli.ledger.verdicts import verify
from mistakebound_properties.cases import Parameters
from mistakebound_properties.claims import CLAIMS, GROUPS


@pytest.fixture(scope="module")
def run_once():
    return cache(workers.run_task)


@pytest.mark.parametrize("id", CLAIMS)
def test_claim(id, run_once, monkeypatch):
    monkeypatch.setattr(workers, "run_task", run_once)  # claims share their refinements
    (entry,) = verify([id])
    assert entry.as_expected, entry.evidence
    assert (entry.verdict == "refuted") != CLAIMS[id].true


def test_ids_are_unique_and_each_false_claim_is_grouped_with_its_repair():
    assert sum(map(len, GROUPS.values())) == len(CLAIMS)
    for group in GROUPS.values():
        true = {claim.id for claim in group if claim.true}
        assert all(claim.repair in true for claim in group if not claim.true)


@pytest.mark.parametrize(("budget", "size"), [(9, 2), (14, 2), (1, 11), (2, 1)])
def test_a_horizon_that_equals_the_root_is_decided(budget, size):
    assert CLAIMS["t1-star.horizon"].judge(Parameters(budget, 0, size=size)).holds
