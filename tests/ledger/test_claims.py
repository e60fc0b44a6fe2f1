"""Every claim, through the code that `mistakebound verify` runs."""

import pytest

from mistakebound_cli.ledger.verdicts import verify
from mistakebound_properties.cases import Parameters
from mistakebound_properties.claims import CLAIMS, GROUPS


@pytest.mark.parametrize("id", CLAIMS)
def test_claim(id):
    (entry,) = verify([id])
    allowed = {"proved", "checked", "tested"} if CLAIMS[id].true else {"refuted"}
    assert {evidence.verdict for evidence in entry.evidence} <= allowed, entry.evidence
    assert entry.verdict in allowed
    assert entry.as_expected


def test_ids_are_unique_and_each_false_claim_is_grouped_with_its_repair():
    assert sum(map(len, GROUPS.values())) == len(CLAIMS)
    for group in GROUPS.values():
        true = {claim.id for claim in group if claim.true}
        assert all(claim.repair in true for claim in group if not claim.true)


@pytest.mark.parametrize(("budget", "size"), [(9, 2), (14, 2), (1, 11), (2, 1)])
def test_a_horizon_that_equals_the_root_is_decided(budget, size):
    assert CLAIMS["t1-star.horizon"].judge(Parameters(budget, 0, size=size)).holds
