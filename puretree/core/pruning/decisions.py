"""What a pruning decided, and the tree that follows from it."""

from collections.abc import Container, Iterable
from typing import Literal

from attrs import evolve, frozen

from puretree.core.paths import Path
from puretree.core.tree import Flat, Leaf, Node, Stop, Tree, assemble, walk


@frozen
class Decision:
    """A change that was weighed at one node: a figure as things stood, and with the change."""

    path: Path
    figure: Literal["accuracy", "errors", "estimated errors", "cost"]
    before: float
    after: float
    verdict: Literal["kept", "pruned", "raised"]


def as_leaf(node: Node) -> Leaf:
    """The leaf that stands in for a pruned subtree."""
    return Leaf(node.label, node.weights, Stop.PRUNED)


def cut_at(tree: Tree, numbers: Container[int]) -> Node:
    """The root, with a leaf in place of each numbered branch. Numbers follow `walk`'s order."""
    flat: list[Flat] = []
    cut_depth = None
    for number, (path, node) in enumerate(walk(tree)):
        if cut_depth is not None and len(path) > cut_depth:
            continue
        cut_depth = len(path) if number in numbers else None
        if isinstance(node, Leaf):
            flat.append(node)
        else:
            flat.append(
                as_leaf(node) if number in numbers else (node.test, node.label, node.weights)
            )
    return assemble(flat)


def pruned(tree: Tree, root: Node, decisions: Iterable[Decision]) -> Tree:
    """The tree with a new root, and these decisions after any earlier ones."""
    return evolve(tree, root=root, decisions=(*tree.decisions, *decisions))


def verdict(cut: bool) -> Literal["kept", "pruned"]:
    """The word for whether a node was made a leaf."""
    return "pruned" if cut else "kept"
