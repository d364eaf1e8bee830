"""Sending many rows down a tree at once, a level at a time.

Nodes are numbered in `walk`'s order, so a subtree is a range of numbers.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from attrs import frozen

from puretree.core.arrays import Array, Bools, Floats, Ints, read_only
from puretree.core.columns import Column, kind_of_cells, numbers_of
from puretree.core.errors import PureTreeError, unknown
from puretree.core.impurity import shares
from puretree.core.inputs import Cells, check_lengths, columns_of, named_cells
from puretree.core.numbering import numbered
from puretree.core.questions import Threshold
from puretree.core.table import Table
from puretree.core.ties import first_best
from puretree.core.tree import Branch, Node, Tree
from puretree.core.values import EXACT_FLOATS, Number, as_number

ROWS_AT_ONCE = 2**13  # Few enough to stay in the processor's cache.
PIECES_AT_ONCE = 2**22  # Blanks can break each row into a piece for every leaf.
LEVELS_AT_ONCE = 4


@frozen(eq=False)
class Router:
    """A tree as arrays with an entry for each node. A leaf leads to itself."""

    column: Ints  # Its position in `tree.tested`.
    threshold: Floats  # NaN at a categorical test.
    exits: Ints  # Where the node's entries in `next` begin.
    next: Ints  # The node that follows each answer: at most, above; or each category in turn.
    is_leaf: Bools
    n_children: Ints
    first_child: Ints  # Where the node's entries in `children` begin.
    children: Ints
    share: Floats  # Of its parent's weight.
    probabilities: Floats  # Nodes by classes.
    labels: Ints
    cuts: tuple[tuple[Number, ...], ...]  # Each column's thresholds, if floats cannot hold them.

    @classmethod
    def of(cls, tree: Tree) -> "Router":
        """Lay a tree out."""
        nodes, _, children = numbered(tree)
        cuts = _inexact_cuts(tree, nodes)
        ranks = [{cut: rank for rank, cut in enumerate(column)} for column in cuts]
        positions = {name: position for position, name in enumerate(tree.tested)}
        column, threshold = np.zeros(len(nodes), dtype=np.intp), np.full(len(nodes), np.inf)
        follows = []
        for number, (node, below) in enumerate(zip(nodes, children)):
            if not isinstance(node, Branch):
                follows.append([number])
                continue
            test = node.test
            column[number] = position = positions[test.column]
            if isinstance(test, Threshold):
                cut = as_number(test.value)
                threshold[number] = ranks[position].get(cut, cut)
                follows.append(below)
            else:
                threshold[number] = np.nan
                branches = map(test.branch, tree.tested[test.column].categories)
                follows.append([below[branch or 0] for branch in branches])

        weights = np.array([node.weights for node in nodes], dtype=float)
        sizes = weights.sum(axis=1)
        n_children = np.array(list(map(len, children)))
        first_child, all_children = _end_to_end(children)
        parents = np.zeros(len(nodes), dtype=np.intp)
        parents[all_children] = np.arange(len(nodes)).repeat(n_children)
        probabilities = shares(np.where(sizes[:, None] > 0, weights, weights[parents]).T).T.copy()
        exits, following = _end_to_end(follows)
        return cls(
            column=read_only(column),
            threshold=read_only(threshold),
            exits=read_only(exits),
            next=read_only(following),
            is_leaf=read_only(n_children == 0),
            n_children=read_only(n_children),
            first_child=read_only(first_child),
            children=read_only(all_children),
            share=read_only(sizes / sizes[parents]),
            probabilities=read_only(probabilities),
            labels=read_only(first_best(probabilities)),
            cuts=cuts,
        )


def _end_to_end(lists: list[list[int]]) -> tuple[Ints, Ints]:
    starts = np.cumsum([0, *map(len, lists[:-1])])
    return starts, np.array([entry for entries in lists for entry in entries], dtype=np.intp)


def _inexact_cuts(tree: Tree, nodes: Sequence[Node]) -> tuple[tuple[Number, ...], ...]:
    """The thresholds of each column that has one so large that floats would blur it."""
    cuts: dict[str, set[Number]] = {name: set() for name in tree.tested}
    for node in nodes:
        if isinstance(node, Branch) and isinstance(node.test, Threshold):
            cuts[node.test.column].add(as_number(node.test.value))
    return tuple(
        tuple(sorted(column)) if any(abs(cut) >= EXACT_FLOATS for cut in column) else ()
        for column in cuts.values()
    )


def comparable_cells(tree: Tree, rows: object) -> Floats:
    """The tested columns by rows, as floats that the router compares; NaN is blank or unseen."""
    if not isinstance(tree, Tree):
        raise PureTreeError(f"expected a Tree first and then the rows, got {type(tree).__name__}")
    given: Mapping[str, Any] = columns_of(rows)
    if isinstance(rows, list | tuple) and not rows:
        given = dict.fromkeys(tree.tested, ())
    if isinstance(rows, np.ndarray) and not rows.dtype.names:
        if len(given) != len(tree.columns):
            raise PureTreeError(f"the array needs {len(tree.columns)} columns, has {len(given)}")
        given = dict(zip((column.name for column in tree.columns), given.values()))
    for name in tree.tested:
        if name not in given:
            raise unknown("column", name, given)
    cells = {name: named_cells(name, given[name]) for name in tree.tested or list(given)[:1]}
    first = next(iter(cells), None)
    n_rows = (
        len(cells[first])
        if first is not None
        else len(rows)
        if isinstance(rows, Table | list)
        else 0
    )
    check_lengths(cells, n_rows, f"column {first!r}")
    matrix = np.zeros((max(len(tree.tested), 1), n_rows))
    for position, (name, column) in enumerate(tree.tested.items()):
        matrix[position] = _comparable(column, cells[name], tree.router.cuts[position])
    return matrix


def _comparable(column: Column, cells: Cells, cuts: Sequence[Number]) -> Floats:
    kind = kind_of_cells(column.name, cells)
    if column.kind == "categorical":
        values = cells.tolist()
        try:
            places = {
                value: column.codes.get(column.read(value), np.nan) - 1 for value in set(values)
            }
        except TypeError as error:
            raise PureTreeError(f"column {column.name!r} holds an {error}; convert it") from None
        return np.fromiter(map(places.get, values), float, len(values))
    if kind != ("number" if column.kind == "numeric" else "date"):
        cells = Cells(list(map(column.read, cells.tolist())))
    if not cuts and isinstance(cells.values, np.ndarray) and cells.values.dtype.kind == "f":
        return cells.values
    numbers, blank = numbers_of(cells), cells.blanks()
    if cuts:
        exact = np.where(blank, 0, numbers.astype(object))
        numbers = np.array(cuts, dtype=object).searchsorted(exact)
    elif numbers.dtype == object:
        numbers = numbers.clip(-EXACT_FLOATS, EXACT_FLOATS)
    return np.where(blank, np.nan, numbers.astype(float))


class Arrivals(NamedTuple):
    """Which rows reach which leaves, and what share of each does; None if all arrive whole."""

    rows: Ints
    leaves: Ints
    shares: Floats | None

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
    for start in range(0, cells.shape[1], step):
        where = slice(start, start + step)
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
                answers = np.where(np.isnan(thresholds), np.fmax(values, 0), answers).astype(
                    np.intp
                )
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
    first = router.first_child[nodes] - (counts.cumsum() - counts)
    children = router.children[first.repeat(counts) + np.arange(counts.sum())]
    pieces = parts.repeat(counts) * router.share[children]
    return rows.repeat(counts)[pieces > 0], children[pieces > 0], pieces[pieces > 0]
