"""Several nodes of one tree with their rows end to end, so that one NumPy call serves them all."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from puretree.core.arrays import IN_CACHE, Floats, Ints, edges_of, portions, slices
from puretree.core.data.source import Source
from puretree.core.table import Table

MOST_CELLS = 2**18  # To work on at once, which bounds the memory that scoring takes.
LARGE_NODE = 2_048  # From so many rows, a node is not batched with smaller ones.


class Ballots(NamedTuple):
    """What each row adds to a tally."""

    y: Ints  # Its class, numbered among the classes that occur at its node.
    units: Ints | None  # Its weight as a whole number of units; None if every row has one.
    n_classes: int

    def take(self, which: Ints) -> "Ballots":
        """The ballots at the given positions."""
        units = None if self.units is None else self.units.take(which)
        return Ballots(self.y.take(which), units, self.n_classes)


class Batch(NamedTuple):
    """The rows of some nodes, one node after another.

    Weights are rounded to whole units, in about the 16th digit of their node's total. Whole units
    add up exactly. So no order of adding can change a score, and no subtraction can leave a
    crumb of a class behind.
    """

    source: Source
    codes: Ints  # Columns by rows.
    ballots: Ballots
    sizes: Ints  # For each node: how many rows it has,
    starts: Ints  # where they begin,
    n_classes: Ints  # how many classes occur among them,
    weight: Floats  # what they weigh,
    unit: Floats  # and what one unit weighs.

    @property
    def n_rows(self) -> int:
        """How many rows all the nodes have."""
        return len(self.ballots.y)

    def codes_of(self, columns: Ints) -> Ints:
        """The codes of some columns, given in order."""
        first, past = columns.item(0), columns.item(-1) + 1
        return self.codes[slice(first, past) if past - first == len(columns) else columns]


def batches(tables: Sequence[Table]) -> Iterator[tuple[list[int], Batch]]:
    """Join nodes that are alike in size and in classes. Each batch comes with their places."""
    kinds: dict[tuple[int, bool], list[int]] = {}
    sizes = [len(table.rows) for table in tables]
    for place in sorted(range(len(tables)), key=sizes.__getitem__):
        weights = tables[place].class_weights
        # A batch is scored with as many classes as its richest node: up to 4, 8, 16 and so on.
        richness = ((len(weights) - weights.count(0) - 1) // 4).bit_length()
        kinds.setdefault((richness, sizes[place] >= LARGE_NODE), []).append(place)
    most_rows = MOST_CELLS // max(len(tables[0].columns), 1)
    for places in kinds.values():
        for some in portions(map(sizes.__getitem__, places), most_rows):
            yield places[some], batch_of([tables[place] for place in places[some]])


def batch_of(tables: Sequence[Table]) -> Batch:
    """Join parts of one table, none of them empty."""
    source = tables[0].source
    sizes = np.array([len(table.rows) for table in tables])
    weight = np.array([table.weight for table in tables])
    rows = np.concatenate([table.rows for table in tables])
    y, n_classes = _classes_renumbered(tables, sizes)
    units, unit = None, np.ones(len(tables))
    if not source.is_plain:
        unit = np.spacing(2 * weight)
        weights = np.concatenate([table.weights for table in tables])
        units = np.maximum(np.rint(weights / unit.repeat(sizes)), 1).astype(np.int64)
    ballots = Ballots(y.astype(np.int16), units, max(n_classes.tolist()))
    starts = edges_of(sizes)[:-1]
    return Batch(source, _codes(source, rows), ballots, sizes, starts, n_classes, weight, unit)


def _codes(source: Source, rows: Ints) -> Ints:
    """The rows' codes as columns by rows, turned in pieces that fit the processor's cache."""
    codes = np.empty((len(source.columns), len(rows)), dtype=np.int32)
    for some in slices(len(rows), IN_CACHE // (len(codes) + 1)):
        codes[:, some] = source.codes.take(rows[some], axis=0).T
    return codes


def _classes_renumbered(tables: Sequence[Table], sizes: Ints) -> tuple[Ints, Ints]:
    """Each row's class among those that occur at its node, and how many occur at each node."""
    y, n_classes = np.concatenate([table.y for table in tables]), len(tables[0].classes)
    if all(all(table.class_weights) for table in tables):
        return y, np.array([n_classes] * len(tables))
    slots = y + np.arange(0, len(tables) * n_classes, n_classes).repeat(sizes)
    occurs = np.zeros((len(tables), n_classes), dtype=np.intp)
    occurs.ravel()[slots] = 1
    so_far = np.add.accumulate(occurs, axis=1)
    return (so_far - 1).take(slots), so_far[:, -1]
