"""Following rows down a tree, to see which nodes they reach."""

from collections.abc import Iterator
from itertools import compress

import numpy as np

from puretree.data.arrays import Array, Ints, run_starts
from puretree.data.paths import ROOT, Path
from puretree.data.shortcuts import Shortcuts
from puretree.data.unlabelled import Checked, Unlabelled
from puretree.pruning.numbering import Numbered, numbered
from puretree.textbook.predicting import Row, ways_down
from puretree.textbook.tree import Branch, Leaf, Node, Tree


def follow(tree: Tree, row: Row) -> Iterator[tuple[Path, Node, float]]:
    """Each node that a row reaches, parents first, with the share of the row that gets there."""
    row, stack = Checked(row, tree.tested), [(ROOT, tree.root, 1.0)]
    while stack:
        path, node, share = stack.pop()
        yield path, node, share
        if isinstance(node, Branch):
            for branch, part in reversed(ways_down(node, row)):
                stack.append((path.down(node.test, branch), node.children[branch], share * part))


def pieces(
    tree: Tree, whole: Numbered, given: Unlabelled, shortcuts: Shortcuts | None
) -> list[Array]:
    """Which rows reach which leaves, and what share of each row does."""
    if shortcuts and (together := shortcuts.pieces(tree, whole, given)):
        return together
    found = [
        (row, whole.number_at(path), share)
        for row, values in enumerate(given)
        for path, node, share in follow(tree, values)
        if isinstance(node, Leaf)
    ]
    return [np.array(each) for each in zip(*found)]


def leaves_reached(tree: Tree, given: Unlabelled, shortcuts: Shortcuts | None) -> Ints:
    """For each row, the number in `walk`'s order of the leaf that gets most of it."""
    whole = numbered(tree)
    which, leaves, shares = pieces(tree, whole, given, shortcuts)
    order = np.lexsort((leaves, -shares.round(12), which))
    leaves = leaves[order][run_starts(which[order])]
    every = numbered(tree, every_empty=True)
    places = {id(node): number for number, node in enumerate(every.nodes)}
    found: Ints = np.array([places[id(node)] for node in whole.nodes])[leaves]
    # One empty leaf has stood in for its empty siblings, so its rows are followed one by one.
    is_empty = np.array([not any(node.weights) for node in whole.nodes])[leaves]
    for i, row in compress(enumerate(given), is_empty) if is_empty.any() else ():
        ends = [(share, path) for path, node, share in follow(tree, row) if isinstance(node, Leaf)]
        found[i] = every.number_at(max(ends, key=lambda end: round(end[0], 12))[1])
    return found
