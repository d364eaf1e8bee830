"""A tree laid out in arrays. Nodes go by their number in `walk`'s order."""

from collections.abc import Sequence

import numpy as np
from attrs import frozen

from puretree.core.arrays import Bools, Floats, Ints, read_only
from puretree.core.data.values import EXACT_FLOATS, Number, as_number
from puretree.core.impurity import shares
from puretree.core.numbering import numbered
from puretree.core.questions import Threshold
from puretree.core.ties import first_best
from puretree.core.tree import Branch, Node, Tree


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
