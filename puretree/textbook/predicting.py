"""From a tree and a row to a label."""

from collections.abc import Mapping
from typing import Any

from puretree.textbook.tree import Branch, Leaf, Node, Tree

type Row = Mapping[str, Any]  # Each column's value, or None for a blank.


def classify(tree: Tree, row: Row) -> Any:
    """The likeliest class for one row.

    >>> import puretree as pt
    >>> tree = pt.grow(pt.Table.from_columns({"x": [1, 2, 3]}, ["a", "b", "b"]))
    >>> classify(tree, {"x": 1.5}), classify(tree, {"x": None})
    ('a', 'b')
    """
    # `kind` is what the tree predicts: classes here, but numbers in a regression tree.
    return tree.kind.label_for(probabilities(tree, tree.root, row))


def probabilities(tree: Tree, node: Node, row: Row) -> list[float]:
    """The probability of each class, for a row that has come to this node."""
    if isinstance(node, Leaf):
        return tree.kind.answer(node)  # Each class's share of the leaf's weight.
    blend = [0.0] * len(node.weights)
    for branch, share in ways_down(node, row):
        child = node.children[branch]
        is_empty = not any(child.weights)  # Then it has no class shares, and ours stand in.
        answer = tree.kind.answer(node) if is_empty else probabilities(tree, child, row)
        blend = [total + share * p for total, p in zip(blend, answer)]
    return blend


def ways_down(node: Branch, row: Row) -> list[tuple[int, float]]:
    """The branches that a row takes, each with its share of the row.

    A row that has no answer takes them all, in proportion to the training weight there.
    """
    if (branch := branch_taken(node, row)) is not None:
        return [(branch, 1.0)]
    sizes = [sum(child.weights) for child in node.children]
    return [(branch, size / sum(node.weights)) for branch, size in enumerate(sizes) if size]


def branch_taken(node: Branch, row: Row) -> int | None:
    """A row's answer to a node's test, or None if its value is blank or was never seen."""
    values = [row[name] for name in node.test.columns]
    return None if None in values else node.test.branch(*values)
