"""A shortcut for long, regular CSV files: NumPy parses the plain numbers as it reads."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import compress
from typing import Any

import numpy as np
from attrs import frozen

from puretree.core.arrays import Array
from puretree.core.data.values import EXACT_FLOATS
from puretree.io.header import Row
from puretree.io.numbers import plain_numbers

SAMPLE = 150  # Cells from the top of a column that are enough to judge it by.


@frozen(eq=False)
class Parsed(Sequence[str]):
    """A column that is already numbers. Its text is read only if something asks for it."""

    numbers: Array
    top: Sequence[str]  # The first cells as they are written.
    read_text: Callable[[], list[str]]

    @cached_property
    def text(self) -> list[str]:
        """The cells as they are written."""
        return self.read_text()

    def only(self, kept: Sequence[bool]) -> "Parsed":
        """Some of the rows."""
        top = list(compress(self.top, kept))
        return Parsed(self.numbers[np.array(kept)], top, lambda: list(compress(self.text, kept)))

    def __getitem__(self, rows: Any) -> Any:
        is_top = rows == slice(SAMPLE) and len(self.top) >= SAMPLE
        return self.top[rows] if is_top else self.text[rows]

    def __iter__(self) -> Iterator[str]:
        return iter(self.text)

    def __len__(self) -> int:
        return len(self.numbers)


def read_in_bulk(text: str, separator: str, sample: Sequence[Row]) -> list[Sequence[str]] | None:
    """The columns from the sample's first line on, or None if any line needs a closer look."""
    if any(len(cells) != len(sample[0][1]) for _, cells in sample):
        return None
    if "\r" in text:
        text = text.replace("\r\n", "\n")
    if "\r" in text or ('"' in text and re.search(f'[\n{re.escape(separator)}] +"', text)):
        return None
    types = _column_types(text, separator, sample)
    lines = text.split("\n")[sample[0][0] - 1 :]
    while not lines[-1]:
        lines.pop()
    load = partial(np.loadtxt, lines, delimiter=separator, quotechar='"', comments=None, ndmin=1)
    if set(types) == {str} or lines[-1].count('"') % 2:
        return None
    try:
        rows: Array = load(
            dtype=[(f"f{j}", "O" if kind is str else "f8") for j, kind in enumerate(types)]
        )
    except ValueError:
        return None
    columns = [np.ascontiguousarray(rows[f"f{j}"]) for j in range(len(types))]
    if len(rows) != len(lines) or not all(_is_exact(column) for column in columns):
        return None

    def text_of(j: int) -> list[str]:
        return list(load(dtype=object, usecols=j))

    return [
        column.tolist()
        if column.dtype == object
        else Parsed(_narrowed(column), top, partial(text_of, j))
        for j, (column, top) in enumerate(zip(columns, zip(*(cells for _, cells in sample))))
    ]


def _column_types(text: str, separator: str, sample: Sequence[Row]) -> list[type]:
    """Numbers where the sample has only plain ones; otherwise text."""
    types: list[type] = []
    for cells in zip(*(cells for _, cells in sample)):
        numbers = plain_numbers(cells) if all(cells) else None
        is_whole = numbers is not None and numbers.dtype.kind == "i"
        has_fractions = numbers is not None and (numbers % 1).any()
        types.append(int if is_whole else float if has_fractions else str)
    # A code with a leading zero, anywhere below, would pass for a whole number.
    starts = (f"{re.escape(before)}0[0-9]" for before in f'\n{separator}" ')
    if int in types and any(re.search(start, text) for start in starts):
        types = [str if kind is int else kind for kind in types]
    return types


def _narrowed(numbers: Array) -> Array:
    """Integers if all are whole. Asked for integers, NumPy before 2.3 would cut fractions off."""
    return numbers.astype(np.int64) if (numbers == np.rint(numbers)).all() else numbers


def _is_exact(column: Array) -> bool:
    return column.dtype != float or not (np.abs(column) >= EXACT_FLOATS).any()
