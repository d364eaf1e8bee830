"""Saying how to install an optional dependency, at the moment that it is missed."""

from collections.abc import Iterator
from contextlib import contextmanager

from puretree.data.errors import PureTreeError

PACKAGES = {
    "testing": "hypothesis",
    "plot": "matplotlib",
    "sklearn": "scikit-learn",
    "xlsx": "openpyxl",
}


class MissingExtraError(PureTreeError, ImportError):
    """An optional dependency is not installed."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the imports that an extra provides."""
    try:
        yield
    except ModuleNotFoundError:
        package = PACKAGES[extra]
        raise MissingExtraError(
            f"this needs puretree's {extra!r} extra; run: python -m pip install {package}"
        ) from None
