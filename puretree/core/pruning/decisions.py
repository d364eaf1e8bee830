"""What a pruning decided, and the tree that follows from it."""

from collections.abc import Iterable
from typing import Literal

from attrs import evolve, frozen

from puretree.core.paths import Path
from puretree.core.tree import Node, Tree


@frozen
class Decision:
    """A change that was weighed at one node: a figure as things stood, and with the change."""

    path: Path
    figure: Literal["accuracy", "errors", "estimated errors", "cost"]
    before: float
    after: float
    verdict: Literal["kept", "pruned", "raised"]


def pruned(tree: Tree, root: Node, decisions: Iterable[Decision]) -> Tree:
    """The tree with a new root, and these decisions after any earlier ones."""
    return evolve(tree, root=root, decisions=(*tree.decisions, *decisions))


def verdict(cut: bool) -> Literal["kept", "pruned"]:
    """The word for whether a node was made a leaf."""
    return "pruned" if cut else "kept"
