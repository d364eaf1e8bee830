"""A file cut into rows of cells. The cells stay in one run of bytes until a column is wanted."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Self

import numpy as np
from attrs import frozen

from puretree.data.arrays import Array, Bools, Ints, slices
from puretree.io.texts import WIDEST, Texts

type Row = tuple[int, list[str]]  # A line number, and the cells there.

_END = "\n" + " " * WIDEST  # Room to take that many bytes from the start of any cell.


@frozen(eq=False)
class Grid:
    """Rows of any width.

    >>> grid = Grid.of_rows([(1, ["a", "b"]), (2, []), (3, ["c"])])
    >>> grid[2], [texts.tolist() for texts in grid.columns(np.array([0, 2]), width=2)]
    ((3, ['c']), [['a', 'c'], ['b', '']])
    """

    data: Array  # UTF-8, with one byte before each cell and one after the last.
    edges: Ints  # Where those bytes are.
    firsts: Ints  # For each row, which cell is its first.
    widths: Ints  # For each row, how many cells it has. An empty line has none.
    lines: Ints

    @classmethod
    def of_rows(cls, rows: Iterable[Row]) -> Self:
        """Rows whose cells hold no NUL."""
        joined, widths, lines = [""], [], []
        for line, cells in rows:
            joined.append("\0".join(cells))
            widths.append(len(cells))
            lines.append(line)
        data = np.frombuffer("\0".join([*joined, _END]).encode(), np.uint8)
        slots = np.maximum(np.array(widths, int), 1)
        edges, firsts = np.flatnonzero(data == 0), slots.cumsum() - slots
        return cls(data, edges, firsts, np.array(widths, int), np.array(lines, int))

    @classmethod
    def of_lines(cls, text: str, separator: str) -> Self:
        """Lines in which each separator, an ASCII mark but no space, ends a cell."""
        data = np.frombuffer(f"\n{text}{_END}".encode(), np.uint8)
        is_edge = data == ord(separator)
        for part in slices(len(data), 2**20):  # A second whole array of marks would cost memory.
            is_edge[part] |= data[part] == ord("\n")
        edges = np.flatnonzero(is_edge)
        breaks = np.flatnonzero(data[edges] == ord("\n"))
        widths = np.diff(breaks) * (np.diff(edges[breaks]) > 1)
        return cls(data, edges, breaks[:-1], widths, np.arange(1, len(breaks)))

    def __getitem__(self, row: int) -> Row:
        edges = self.edges[self.firsts[row] :][: self.widths[row] + 1].tolist()
        cells = [self.data[a + 1 : b].tobytes().decode() for a, b in pairwise(edges)]
        return int(self.lines[row]), cells

    def rows_from(self, line: int) -> Iterator[Row]:
        """The rows from this line on."""
        return map(self.__getitem__, range(self.lines.searchsorted(line), len(self.lines)))

    def opens_with_text(self) -> Bools:
        """Which rows are surely not empty, since their first cell opens with visible ASCII."""
        start, end = self.edges[self.firsts] + 1, self.edges[self.firsts + 1]
        return (start < end) & (self.data[start] > ord(" ")) & (self.data[start] < 128)

    def columns(self, rows: Ints, width: int) -> Iterator[Texts]:
        """The first columns of some rows. A row that is too short has empty cells there."""
        firsts, widths = self.firsts[rows], self.widths[rows]
        ends = self.edges[firsts]
        for j in range(width):
            starts, ends = ends + 1, self.edges.take(firsts + j + 1, mode="clip")
            yield self._texts(starts, (ends - starts) * (j < widths))

    def _texts(self, starts: Ints, sizes: Ints) -> Texts:
        if (width := int(sizes.max(initial=0)) // 8 * 8 + 8) > WIDEST:
            cells = (self.data[start : start + n].tobytes() for start, n in zip(starts, sizes))
            return Texts(np.fromiter(cells, object))
        # Take as many bytes for every cell, and then clear those that lie beyond its end.
        taken = np.ndarray(len(self.data) - width + 1, f"S{width}", self.data, strides=1)[starts]
        taken.view(np.uint8)[:] *= np.tri(width, k=-1, dtype=np.uint8).take(sizes, axis=0).ravel()
        return Texts(taken)
