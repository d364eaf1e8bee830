"""From a tree and rows to labels."""

from collections.abc import Iterator, Mapping
from math import isnan
from typing import Any

import numpy as np

from puretree.core.arrays import Floats
from puretree.core.data.values import Value
from puretree.core.errors import PureTreeError, unknown
from puretree.core.impurity import shares
from puretree.core.paths import ROOT, Path
from puretree.core.questions import Threshold
from puretree.core.routing.cells import comparable_cells
from puretree.core.routing.sending import arrivals
from puretree.core.ties import majority
from puretree.core.tree import Branch, Leaf, Node, Tree


def classify(tree: Tree, row: Mapping[str, Any]) -> Value:
    """The label for one row.

    >>> import puretree as pt
    >>> tree = pt.grow(pt.Table.from_columns({"x": [1, 2, 3]}, ["a", "b", "b"]))
    >>> classify(tree, {"x": 1.5}), classify(tree, {"x": None})
    ('a', 'b')
    """
    node = tree.root
    while isinstance(node, Branch):
        branch = answer(tree, node, row)
        if branch is None:
            return tree.classes[majority(blend(tree, row).tolist())]
        node = node.children[branch]
    return node.label


def answer(tree: Tree, node: Branch, row: Mapping[str, Any]) -> int | None:
    """The branch that a row takes, or None if its value is blank or unseen."""
    test = node.test
    try:
        value = row[test.column]
    except KeyError:
        raise unknown("column", test.column, map(str, row.keys())) from None
    except (TypeError, IndexError):
        raise PureTreeError(f"a row is a dict of {{column: value}}, got {type(row)}") from None
    # Nearly always a float meets a float, and then nothing needs checking or converting.
    if type(value) is float and type(test) is Threshold and type(test.value) is float:
        return None if isnan(value) else test.branch(value)
    value = tree.tested[test.column].read(value)
    return None if value is None else test.branch(value)


def descend(tree: Tree, row: Mapping[str, Any]) -> Iterator[tuple[Path, Node, float, Floats]]:
    """Each node that a row reaches, the share of the row that does, and the node's class shares.

    With no answer to a test, the row goes down every branch in proportion to its weight.
    """
    stack = [(ROOT, tree.root, 1.0, tree.root.weights)]
    while stack:
        path, node, share, inherited = stack.pop()
        weights = node.weights if any(node.weights) else inherited
        yield path, node, share, shares(weights)
        if isinstance(node, Branch):
            taken = answer(tree, node, row)
            for branch, below in reversed(list(enumerate(path.below(node.test)))):
                child = node.children[branch]
                if branch == taken:
                    stack.append((below, child, share, weights))
                elif taken is None and (part := sum(child.weights) / sum(weights)):
                    stack.append((below, child, share * part, weights))


def blend(tree: Tree, row: Mapping[str, Any]) -> Floats:
    """One row's class probabilities: the leaves' class shares, by how much of it reaches each."""
    reached = [share * p for _, node, share, p in descend(tree, row) if isinstance(node, Leaf)]
    probabilities: Floats = np.sum(reached, axis=0)
    return probabilities


def predict_proba(tree: Tree, rows: object) -> Floats:
    """Class probabilities, as rows by classes in the order of `tree.classes`.

    `rows` is a Table, a data frame, {column: values} or a list of dicts, matched by name.
    """
    cells = comparable_cells(tree, rows)
    probabilities = np.empty((cells.shape[1], len(tree.classes)))
    for where, arrived in arrivals(tree.router, cells):
        probabilities[where] = arrived.probabilities(tree.router)
    return probabilities


def predict(tree: Tree, rows: object) -> list[Any]:
    """The likeliest label for each row.

    >>> import puretree as pt
    >>> tree = pt.grow(pt.Table.from_columns({"x": [1, 2, 3]}, ["a", "b", "b"]))
    >>> predict(tree, {"x": [0, 10]})
    ['a', 'b']
    """
    cells = comparable_cells(tree, rows)
    best = np.empty(cells.shape[1], dtype=np.intp)
    for where, arrived in arrivals(tree.router, cells):
        best[where] = arrived.labels(tree.router)
    labels: list[Any] = np.fromiter(tree.classes, object)[best].tolist()
    return labels
