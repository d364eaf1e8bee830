"""Following rows down a tree, to see which nodes they reach."""

from collections.abc import Iterator
from itertools import compress

import numpy as np

from puretree.data.arrays import Array, Ints, run_starts
from puretree.data.paths import ROOT, Path
from puretree.data.unlabelled import Unlabelled, rows_to_predict
from puretree.fast.routing import arrivals
from puretree.pruning.numbering import Numbered, numbered
from puretree.textbook.predicting import Row, branch_taken
from puretree.textbook.recipe import BOOK_SIZE
from puretree.textbook.tree import Branch, Leaf, Node, Tree


def follow(tree: Tree, row: Row) -> Iterator[tuple[Path, Node, float]]:
    """Each node that a row reaches, parents first, with the share of the row that gets there."""
    stack = [(ROOT, tree.root, 1.0)]
    while stack:
        path, node, share = stack.pop()
        yield path, node, share
        if isinstance(node, Branch):
            taken = branch_taken(tree, node, row)
            if taken is not None:
                stack.append((path.down(node.test, taken), node.children[taken], share))
                continue
            for branch, child in reversed(list(enumerate(node.children))):
                if part := sum(child.weights) / sum(node.weights):
                    stack.append((path.down(node.test, branch), child, share * part))


def pieces(tree: Tree, whole: Numbered, given: Unlabelled, fast_above: float) -> list[Array]:
    """Which rows reach which leaves, and what share of each row does."""
    if len(given) > fast_above:
        return [np.concatenate(batches) for batches in zip(*arrivals(tree, given))]
    found = [
        (row, whole.number_at(path), share)
        for row, values in enumerate(given)
        for path, node, share in follow(tree, values)
        if isinstance(node, Leaf)
    ]
    return [np.array(each) for each in zip(*found)]


def leaves_reached(tree: Tree, rows: object) -> Ints:
    """For each row, the number in `walk`'s order of the leaf that gets most of it."""
    given, whole = rows_to_predict(rows, tree.columns, tree.tested), numbered(tree)
    which, leaves, shares = pieces(tree, whole, given, BOOK_SIZE)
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
