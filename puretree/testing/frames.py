"""Data for a learner that uses pandas. Importing this imports pandas, before any clock runs."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any

pandas = import_module("pandas")


def series(values: Sequence[Any], **options: Any) -> Any:
    """A Series. Text is held as objects, which is what code written before pandas 3 looks for."""
    dtype = object if any(isinstance(value, str) for value in values) else None
    return pandas.Series(values, dtype=dtype, **options)


def frame(columns: Mapping[Any, Sequence[Any]]) -> Any:
    """A DataFrame of such columns."""
    return pandas.DataFrame({name: series(cells) for name, cells in columns.items()})
