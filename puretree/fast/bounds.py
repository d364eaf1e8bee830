"""Bounds that rule out whole lines before their cuts are looked at one by one.

Each gives, for every line, a mass that one of its cuts does remove, and one that none passes.
"""

from math import isqrt

import numpy as np

from puretree.data.arrays import Bools, Floats, Ints
from puretree.fast.batch import ClassBatch, Lines
from puretree.fast.estimates import Criterion


def bounds(
    batch: ClassBatch, criterion: Criterion, lines: Lines, is_cut: Bools
) -> tuple[Floats, Floats]:
    """Whichever bound costs less for these nodes."""
    if batch.n_classes == 2 and lines.shares is None:
        counts = np.array([np.count_nonzero(batch.y == k, axis=1) for k in (0, 1)])
        if counts.all() and counts.min(axis=0).sum() < batch.y.size / 16:
            return beside_rare_rows(batch, criterion, lines, is_cut, counts)
    return by_blocks(batch, criterion, lines, is_cut)


def beside_rare_rows(
    batch: ClassBatch, criterion: Criterion, lines: Lines, is_cut: Bools, counts: Ints
) -> tuple[Floats, Floats]:
    """Of two classes, the best cut is beside a row of the rarer (Fayyad and Irani, 1992)."""
    rare = counts.argmin(axis=0).astype(lines.y.dtype)
    places = (lines.y == rare[lines.nodes, None]).ravel().nonzero()[0]
    wholes = np.sort(counts, axis=0)[:, lines.nodes].astype(np.intp if batch.is_whole else float)
    own = places // batch.width  # Each rare row's line.
    starts, before_and_after = own.searchsorted(np.arange(len(is_cut))), np.arange(2)[:, None]
    whole = wholes[:, None, own]
    n_rare = np.arange(len(places)) - starts[own] + before_and_after
    n_rows = places - (own + 1) * batch.width + whole.sum(axis=0) + before_and_after
    below = np.stack((n_rare, n_rows - n_rare))
    removed = criterion.mass(wholes)[own] - criterion.mass(below) - criterion.mass(whole - below)
    reached = removed * is_cut.take(places + before_and_after - 1)
    return tuple(np.maximum.reduceat(each.max(axis=0), starts) for each in (reached, removed))


def by_blocks(
    batch: ClassBatch, criterion: Criterion, lines: Lines, is_cut: Bools
) -> tuple[Floats, Floats]:
    """Leaving a block of rows out of both sides can only lower their masses."""
    (n_lines, width), n_classes = lines.y.shape, batch.n_classes
    size = isqrt(width * n_classes) // 3 + 1
    starts = np.arange(0, width, size)
    if n_classes == 2:
        each = [
            lines.y == k if lines.shares is None else (lines.y == k) * lines.shares for k in (0, 1)
        ]
        number = np.int32 if lines.shares is None else float
        blocks = np.array([np.add.reduceat(own, starts, axis=1, dtype=number) for own in each])
    else:
        cells = np.arange(n_lines)[:, None] * len(starts) + np.arange(width) // size
        blocks = batch.sums(cells, lines.y, lines.shares, n_lines * len(starts))
        blocks = blocks.reshape(n_classes, n_lines, len(starts))
    up_to = blocks.cumsum(axis=2, dtype=np.intp if batch.is_whole else float)
    below, above = criterion.mass(up_to), criterion.mass(up_to[:, :, -1:] - up_to)
    hoped = below[:, -1:] - above
    at_ends = (hoped - below)[:, : width // size] * is_cut[:, size - 1 :: size]
    hoped[:, 1:] -= below[:, :-1]
    return at_ends.max(axis=1, initial=0), hoped.max(axis=1)
