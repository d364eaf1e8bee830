"""Sort nodes' rows by each of some columns, and estimate what each cut between rows removes."""

import numpy as np

from puretree.data.arrays import Array, Floats, Ints, slices
from puretree.data.columns import BLANK
from puretree.fast.batch import Batch, ClassBatch, Lines
from puretree.fast.estimates import MOST_PAIRED, Criterion, paired_masses

IN_CACHE = 2**13  # So many cells' masses are worked out within the processor's cache.
MOST_SIDE_BY_SIDE = 3  # Classes.


def in_order(batch: Batch, positions: Ints, codes: Ints) -> Lines:
    """A code sorts fastest packed in one number with its row's class, or else its row's place."""
    by_class = batch.n_classes and batch.shares is None
    tags = batch.y[:, None] if by_class else np.arange(batch.width, dtype=np.int32)
    bits = (batch.n_classes if by_class else batch.width).bit_length()
    number = np.int32 if len(batch.source) << bits < 2**31 else np.int64
    keys: Array = np.left_shift(codes, bits, dtype=number, order="C")
    keys |= tags
    keys = keys.reshape(-1, batch.width)
    keys.sort()
    tags = keys & (1 << bits) - 1
    keys >>= bits
    nodes, columns = np.divmod(np.arange(len(keys)), len(positions))
    if by_class:
        return Lines(nodes, positions[columns], keys, tags, None)
    tags = tags + (nodes * batch.width)[:, None]
    shares = None if batch.shares is None else batch.shares.take(tags)
    if shares is not None and batch.source.has_blank_numbers:
        shares *= keys != BLANK
    return Lines(nodes, positions[columns], keys, batch.y.take(tags), shares)


def classes_removed(batch: ClassBatch, criterion: Criterion, lines: Lines) -> Floats:
    """Lines by rows: the mass that a cut after each row would remove."""
    if batch.n_classes == 2 and lines.shares is None and batch.width < MOST_PAIRED:
        masses, steps = paired_masses(criterion), np.array([1, MOST_PAIRED, 0])
        places = np.add.accumulate(steps.take(lines.y), axis=1)
        whole = places[:, -1:]
        removed: Floats = masses[whole] - masses.take(places) - masses.take(whole - places)
        return removed
    if batch.n_classes > MOST_SIDE_BY_SIDE:
        below, above = _masses_by_changes(batch, criterion, lines)
    else:
        below, above = _masses_side_by_side(batch, criterion, lines)
    above += below
    return np.subtract(below[:, -1:], above, out=above)


def _masses_side_by_side(
    batch: ClassBatch, criterion: Criterion, lines: Lines
) -> tuple[Floats, Floats]:
    """The masses up to each row and after it, from a running total for each class."""
    classes = np.arange(batch.n_classes, dtype=lines.y.dtype)[:, None, None]
    below, above = np.empty((2, *lines.y.shape))
    for some in slices(len(lines.y), IN_CACHE // batch.width):
        each = lines.y[some] == classes
        if lines.shares is not None:
            each = each * lines.shares[some]
        up_to = each.astype(np.intp if batch.is_whole else float, copy=False)
        np.add.accumulate(up_to, axis=2, out=up_to)
        below[some], above[some] = criterion.mass(up_to), criterion.mass(up_to[..., -1:] - up_to)
    return below, above


def _masses_by_changes(
    batch: ClassBatch, criterion: Criterion, lines: Lines
) -> tuple[Floats, Floats]:
    """The masses up to each row and after it, at the same cost for any number of classes.

    A row that joins a side changes only its own class's term, so those changes are added up.
    """
    n_lines, width = lines.y.shape
    by_class = lines.y.astype(np.int16).argsort(kind="stable")
    by_class += np.arange(0, lines.y.size, width)[:, None]
    # In that order, where each row's class starts and ends. All of a node's lines agree on it.
    nodes, labels = np.arange(len(batch.y))[:, None], np.sort(batch.y)
    runs = labels + nodes * (batch.n_classes + 1)
    counts = np.bincount(runs.ravel())
    ends = counts.cumsum()[runs] - nodes * width
    starts = ends - counts[runs]
    if lines.shares is None:  # Then they agree on the changes too, so those are found by node.
        counted = np.arange(width + 1, dtype=np.intp if batch.is_whole else float)
        running, line_of = np.minimum(counted, batch.sizes), lines.nodes
        size = batch.n_up_to.astype(counted.dtype)[lines.nodes]
    else:
        # Rounded up to whole units, shares add up exactly, and a difference leaves no crumb.
        shares = np.ceil(lines.shares * 2.0**51) / 2.0**51
        running, line_of = np.zeros((n_lines, width + 1)), np.arange(n_lines)
        np.cumsum(shares.take(by_class), axis=1, out=running[:, 1:])
        starts, ends, size = starts[lines.nodes], ends[lines.nodes], shares.cumsum(axis=1)
    before, after, term = running[:, :-1], running[:, 1:], criterion.term
    first, last = (np.take_along_axis(running, places, axis=1) for places in (starts, ends))
    joining, leaving = np.empty(lines.y.shape), np.zeros(lines.y.size + 1)
    joining.ravel()[by_class] = (term(after - first) - term(before - first))[line_of]
    leaving[by_class] = (term(last - before) - term(last - after))[line_of]
    leaving[::width] = 0  # Moved back by one, the first row of each line stands for no rows.
    terms_after = leaving[1:].reshape(lines.y.shape)[:, ::-1].cumsum(axis=1)[:, ::-1]
    combine = criterion.combine
    return combine(size, joining.cumsum(axis=1)), combine(size[:, -1:] - size, terms_after)


def squares_removed(batch: Batch, criterion: Criterion, lines: Lines) -> Floats:
    """`classes_removed`, for squared error."""
    if lines.shares is None:  # The target adds up to 0, so the two sides' sums mirror each other.
        n_rows = batch.sizes
        factors = n_rows / np.maximum(batch.n_up_to * (n_rows - batch.n_up_to), 1)
        removed: Floats = np.square(np.add.accumulate(lines.y, axis=1))
        removed *= factors[lines.nodes]
        return removed
    # Each side is added up from its own end, so that a very light one keeps its digits.
    each = np.stack((lines.shares, lines.shares * lines.y))
    below = criterion.mass(each.cumsum(axis=2))
    removed = below[:, -1:] - below
    removed[:, :-1] -= criterion.mass(each[:, :, :0:-1].cumsum(axis=2))[:, ::-1]
    return removed
