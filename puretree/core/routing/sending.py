"""Sending rows down a router, a level at a time."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from puretree.core.arrays import Array, Floats, Ints, ranges, slices
from puretree.core.routing.router import Router
from puretree.core.ties import first_best

ROWS_AT_ONCE = 2**13  # Few enough to stay in the processor's cache.
PIECES_AT_ONCE = 2**22  # Blanks can break each row into a piece for every leaf.
LEVELS_AT_ONCE = 4


class Arrivals(NamedTuple):
    """Which rows reach which leaves, and what share of each does; None if all arrive whole."""

    rows: Ints
    leaves: Ints
    shares: Floats | None

    def labels(self, router: Router) -> Ints:
        """The position of each row's likeliest class."""
        if self.shares is not None:
            return first_best(self.probabilities(router))
        labels = np.empty_like(self.rows)
        labels[self.rows] = router.labels[self.leaves]
        return labels

    def probabilities(self, router: Router) -> Floats:
        """Rows by classes."""
        answers = router.probabilities[self.leaves]
        if self.shares is not None:
            answers *= self.shares[:, None]
        return np.stack([np.bincount(self.rows, answer) for answer in answers.T], axis=1)


def arrivals(router: Router, cells: Floats) -> Iterator[tuple[slice, Arrivals]]:
    """Send the rows down in batches. Each batch numbers its rows from 0."""
    blanks = bool(np.isnan(cells.min(initial=0)))
    step = ROWS_AT_ONCE
    if blanks:
        step = min(step, max(16, PIECES_AT_ONCE // len(router.is_leaf)))
    for where in slices(cells.shape[1], step):
        yield where, _send(router, np.ascontiguousarray(cells[:, where]), blanks)


def _send(router: Router, cells: Floats, blanks: bool) -> Arrivals:
    n_rows = cells.shape[1]
    categorical = bool(np.isnan(router.threshold.min()))
    rows: Array = np.arange(n_rows)
    nodes: Array = np.zeros(n_rows, dtype=np.intp)
    parts: Array = np.ones(n_rows)
    done = []
    while len(rows):
        for _ in range(LEVELS_AT_ONCE):
            values = cells.take(router.column.take(nodes) * n_rows + rows)
            thresholds = router.threshold.take(nodes)
            answers: Any = values > thresholds
            if categorical:
                places = np.fmax(values, 0)
                answers = np.where(np.isnan(thresholds), places, answers).astype(np.intp)
            following = router.next.take(router.exits.take(nodes) + answers)
            if blanks and (stuck := np.isnan(values) & ~router.is_leaf[nodes]).any():
                spread = _spread(router, rows[stuck], nodes[stuck], parts[stuck])
                moved = rows[~stuck], following[~stuck], parts[~stuck]
                rows, following, parts = map(np.concatenate, zip(moved, spread))
            nodes = following
        arrived = router.is_leaf.take(nodes)
        here, going = arrived.nonzero()[0], (~arrived).nonzero()[0]
        done.append((rows.take(here), nodes.take(here), parts.take(here)))
        rows, nodes, parts = rows.take(going), nodes.take(going), parts.take(going)
    rows, nodes, parts = map(np.concatenate, zip(*done))
    return Arrivals(rows, nodes, parts if blanks else None)


def _spread(router: Router, rows: Ints, nodes: Ints, parts: Floats) -> tuple[Ints, Ints, Floats]:
    """Break each row into a piece for every child that has weight."""
    counts = router.n_children[nodes]
    children = router.children[ranges(router.first_child[nodes], counts)]
    pieces = parts.repeat(counts) * router.share[children]
    return rows.repeat(counts)[pieces > 0], children[pieces > 0], pieces[pieces > 0]
