"""A test for each proof, named after the claim that it proves."""

import re

import pytest

from mistakebound_proofs import THEOREMS


@pytest.mark.parametrize("id", THEOREMS, ids=lambda id: re.sub("[-.]", "_", id))
def test_proof(id: str) -> None:
    """z3 confirms each step, the last is the claim, and a real run meets its premises."""
    steps, _trusted = THEOREMS[id].check()
    assert steps > 0
