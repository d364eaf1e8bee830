"""From a tree and rows to labels."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from puretree.data.arrays import Floats, Ints
from puretree.data.checks import check_kinds
from puretree.data.depth import any_depth
from puretree.data.errors import PureTreeError
from puretree.data.unlabelled import read_cell, rows_to_predict
from puretree.fast.routing import answers_of_many
from puretree.textbook.answers import answer_of, label_for, labels_for
from puretree.textbook.recipe import BOOK_SIZE
from puretree.textbook.tree import Branch, Leaf, Node, Tree

Row = Mapping[str, Any]


def classify(tree: Tree, row: Row) -> Any:
    """The label for one row.

    >>> import puretree as pt
    >>> tree = pt.grow(pt.Table.from_columns({"x": [1, 2, 3]}, ["a", "b", "b"]))
    >>> classify(tree, {"x": 1.5}), classify(tree, {"x": None})
    ('a', 'b')
    """
    return label_for(tree, probabilities(tree, tree.root, row))


@any_depth()
def probabilities(tree: Tree, node: Node, row: Row) -> list[float]:
    """The probability of each class, for a row that has come to this node."""
    if isinstance(node, Leaf):
        return answer_of(tree, node)
    branch = branch_taken(tree, node, row)
    if branch is not None:
        child = node.children[branch]
        is_empty = not any(child.weights)  # Then it has no class shares, and ours stand in.
        return answer_of(tree, node) if is_empty else probabilities(tree, child, row)

    # With a blank the row goes down every branch, in proportion to the training weight there.
    blend = [0.0] * len(node.weights)
    for child in node.children:
        if share := sum(child.weights) / sum(node.weights):
            blend = [total + share * p for total, p in zip(blend, probabilities(tree, child, row))]
    return blend


def branch_taken(tree: Tree, node: Branch, row: Row) -> int | None:
    """A row's answer to a node's test, or None if its value is blank or was never seen."""
    values = [read_cell(row, tree.tested[name]) for name in node.test.columns]
    return None if None in values else node.test.branch(*values)


def predict_proba(tree: Tree, rows: object) -> Floats:
    """Class probabilities, as rows by classes in the order of `tree.classes`.

    `rows` is a Table, a data frame, {column: values} or a list of dicts, matched by name.
    """
    distinct, picks = answers(tree, rows)
    if not tree.classes:
        raise PureTreeError("a regression tree has no class probabilities; use predict")
    return distinct[picks]


def predict(tree: Tree, rows: object) -> list[Any]:
    """The label for each row.

    >>> import puretree as pt
    >>> tree = pt.grow(pt.Table.from_columns({"x": [1, 2, 3]}, ["a", "b", "b"]))
    >>> predict(tree, {"x": [0, 10]})
    ['a', 'b']
    """
    distinct, picks = answers(tree, rows)
    labels: list[Any] = labels_for(tree, distinct)[picks].tolist()
    return labels


def answers(tree: Tree, rows: object) -> tuple[Floats, Ints]:
    """Some answers, and which of them each row gets."""
    check_kinds((tree, Tree))
    given = rows_to_predict(rows, tree.columns, tree.tested)
    if len(given) > BOOK_SIZE:
        return answers_of_many(tree, given)  # The same, with the rows sent down together.
    lines = [probabilities(tree, tree.root, row) for row in given]
    return np.reshape(lines, (len(given), len(tree.root.weights))), np.arange(len(given))
