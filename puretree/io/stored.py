"""Two compact forms for a long column of a file. Each still reads as a sequence of texts."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
from attrs import frozen

from puretree.data.cells import Cells
from puretree.support.arrays import Floats, Ints

SAMPLE = 150  # Cells from the top of a column that are enough to judge it by.


@frozen(eq=False)
class Coded(Sequence[str]):
    """A column as its distinct cells, in the order that they first appear, and each row's pick."""

    words: Sequence[str]
    picks: Ints

    def __getitem__(self, rows: Any) -> Any:
        picked = self.picks[rows].tolist()
        return (
            [self.words[pick] for pick in picked] if isinstance(rows, slice) else self.words[picked]
        )

    def __iter__(self) -> Iterator[str]:
        return map(self.words.__getitem__, self.picks.tolist())

    def __len__(self) -> int:
        return len(self.picks)


@frozen(eq=False)
class Parsed(Sequence[str]):
    """A column that is already numbers. Its text is read only if something asks for it."""

    numbers: Floats
    top: Sequence[str]  # The first cells as they are written.
    read_text: Callable[[], list[str]]

    @cached_property
    def text(self) -> list[str]:
        """The cells as they are written."""
        return self.read_text()

    def __getitem__(self, rows: Any) -> Any:
        is_top = rows == slice(SAMPLE) and len(self.top) >= SAMPLE
        return self.top[rows] if is_top else self.text[rows]

    def __iter__(self) -> Iterator[str]:
        return iter(self.text)

    def __len__(self) -> int:
        return len(self.numbers)


def words_of(cells: Sequence[str]) -> Sequence[str]:
    """Every cell that a column holds, at least once."""
    return cells.words if isinstance(cells, Coded) else cells


def counts_of(cells: Sequence[str]) -> Mapping[str, int]:
    """How often a column holds each cell."""
    if isinstance(cells, Coded):
        return dict(zip(cells.words, np.bincount(cells.picks).tolist()))
    return Counter(cells)


def read_as(cells: Sequence[str], values: Any) -> Cells:
    """A column's cells, given a value for each of `words_of` it."""
    return Cells(values, picks=cells.picks if isinstance(cells, Coded) else None)


def translated(cells: Sequence[str], meanings: Mapping[str, Any]) -> Cells:
    """A column's cells as their meanings. A cell that has none is blank."""
    return read_as(cells, list(map(meanings.get, words_of(cells))))


def is_filled(cells: Sequence[str], row: int) -> bool:
    """Whether a cell holds more than spaces. A parsed number does, so its text is not read."""
    return (isinstance(cells, Parsed) and not np.isnan(cells.numbers[row])) or bool(
        cells[row].strip()
    )


def only(cells: Sequence[str], kept: Sequence[bool]) -> Sequence[str]:
    """Some of a column's rows."""
    if isinstance(cells, Parsed):
        top = list(compress(cells.top, kept))
        return Parsed(cells.numbers[np.array(kept)], top, lambda: list(compress(cells.text, kept)))
    return list(compress(cells, kept))
