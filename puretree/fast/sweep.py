"""Sort a node's rows by each of some columns, and estimate what each cut between rows removes."""

from typing import NamedTuple

import numpy as np

from puretree.data.arrays import Array, Floats, Ints, slices
from puretree.data.columns import BLANK
from puretree.fast.estimates import MOST_PAIRED, Criterion, paired_masses
from puretree.fast.node import Node, NumberNode

IN_CACHE = 2**13  # So many cells' masses are worked out within the processor's cache.
MOST_SIDE_BY_SIDE = 3_000  # Class weights, for more than two classes.


class Sorted(NamedTuple):
    """Arrays of columns by rows, with each column's rows in its own order."""

    codes: Ints
    y: Array  # Each row's class, or its standardised number.
    shares: Floats | None  # None if the rows are counted. A blank row's is 0.

    def only(self, columns: Array) -> Sorted:
        """The same for fewer columns."""
        shares = None if self.shares is None else self.shares[columns]
        return Sorted(self.codes[columns], self.y[columns], shares)


def in_order(node: Node, codes: Ints) -> Sorted:
    """A code sorts fastest packed in one number with its row's class, or else its row's place."""
    y = node.z if isinstance(node, NumberNode) else node.y
    by_class = node.shares is None and y is node.y
    bits = (node.classes[-1] if by_class else len(y)).bit_length()
    keys = (codes if len(node.table.source) << bits < 2**31 else codes.astype(np.int64)) << bits
    keys |= node.y if by_class else np.arange(len(y), dtype=keys.dtype)
    keys.sort()
    tags = keys & (1 << bits) - 1
    keys >>= bits
    if node.shares is None:
        return Sorted(keys, tags if by_class else y.take(tags), None)
    shares = node.shares.take(tags)
    if node.has_blanks:
        shares[keys == BLANK] = 0
    return Sorted(keys, y.take(tags), shares)


def mass_removed(node: Node, criterion: Criterion, rows: Sorted) -> Floats:
    """Columns by rows: the mass that a cut after each row would remove."""
    if isinstance(node, NumberNode):
        return _squares_removed(criterion, rows)
    n_classes = len(node.classes)
    if n_classes == 2 and rows.shares is None and len(node.y) < MOST_PAIRED:
        masses, steps = paired_masses(criterion), np.ones(node.classes[1] + 1, dtype=np.intp)
        steps[-1] = MOST_PAIRED
        places = np.add.accumulate(steps.take(rows.y), axis=1)
        whole = places.item(-1)
        both: Floats = masses[places] + masses[whole - places]
        return masses.item(whole) - both
    if n_classes > 2 and n_classes * rows.y.size > MOST_SIDE_BY_SIDE:
        below, above = _masses_by_changes(node, criterion, rows)
    else:
        below, above = _masses_side_by_side(node, criterion, rows)
    above += below
    return np.subtract(below[:, -1:], above, out=above)


def _masses_side_by_side(node: Node, criterion: Criterion, rows: Sorted) -> tuple[Floats, Floats]:
    """The masses up to each row and after it, from a running total for each class."""
    is_class = rows.y == np.array(node.classes, dtype=rows.y.dtype)[:, None, None]
    each = is_class if rows.shares is None else is_class * rows.shares
    up_to = each.astype(node.number, copy=False)
    np.add.accumulate(up_to, axis=2, out=up_to)
    masses = np.empty((2, *rows.y.shape))
    for some in slices(rows.y.shape[1], IN_CACHE // len(rows.y)):
        below = up_to[:, :, some]
        sides = np.concatenate((below, up_to[:, :, -1:] - below), axis=1)
        masses[:, :, some] = criterion.mass(sides).reshape(2, len(rows.y), -1)
    return masses[0], masses[1]


def _squares_removed(criterion: Criterion, rows: Sorted) -> Floats:
    """For a numeric target."""
    if rows.shares is None:  # The target adds up to 0, so the two sides' sums mirror each other.
        n_rows = rows.y.shape[1]
        n_below = np.arange(1.0, n_rows + 1)
        removed: Floats = np.square(np.add.accumulate(rows.y, axis=1))
        removed *= n_rows / (n_below * np.maximum(n_rows - n_below, 1))
        return removed
    # Each side is added up from its own end, so that a very light one keeps its digits.
    each = np.stack((rows.shares, rows.shares * rows.y))
    below = criterion.mass(each.cumsum(axis=2))
    removed = below[:, -1:] - below
    removed[:, :-1] -= criterion.mass(each[:, :, :0:-1].cumsum(axis=2))[:, ::-1]
    return removed


def _masses_by_changes(node: Node, criterion: Criterion, rows: Sorted) -> tuple[Floats, Floats]:
    """The masses up to each row and after it, at the same cost for any number of classes.

    A row that joins a side changes only its own class's term, so those changes are added up.
    """
    n_columns, n_rows = rows.y.shape
    by_class = rows.y.astype(np.int16).argsort(kind="stable")
    by_class += np.arange(0, rows.y.size, n_rows)[:, None]
    counts = np.bincount(node.y)
    ends = counts.cumsum().repeat(counts)
    starts = ends - counts.repeat(counts)
    if rows.shares is None:
        running = np.arange(n_rows + 1, dtype=node.number)[None]
        size = running[:, 1:]
    else:
        # Rounded up to whole units, shares add up exactly, and a difference leaves no crumb.
        shares = np.ceil(rows.shares * 2.0**51) / 2.0**51
        running = np.zeros((n_columns, n_rows + 1))
        np.cumsum(shares.take(by_class), axis=1, out=running[:, 1:])
        size = shares.cumsum(axis=1)
    before, after = running[:, :-1], running[:, 1:]
    first, last, term = running.take(starts, axis=1), running.take(ends, axis=1), criterion.term
    joining, leaving = np.empty(rows.y.shape), np.zeros(rows.y.size + 1)
    joining.ravel()[by_class] = term(after - first) - term(before - first)
    leaving[by_class] = term(last - before) - term(last - after)
    leaving[::n_rows] = 0  # Moved back by one, the first row of each column stands for no rows.
    terms_after = leaving[1:].reshape(rows.y.shape)[:, ::-1].cumsum(axis=1)[:, ::-1]
    combine = criterion.combine
    return combine(size, joining.cumsum(axis=1)), combine(size[:, -1:] - size, terms_after)
