import pytest

from puretree.testing.checks import searching
from puretree.testing.checks.accounts import Accounts


@pytest.fixture
def short_batches(monkeypatch):
    """End a search soon after its first failure. The rest of a batch only adds other failures."""
    monkeypatch.setattr(searching, "BATCH", 10)


@pytest.fixture
def no_hints(monkeypatch):
    """Do not look for another recipe that a failing learner would fit. None would make it pass."""
    monkeypatch.setattr(Accounts, "_others", [])
