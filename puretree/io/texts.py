"""One column of a file, before any of its cells is read as a value."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np
from attrs import frozen

from puretree.data.arrays import Ints
from puretree.data.cells import Cells
from puretree.data.words import narrow

_DIGITS_AS_ONES = bytes.maketrans(b"0123456789", b"1111111111")


def pack(cells: Iterable[str]) -> str:
    """Cells as one string, with a NUL before each. That takes an eighth of a list's memory."""
    return "\0".join(("", *cells))


@frozen(eq=False)
class Texts:
    """A column's cells as they are written.

    >>> sorted(Texts(pack(["3.25", "7.50", "007", "NA"])).shapes)
    ['011', '1.11', 'NA']
    """

    packed: str

    def tolist(self) -> list[str]:
        """The cells."""
        cells = self.packed.split("\0")
        del cells[0]
        return cells

    def first(self) -> str:
        """The first cell, or an empty one if there is none."""
        return f"{self.packed}\0".split("\0", 2)[1]

    def last(self, n: int) -> list[str]:
        """The last few cells."""
        return self.packed.rsplit("\0", n)[1:]

    def has_text(self, text: str) -> bool:
        """Whether this is part of any cell."""
        return text in self.packed

    def holds(self, cell: str) -> bool:
        """Whether any row has this cell."""
        return f"\0{cell}\0" in self.packed + "\0"

    @cached_property
    def _coded(self) -> tuple[list[str], Ints]:
        """The distinct cells in the order that they appear, and which one each row holds."""
        numbers: dict[str, int] = defaultdict(count().__next__)
        picks = np.fromiter(map(numbers.__getitem__, self.tolist()), np.int32)
        return list(numbers), picks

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
        written = self.packed.encode()
        shaped = np.frombuffer(bytearray(written.translate(_DIGITS_AS_ONES)), np.uint8)
        if shaped.tobytes() == written:
            return frozenset(map(narrow, self.counts))
        before = shaped[:-1]
        opens = (before != ord("1")) & (before != ord(".")) & (before != ord(","))
        shaped[1:] -= opens & (np.frombuffer(written, np.uint8)[1:] == ord("0"))
        return frozenset(narrow(shape.decode()) for shape in set(shaped[1:].tobytes().split(b"\0")))

    def read(self, meaning: Callable[[str], Any]) -> Cells:
        """The meaning of every cell. It is worked out once for each distinct one."""
        words, picks = self._coded
        return Cells(list(map(meaning, words)), picks=picks)
