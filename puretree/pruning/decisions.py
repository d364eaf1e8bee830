"""The tree that follows from what a pruning decided."""

from collections.abc import Container, Iterable
from typing import Literal

from attrs import evolve

from puretree.data.paths import Decision
from puretree.pruning.numbering import Numbered
from puretree.textbook.tree import Branch, Leaf, Node, Stop, Tree


def pruned(tree: Tree, root: Node, decisions: Iterable[Decision]) -> Tree:
    """The tree with a new root, and these decisions after any earlier ones."""
    return evolve(tree, root=root, decisions=(*tree.decisions, *decisions))


def cut_at(numbers: Container[int], tree: Numbered) -> Node:
    """A tree's root, with a leaf in place of each of these branches."""
    nodes = tree.nodes.copy()
    for number, node in reversed(list(enumerate(nodes))):  # Children come after their parents.
        if number in numbers:
            nodes[number] = Leaf(node.label, node.weights, Stop.PRUNED)
        elif isinstance(node, Branch):
            children = [nodes[child] for child in tree.by_branch(number)]
            nodes[number] = Branch(node.test, children, node.label, node.weights, node.gain)
    return nodes[0]


def verdict(cut: bool) -> Literal["kept", "pruned"]:
    """The word for whether a node was made a leaf."""
    return "pruned" if cut else "kept"
