"""The encoded cells that a table and all its parts share."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from math import floor
from typing import Any

import numpy as np
from attrs import field, frozen

from puretree.data.arrays import Array, Floats, Ints, read_only
from puretree.data.cells import Cells
from puretree.data.checks import why_not_classes
from puretree.data.columns import BLANK, Column
from puretree.data.errors import unknown
from puretree.data.reading import Reading
from puretree.data.records import Record
from puretree.data.values import EXACT_FLOATS, as_date, as_number


@frozen(eq=False, getstate_setstate=False)
class Encoded(Record):
    """A column's distinct values in order, and each row's code: its value's place, or BLANK."""

    column: Column
    values: Array = field(converter=read_only)  # A date is held as its microseconds since 1970.
    codes: Ints = field(converter=read_only)
    has_blanks: bool = field(init=False)

    @has_blanks.default
    def _find_blanks(self) -> bool:
        return bool(self.codes.min(initial=0) == BLANK)

    def count_at_most(self, threshold: Any) -> int:
        """How many of the distinct values are at most a threshold, compared exactly."""
        if abs(number := as_number(threshold)) < EXACT_FLOATS:
            # Given a float, NumPy would first turn every integer into one.
            key = floor(number) if self.values.dtype == np.int64 else float(number)
            return int(self.values.searchsorted(key, "right"))
        return bisect_right(self.values, number, key=as_number)

    def decode(self, codes: Sequence[int]) -> list[Any]:
        """The values that have these codes."""
        values = map(self.values.item, codes)
        return list(map(as_date, values) if self.column.kind == "date" else values)

    def listed(self, rows: Ints) -> list[Any]:
        """The values of some rows as tests take them, with None for a blank."""
        return [*map(self._decoded.__getitem__, self.codes.take(rows).tolist())]

    @cached_property
    def _decoded(self) -> tuple[Any, ...]:
        return *self.decode(range(len(self.values))), None  # BLANK, being -1, picks the last.

    def cells(self, rows: Ints) -> Cells:
        """The cells of some rows."""
        values, codes = self.values, self.codes.take(rows)
        if self.column.kind == "date":
            values = values.astype("M8[us]")
        if values.dtype.kind in "fiuM" and not self.has_blanks:
            return Cells(values[codes])
        if values.dtype.kind in "fM":  # BLANK, being -1, picks what is added at the end.
            return Cells(np.append(values, np.array([None], values.dtype))[codes])
        return Cells(np.append(values.astype(object), np.array([None]))[codes].tolist())


def _all_read_only(arrays: Iterable[Array]) -> tuple[Array, ...]:
    return tuple(map(read_only, arrays))


@frozen(eq=False, getstate_setstate=False)
class Source(Record):
    """A whole table, encoded once. Every part that is split off it shares this."""

    columns: tuple[Column, ...]
    values: tuple[Array, ...] = field(converter=_all_read_only)
    codes: Ints = field(converter=read_only)  # Columns by rows.
    target: Encoded
    weights: Floats = field(converter=read_only)
    row_names: Sequence[Any]
    notices: tuple[str, ...]
    reading: Reading | None = None
    has_declared_classes: bool = False

    # The rest follow from those.
    encoded: Mapping[str, Encoded] = field(init=False)  # Each column by its name.
    has_blanks: bool = field(init=False)
    has_blank_numbers: bool = field(init=False)  # Or dates.
    weight: float = field(init=False)
    ordered: Ints = field(init=False)  # The positions of the columns of numbers or dates.
    categorical: Ints = field(init=False)  # The positions of the others.
    n_values: Ints = field(init=False)  # How many distinct values each column has.
    why_not_classes: str | None = field(init=False)

    def __attrs_post_init__(self) -> None:
        each = list(map(Encoded, self.columns, self.values, self.codes))
        is_categorical = np.array([column.kind == "categorical" for column in self.columns], bool)
        derived = {
            "encoded": frozendict({encoded.column.name: encoded for encoded in each}),
            "has_blanks": any(encoded.has_blanks for encoded in each),
            "has_blank_numbers": any(e.has_blanks and e.column.kind != "categorical" for e in each),
            "weight": float(self.weights.sum()),
            "ordered": read_only((~is_categorical).nonzero()[0]),
            "categorical": read_only(is_categorical.nonzero()[0]),
            "n_values": read_only(np.array(list(map(len, self.values)))),
            "why_not_classes": why_not_classes(self.target.column, self.has_declared_classes),
        }
        for name, value in derived.items():
            object.__setattr__(self, name, value)

    def __getitem__(self, name: str) -> Encoded:
        try:
            return self.encoded[name]
        except KeyError:
            raise unknown("column", name, self.encoded) from None

    def __len__(self) -> int:
        return len(self.weights)
