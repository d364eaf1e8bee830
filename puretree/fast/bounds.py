"""Bounds that rule out whole columns before their cuts are looked at one by one.

Each gives a mass that some cut does remove, and for each column one that none of its cuts passes.
"""

from math import isqrt

import numpy as np

from puretree.data.arrays import Bools, Floats
from puretree.fast.estimates import Criterion
from puretree.fast.node import Node
from puretree.fast.sweep import Sorted


def bounds(node: Node, criterion: Criterion, rows: Sorted, is_cut: Bools) -> tuple[float, Floats]:
    """Whichever bound costs less at this node."""
    if len(node.classes) == 2 and rows.shares is None:
        rare = min(node.classes, key=node.table.class_weights.__getitem__)
        if node.table.class_weights[rare] < len(node.y) / 16:
            return beside_rare_rows(node, criterion, rows.y == rare, is_cut)
    return by_blocks(node, criterion, rows, is_cut)


def beside_rare_rows(
    node: Node, criterion: Criterion, is_rare: Bools, is_cut: Bools
) -> tuple[float, Floats]:
    """Of two classes, the best cut is beside a row of the rarer (Fayyad and Irani, 1992)."""
    n_columns, n_rows = is_rare.shape
    places = is_rare.ravel().nonzero()[0].reshape(n_columns, -1) % n_rows
    n_rare, before_and_after = places.shape[1], np.arange(2)[:, None, None]
    n_below = places + before_and_after
    sides = np.empty((2, 2, *n_below.shape), dtype=node.number)  # Classes by sides by cuts.
    sides[0, 0] = np.arange(n_rare) + before_and_after
    sides[1, 0] = n_below - sides[0, 0]
    whole = np.array([n_rare, n_rows - n_rare], dtype=node.number)
    sides[:, 1] = whole[:, None, None, None] - sides[:, 0]
    masses = criterion.mass(sides)
    removed = criterion.mass(whole) - masses[0] - masses[1]
    is_real = is_cut[np.arange(n_columns)[:, None], n_below - 1]
    return (removed * is_real).max(), removed.max(axis=(0, 2))


def by_blocks(
    node: Node, criterion: Criterion, rows: Sorted, is_cut: Bools
) -> tuple[float, Floats]:
    """Leaving a block of rows out of both sides can only lower their masses."""
    n_columns, n_rows = rows.y.shape
    n_classes = node.classes[-1] + 1
    size = isqrt(n_rows * len(node.classes)) // 3 + 1
    n_blocks = -(-n_rows // size)
    if len(node.classes) == 2 and rows.shares is None:
        starts = np.arange(0, n_rows, size)
        first = np.add.reduceat(rows.y == node.classes[0], starts, axis=1, dtype=np.int32)
        blocks = np.stack((first, np.minimum(n_rows - starts, size) - first))
    else:
        cells = rows.y * (n_columns * n_blocks) + np.arange(n_rows) // size
        cells += np.arange(0, n_columns * n_blocks, n_blocks)[:, None]
        shares = None if rows.shares is None else rows.shares.ravel()
        blocks = np.bincount(cells.ravel(), shares, n_classes * n_columns * n_blocks)
        blocks = blocks.reshape(n_classes, n_columns, n_blocks)[node.classes]
    up_to = blocks.cumsum(axis=2, dtype=node.number)
    below, above = criterion.mass(up_to), criterion.mass(up_to[:, :, -1:] - up_to)
    hoped = below[:, -1:] - above
    at_ends = (hoped - below)[:, : n_rows // size][is_cut[:, size - 1 :: size]]
    hoped[:, 1:] -= below[:, :-1]
    return at_ends.max(initial=-np.inf), hoped.max(axis=1)
