import pytest


@pytest.fixture
def unshrunk(monkeypatch):
    """A failure that needs a large case takes all the work that shrinking is allowed."""
    monkeypatch.setattr("mistakebound_oracle.shrinking.REQUESTS", 0)
