import pytest

from puretree.testing.checks import searching


@pytest.fixture
def short_batches(monkeypatch):
    """End a search soon after its first failure. The rest of a batch only adds other failures."""
    monkeypatch.setattr(searching, "BATCH", 10)
