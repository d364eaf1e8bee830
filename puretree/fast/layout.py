"""A tree laid out in arrays, and rows as the floats that those arrays are compared with."""

import weakref
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from puretree.algorithms.oblique import Oblique
from puretree.algorithms.standard import fits
from puretree.data.arrays import Bools, Floats, Ints
from puretree.data.cells import Cells
from puretree.data.columns import Column, numbers_of
from puretree.data.trees import forks
from puretree.data.unlabelled import Unlabelled
from puretree.data.values import EXACT_FLOATS, Number, as_number
from puretree.pruning.numbering import Numbered, numbered
from puretree.textbook.questions import Multiway, Threshold
from puretree.textbook.tree import Branch, Node, Tree


class Layout(NamedTuple):
    """An entry for each node, as `numbered` has them. A leaf leads to itself."""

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
    sums: dict[int, tuple[Oblique, list[int]]]  # Each oblique test, with its columns' positions.


_layouts: dict[int, Layout | None] = {}


def layout_of(tree: Tree, whole: Numbered | None = None) -> Layout | None:
    """A tree's layout, which is kept for as long as the tree is. Unknown tests have none."""
    if id(tree) not in _layouts:
        is_known = all(fits(node.test, tree.tested) for node in forks(tree.root))
        _layouts[id(tree)] = _lay_out(tree, whole or numbered(tree)) if is_known else None
        weakref.finalize(tree, _layouts.pop, id(tree), None)
    return _layouts[id(tree)]


def _lay_out(tree: Tree, whole: Numbered) -> Layout:
    nodes, numbers = whole.nodes, range(len(whole.nodes))
    cuts = _inexact_cuts(tree, nodes)
    ranks = [{cut: rank for rank, cut in enumerate(column)} for column in cuts]
    positions = {name: position for position, name in enumerate(tree.tested)}
    column, threshold = np.zeros(len(nodes), dtype=np.intp), np.full(len(nodes), np.inf)
    follows, sums = [[number] for number in numbers], dict[int, tuple[Oblique, list[int]]]()
    for number, node in enumerate(nodes):
        if not isinstance(node, Branch):
            continue
        below = whole.by_branch(number)
        test = node.test
        column[number] = position = positions[test.columns[0]]
        if isinstance(test, Oblique):
            threshold[number], follows[number] = test.value, below
            sums[number] = test, [len(positions) + positions[name] for name in test.columns]
        elif isinstance(test, Threshold):
            cut = as_number(test.value)
            threshold[number], follows[number] = ranks[position].get(cut, cut), below
        elif isinstance(test, Multiway) and test.values == tree.tested[test.column].categories:
            threshold[number], follows[number] = np.nan, below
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
        np.array(whole.answers(tree)),
        cuts,
        sums,
    )


def _end_to_end(lists: list[list[int]]) -> tuple[Ints, Ints]:
    starts = np.cumsum([0, *map(len, lists)])
    return starts, np.fromiter(chain.from_iterable(lists), np.intp)


def _inexact_cuts(tree: Tree, nodes: Sequence[Node]) -> list[list[Number]]:
    """The thresholds of each column that has one so large that floats would blur it."""
    cuts: dict[str, set[Number]] = {name: set() for name in tree.tested}
    for node in nodes:
        if isinstance(node, Branch) and type(node.test) is Threshold:
            cuts[node.test.column].add(as_number(node.test.value))
    return [
        sorted(column) if any(abs(cut) >= EXACT_FLOATS for cut in column) else []
        for column in cuts.values()
    ]


def comparable(tree: Tree, layout: Layout, given: Unlabelled) -> Floats:
    """The tested columns by rows. NaN is a value that is blank, or was never seen."""
    lines = list(zip(tree.tested.values(), layout.cuts))
    if layout.sums:  # A sum needs the values themselves, so all the columns come once more.
        lines += [(column, []) for column in tree.tested.values()]
    matrix = np.zeros((max(len(lines), 1), len(given)))
    for line, (column, cuts) in zip(matrix, lines):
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
        numbers = numbers.clip(-1e308, 1e308)
    return np.where(blank, np.nan, numbers.astype(float))
