import pytest

from mistakebound_cli.ledger import tasks


@pytest.fixture
def no_proofs(monkeypatch):
    """So that a verdict rests on the claim's own checks."""
    monkeypatch.setattr(tasks, "THEOREMS", {})
