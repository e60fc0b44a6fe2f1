"""The catalogue. The claims' own tests are in `properties`."""

import pkgutil
import re

import pytest

from mistakebound_properties import claims
from mistakebound_properties.cases.abstention import Parameters
from mistakebound_properties.catalogue import CLAIMS, GROUPS, SECTIONS


def test_every_file_of_claims_is_in_the_ledger():
    files = {file.name for file in pkgutil.iter_modules(claims.__path__)}
    assert {name for name in files if name.startswith("test_")} == SECTIONS.keys()


def test_each_claims_test_is_named_after_it():
    names = {id: claim.body.__name__ for id, claim in CLAIMS.items()}
    assert names == {id: "test_" + re.sub("[-.]", "_", id) for id in CLAIMS}


def test_ids_are_unique_and_each_false_claim_is_grouped_with_its_repair():
    assert sum(map(len, GROUPS.values())) == len(CLAIMS)
    for group in GROUPS.values():
        true = {claim.id for claim in group if claim.true}
        assert all(claim.repair in true for claim in group if not claim.true)


@pytest.mark.parametrize(("budget", "size"), [(9, 2), (14, 2), (1, 11), (2, 1)])
def test_a_horizon_that_equals_the_root_is_decided(budget, size):
    assert CLAIMS["t1-star.horizon"].violation(Parameters(budget, 0, size=size)) is None
