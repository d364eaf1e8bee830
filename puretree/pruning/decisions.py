"""The tree that follows from what a pruning decided."""

from collections.abc import Container, Iterable
from typing import Literal

from attrs import evolve

from puretree.data.depth import any_depth
from puretree.data.paths import Decision
from puretree.pruning.numbering import Numbered
from puretree.textbook.tree import Branch, Leaf, Node, Stop, Tree


def pruned(tree: Tree, root: Node, decisions: Iterable[Decision]) -> Tree:
    """The tree with a new root, and these decisions after any earlier ones."""
    return evolve(tree, root=root, decisions=(*tree.decisions, *decisions))


@any_depth()
def cut_at(numbers: Container[int], tree: Numbered, top: int = 0) -> Node:
    """A subtree, with a leaf in place of each of these branches."""
    node = tree.nodes[top]
    if isinstance(node, Leaf):
        return node
    if top in numbers:
        return Leaf(node.label, node.weights, Stop.PRUNED)
    below = {child: cut_at(numbers, tree, child) for child in tree.children[top]}
    children = [below[child] for child in tree.by_branch(top)]
    return Branch(node.test, children, node.label, node.weights, node.gain)


def verdict(cut: bool) -> Literal["kept", "pruned"]:
    """The word for whether a node was made a leaf."""
    return "pruned" if cut else "kept"
