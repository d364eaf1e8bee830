"""One column of a file, before any of its cells is read as a value."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, Self

import numpy as np
from attrs import frozen

from puretree.data.arrays import Array, Bools, Ints, numbered
from puretree.data.cells import Cells
from puretree.data.words import is_missing, narrow

WIDEST = 64  # Padding every cell to more bytes than this would waste memory.


@frozen(eq=False)
class Texts:
    """A column's cells as they are written.

    >>> sorted(Texts.of(["3.25", "7.50", "007", "NA"]).shapes)
    ['011', '1.11', 'NA']
    """

    cells: Array  # UTF-8, padded with NULs to the next multiple of 8; objects, if any is long.

    @classmethod
    def of(cls, cells: Iterable[str]) -> Self:
        """The column with these cells."""
        encoded = [cell.encode() for cell in cells]
        width = max(map(len, encoded), default=0) // 8 * 8 + 8
        return cls(np.array(encoded, f"S{width}" if width <= WIDEST else object))

    def __getitem__(self, row: int) -> str:
        return bytes(self.cells[row]).decode()

    def tolist(self) -> list[str]:
        """The cells."""
        return list(map(bytes.decode, self.cells.tolist()))

    @cached_property
    def _coded(self) -> tuple[list[str], Ints]:
        """The distinct cells in the order that they appear, and which one each row holds."""
        distinct, picks = numbered(self.cells)
        return list(map(bytes.decode, distinct.tolist())), picks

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
        data = np.frombuffer(b"" if self.cells.dtype == object else self.cells, np.uint8)
        if not (is_digit := (data >= ord("0")) & (data <= ord("9"))).any():
            return frozenset(map(narrow, self.counts))
        is_inside = np.roll(is_digit | (data == ord(".")) | (data == ord(",")), 1)
        as_one = is_digit & (is_inside | (data != ord("0")))
        distinct, _ = numbered((data + as_one * (ord("1") - data)).view(self.cells.dtype))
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
