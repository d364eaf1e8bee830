"""One column of a file, before any of its cells is read as a value."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, Self

import numpy as np
from attrs import frozen

from puretree.data.arrays import Array, Bools, Ints
from puretree.data.cells import Cells
from puretree.data.words import is_missing, narrow

WIDEST = 64  # Padding every cell to more bytes than this would waste memory.
_DIGITS_AS_ONES = bytes.maketrans(b"0123456789", b"1111111111")


@frozen(eq=False)
class Texts:
    """A column's cells as they are written.

    >>> sorted(Texts.of(["3.25", "7.50", "007", "NA"]).shapes)
    ['011', '1.11', 'NA']
    """

    cells: Array  # UTF-8, each padded with at least one NUL. If any is long, they are objects.

    @classmethod
    def of(cls, cells: Iterable[str]) -> Self:
        """The column with these cells."""
        encoded = [cell.encode() for cell in cells]
        width = max(map(len, encoded), default=0) + 1
        return cls(np.array(encoded, f"S{width}" if width <= WIDEST else object))

    def __getitem__(self, row: int) -> str:
        return bytes(self.cells[row]).decode()

    def tolist(self) -> list[str]:
        """The cells."""
        return list(map(bytes.decode, self.cells.tolist()))

    @cached_property
    def _coded(self) -> tuple[list[str], Ints]:
        """The distinct cells in the order that they appear, and which one each row holds."""
        distinct = np.unique(self.cells)
        places, firsts = distinct.searchsorted(self.cells), np.full(len(distinct), len(self.cells))
        np.minimum.at(firsts, places, np.arange(len(places)))
        order = firsts.argsort()
        return list(map(bytes.decode, distinct[order].tolist())), order.argsort().take(places)

    @cached_property
    def counts(self) -> Mapping[str, int]:
        """How often each cell occurs."""
        words, picks = self._coded
        return dict(zip(words, np.bincount(picks).tolist()))

    @cached_property
    def shapes(self) -> frozenset[str]:
        """The distinct cells, once every digit but a leading zero is written as 1.

        A million numbers have only a few shapes, so a rule can afford to judge all the rows.
        """
        written = b"" if self.cells.dtype == object else self.cells.tobytes()
        shaped = np.frombuffer(bytearray(written.translate(_DIGITS_AS_ONES)), np.uint8)
        if not (shaped == ord("1")).any():
            return frozenset(map(narrow, self.counts))
        zeros = np.frombuffer(written, np.uint8) == ord("0")
        before = shaped[:-1]
        zeros[1:] &= (before != ord("1")) & (before != ord(".")) & (before != ord(","))
        distinct = np.unique((shaped - zeros).view(self.cells.dtype))
        return frozenset(narrow(shape.decode()) for shape in distinct.tolist())

    @property
    def known(self) -> Mapping[str, int]:
        """The `counts` of the cells that would not be blank among numbers."""
        return {cell: n for cell, n in self.counts.items() if not is_missing(narrow(cell))}

    def equal(self, cell: str) -> Bools:
        """Which rows hold this cell."""
        return np.asarray(self.cells == cell.encode())

    def may_hold(self, text: str) -> bool:
        """False only if this is part of no cell."""
        return self.cells.dtype == object or text.encode() in self.cells.tobytes()

    def read(self, meaning: Callable[[str], Any]) -> Cells:
        """The meaning of every cell. It is worked out once for each distinct one."""
        words, picks = self._coded
        return Cells(list(map(meaning, words)), picks=picks)

    def respelt(self, spelling: Callable[[str], str]) -> Self:
        """The column with each distinct cell written anew."""
        words, picks = self._coded
        return type(self)(self.of(map(spelling, words)).cells[picks])
