"""What can be worked out from a tree alone: its nodes' figures, and its columns' importance."""

from typing import Any

from puretree.api import as_tree
from puretree.pruning.impurities import impurity_for, removed
from puretree.textbook.impurity import Impurity, entropy
from puretree.textbook.tree import Branch, Node, Tree, walk

MOST_CONDITIONS = 100  # In a path. The whole paths of a very deep tree would fill the memory.


def impurity_of(tree: Tree, asked: Impurity | None = None) -> Impurity:
    """The impurity that is asked for, or else the one that grew the tree, or else entropy."""
    return impurity_for(tree, asked or tree.impurity or entropy)


def gain_at(tree: Tree, node: Branch, impurity: Impurity) -> float:
    """The gain by which a node's test won or, by another impurity, what the test removes."""
    if node.gain is not None and impurity is tree.impurity:
        return node.gain
    return max(removed(node, impurity), 0.0)


def impurity_at(node: Node, impurity: Impurity) -> float:
    """A node's impurity, which is 0 if no rows came there."""
    return impurity(node.weights) if any(node.weights) else 0.0


def importances(tree: Tree, impurity: Impurity | None = None) -> dict[str, float]:
    """Each column's share of all the impurity that the tree's tests remove, by default its own.

    A test of several columns credits each of them alike.
    """
    tree = as_tree(tree)
    impurity, weight = impurity_of(tree, impurity), sum(tree.root.weights)
    credit = dict.fromkeys((column.name for column in tree.columns), 0.0)
    for _, node in walk(tree):
        if isinstance(node, Branch):
            amount = sum(node.weights) / weight * max(removed(node, impurity), 0.0)
            for name in node.test.columns:
                credit[name] += amount / len(node.test.columns)
    total = sum(credit.values())
    return {name: amount / total if total else 0.0 for name, amount in credit.items()}


def nodes(tree: Tree, impurity: Impurity | None = None) -> list[dict[str, Any]]:
    """A row for each node in `walk`'s order, ready for `pandas.DataFrame`.

    >>> import puretree as pt
    >>> nodes(pt.grow(pt.Table.from_columns({"x": [1, 2]}, ["a", "b"])))[0]  # doctest: +ELLIPSIS
    {'path': 'the root', 'depth': 0, 'test': 'x <= 1.5', 'weight': 2.0, 'weights': (1.0, 1.0), ...
    """
    tree = as_tree(tree)
    impurity = impurity_of(tree, impurity)
    return [
        {
            "path": path.ending(MOST_CONDITIONS),
            "depth": len(path),
            "test": str(node.test) if isinstance(node, Branch) else None,
            "weight": sum(node.weights),
            "weights": tuple(node.weights),
            "impurity": impurity_at(node, impurity),
            "gain": gain_at(tree, node, impurity) if isinstance(node, Branch) else None,
            "label": node.label,
        }
        for path, node in walk(tree)
    ]
