"""What a node answers, as numbers that can be averaged when a row goes down several branches."""

from typing import Any

import numpy as np

from puretree.data.arrays import Array, Floats
from puretree.data.ties import first_best, majority
from puretree.textbook.impurity import shares
from puretree.textbook.tree import Node, Tree


def answer_of(tree: Tree, node: Node) -> list[Any]:
    """Each class's probability. A tree with no classes predicts one number."""
    return shares(node.weights) if tree.classes else [node.label]


def label_for(tree: Tree, answer: list[float]) -> Any:
    """The likeliest class, or the one number."""
    return majority(tree.classes, answer) if tree.classes else answer[0]


def labels_for(tree: Tree, answers: Floats) -> Array:
    """`label_for` for many answers at once."""
    return np.fromiter(tree.classes, object)[first_best(answers)] if tree.classes else answers[:, 0]
