"""Prediction for many rows, which go down the tree together, a level at a time."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from puretree.data.arrays import Array, Floats, Ints, slices
from puretree.data.unlabelled import Unlabelled
from puretree.fast.layout import Layout, comparable
from puretree.textbook.tree import Tree

ROWS_AT_ONCE = 2**13  # Few enough to stay in the processor's cache.
PIECES_AT_ONCE = 2**22  # Blanks can break each row into a piece for every leaf.
LEVELS_AT_ONCE = 4


class Arrivals(NamedTuple):
    """Which rows reach which leaves, and what share of each row does."""

    rows: Ints
    leaves: Ints  # By their number.
    shares: Floats


def answers_of_many(tree: Tree, layout: Layout, given: Unlabelled) -> tuple[Floats, Ints]:
    """An answer for each node and for each row that was shared out; and which is each row's."""
    answers = layout.answers
    lines, picks = [answers], np.empty(len(given), dtype=np.intp)
    for rows, leaves, shares in arrivals(tree, layout, given):
        picks[rows] = leaves
        if shares.min() < 1:
            pieces = np.bincount(rows - rows.min())[rows - rows.min()] > 1
            shared, owners = np.unique(rows[pieces], return_inverse=True)
            picks[shared] = sum(map(len, lines)) + np.arange(len(shared))
            leaves, shares = leaves[pieces], shares[pieces]
            lines.append(np.transpose([np.bincount(owners, p[leaves] * shares) for p in answers.T]))
    return np.concatenate(lines), picks


def arrivals(tree: Tree, layout: Layout, given: Unlabelled) -> Iterator[Arrivals]:
    """Send the rows down, some at a time."""
    cells = comparable(tree, layout, given)
    blanks = bool(layout.sums or np.isnan(cells.min(initial=0)))
    step = ROWS_AT_ONCE
    if blanks:
        step = min(step, max(16, PIECES_AT_ONCE // len(layout.is_leaf)))
    for some in slices(len(given), step):
        rows, leaves, shares = _send(layout, np.ascontiguousarray(cells[:, some]), blanks)
        yield Arrivals(rows + some.start, leaves, shares)


def _send(layout: Layout, cells: Floats, blanks: bool) -> Arrivals:
    n_rows = cells.shape[1]
    categorical = bool(np.isnan(layout.threshold.min()))
    rows: Array = np.arange(n_rows)
    nodes: Array = np.zeros(n_rows, dtype=np.intp)
    shares: Array = np.ones(n_rows)
    done, starts = [], layout.column * n_rows
    while len(rows):
        for _ in range(LEVELS_AT_ONCE):
            values = cells.take(starts.take(nodes) + rows)
            for node in layout.sums.keys() & set(nodes.tolist()) if layout.sums else ():
                test, lines = layout.sums[node]
                values[nodes == node] = test.measure(*cells[np.ix_(lines, rows[nodes == node])])
            thresholds = layout.threshold.take(nodes)
            answers: Any = values > thresholds
            if categorical:
                places = np.fmax(values, 0)
                answers = np.where(np.isnan(thresholds), places, answers).astype(np.intp)
            following = layout.next.take(layout.exits.take(nodes) + answers)
            if blanks and (stuck := np.isnan(values) & ~layout.is_leaf[nodes]).any():
                spread = _spread(layout, rows[stuck], nodes[stuck], shares[stuck])
                moved = rows[~stuck], following[~stuck], shares[~stuck]
                rows, following, shares = map(np.concatenate, zip(moved, spread))
            nodes = following
        arrived = layout.is_leaf.take(nodes)
        here, going = arrived.nonzero()[0], (~arrived).nonzero()[0]
        done.append((rows.take(here), nodes.take(here), shares.take(here)))
        rows, nodes, shares = rows.take(going), nodes.take(going), shares.take(going)
    return Arrivals(*map(np.concatenate, zip(*done)))


def _spread(layout: Layout, rows: Ints, nodes: Ints, shares: Floats) -> tuple[Ints, Ints, Floats]:
    """Break each row into a piece for every child that has weight."""
    starts = layout.first_child[nodes]
    counts = layout.first_child[nodes + 1] - starts
    ends = counts.cumsum()
    children = layout.children[np.arange(ends[-1]) + (starts - ends + counts).repeat(counts)]
    return rows.repeat(counts), children, shares.repeat(counts) * layout.share[children]
