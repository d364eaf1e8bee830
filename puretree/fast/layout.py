"""A tree laid out in arrays, and rows as the floats that those arrays are compared with."""

import weakref
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from puretree.data.cells import Cells
from puretree.data.columns import Column, numbers_of
from puretree.data.unlabelled import Unlabelled
from puretree.data.values import EXACT_FLOATS, Number, as_number
from puretree.impurity import shares
from puretree.numbering import numbered
from puretree.questions import Threshold
from puretree.support.arrays import Bools, Floats, Ints
from puretree.tree import Branch, Node, Tree


class Layout(NamedTuple):
    """An entry for each node, in `walk`'s order. A leaf leads to itself."""

    column: Ints  # Its position in `tree.tested`.
    threshold: Floats  # NaN at a categorical test.
    exits: Ints  # Where the node's entries in `next` begin.
    next: Ints  # The node that follows each answer: at most, above; or each category in turn.
    is_leaf: Bools
    first_child: Ints  # Where the node's entries in `children` begin.
    children: Ints  # Those that have weight.
    share: Floats  # Of its parent's weight.
    answers: Floats  # Nodes by classes.
    cuts: list[list[Number]]  # Each column's thresholds, if floats cannot hold them.


_layouts: dict[int, Layout] = {}


def layout_of(tree: Tree) -> Layout:
    """A tree's layout, which is kept for as long as the tree is."""
    if id(tree) not in _layouts:
        _layouts[id(tree)] = _lay_out(tree)
        weakref.finalize(tree, _layouts.pop, id(tree), None)
    return _layouts[id(tree)]


def _lay_out(tree: Tree) -> Layout:
    whole = numbered(tree)
    nodes, numbers = whole.nodes, range(len(whole.nodes))
    cuts = _inexact_cuts(tree, nodes)
    ranks = [{cut: rank for rank, cut in enumerate(column)} for column in cuts]
    positions = {name: position for position, name in enumerate(tree.tested)}
    column, threshold = np.zeros(len(nodes), dtype=np.intp), np.full(len(nodes), np.inf)
    follows = [[number] for number in numbers]
    for number, (node, below) in enumerate(zip(nodes, whole.children)):
        if not isinstance(node, Branch):
            continue
        test = node.test
        column[number] = position = positions[test.column]
        if isinstance(test, Threshold):
            cut = as_number(test.value)
            threshold[number], follows[number] = ranks[position].get(cut, cut), below
        else:
            branches = map(test.branch, tree.tested[test.column].categories)
            threshold[number], follows[number] = np.nan, [below[b or 0] for b in branches]
    filled = [[child for child in below if any(nodes[child].weights)] for below in whole.children]
    return Layout(
        column,
        threshold,
        *_end_to_end(follows),
        np.array([not below for below in whole.children]),
        *_end_to_end(filled),
        np.array(list(map(whole.share, numbers))),
        np.array([shares(whole.speaker(number).weights) for number in numbers]),
        cuts,
    )


def _end_to_end(lists: list[list[int]]) -> tuple[Ints, Ints]:
    starts = np.cumsum([0, *map(len, lists)])
    return starts, np.array([entry for entries in lists for entry in entries], dtype=np.intp)


def _inexact_cuts(tree: Tree, nodes: Sequence[Node]) -> list[list[Number]]:
    """The thresholds of each column that has one so large that floats would blur it."""
    cuts: dict[str, set[Number]] = {name: set() for name in tree.tested}
    for node in nodes:
        if isinstance(node, Branch) and isinstance(node.test, Threshold):
            cuts[node.test.column].add(as_number(node.test.value))
    return [
        sorted(column) if any(abs(cut) >= EXACT_FLOATS for cut in column) else []
        for column in cuts.values()
    ]


def comparable(tree: Tree, given: Unlabelled) -> Floats:
    """The tested columns by rows. NaN is a value that is blank, or was never seen."""
    matrix = np.zeros((max(len(tree.tested), 1), len(given)))
    for line, column, cuts in zip(matrix, tree.tested.values(), layout_of(tree).cuts):
        line[:] = _as_floats(column, given.columns[column.name], cuts)
    return matrix


def _as_floats(column: Column, cells: Cells, cuts: Sequence[Number]) -> Floats:
    if cells.picks is not None:
        return _as_floats(column, cells.unpicked, cuts).take(cells.picks)
    if column.kind == "categorical":
        return np.array([column.codes.get(value, np.nan) for value in cells.tolist()], dtype=float)
    if not cuts and isinstance(cells.values, np.ndarray) and cells.values.dtype.kind == "f":
        return cells.values
    numbers, blank = numbers_of(cells), cells.blanks()
    if cuts:
        exact = np.where(blank, 0, numbers.astype(object))
        numbers = np.array(cuts, dtype=object).searchsorted(exact)
    elif numbers.dtype == object:
        numbers = numbers.clip(-EXACT_FLOATS, EXACT_FLOATS)
    return np.where(blank, np.nan, numbers.astype(float))
