"""A tree's nodes by number, for work that goes up and down it more than once."""

from itertools import compress
from typing import NamedTuple

from puretree.data.paths import ROOT, Path
from puretree.textbook.tree import Branch, Node, Tree


class Numbered(NamedTuple):
    """Lists in `walk`'s order, so the root is 0 and a subtree is a range of numbers."""

    nodes: list[Node]
    paths: list[Path]
    children: list[list[int]]
    parents: list[int]  # The root is its own.

    def by_branch(self, number: int) -> list[int]:
        """The child that each branch of a node leads to, or that stands in for it."""
        node, children = self.nodes[number], self.children[number]
        if not isinstance(node, Branch) or len(children) == len(node.children):
            return children
        stand_in = next(child for child in children if not any(self.nodes[child].weights))
        found = [stand_in] * len(node.children)
        for child in children:
            found[self.paths[child].branch] = child
        return found

    def number_at(self, path: Path) -> int:
        """The node that a path leads to."""
        number = 0
        for condition in path:
            number = self.by_branch(number)[condition.branch]
        return number

    def answers(self, tree: Tree) -> list[list[float]]:
        """What each node would answer as a leaf. An empty one answers as its parent does."""
        pairs = zip(self.nodes, self.parents)
        return [
            tree.kind.answer(node if any(node.weights) else self.nodes[up]) for node, up in pairs
        ]

    def share(self, number: int) -> float:
        """A node's share of its parent's weight."""
        return sum(self.nodes[number].weights) / sum(self.nodes[self.parents[number]].weights)


def numbered(tree: Tree, *, every_empty: bool = False) -> Numbered:
    """Number a tree's nodes. By default a node's first empty child stands in for all of those.

    >>> import puretree as pt
    >>> numbered(pt.grow(pt.Table.from_columns({"x": [1, 2, 3]}, ["a", "b", "a"]))).children
    [[1, 2], [], [3, 4], [], []]
    """
    found, stack = Numbered([], [], [], []), [(ROOT, tree.root, 0)]
    while stack:
        path, node, parent = stack.pop()
        number = len(found.nodes)
        found.nodes.append(node)
        found.paths.append(path)
        found.children.append([])
        found.parents.append(parent)
        if number:
            found.children[parent].append(number)
        if isinstance(node, Branch):
            kept = [every_empty or any(child.weights) for child in node.children]
            if False in kept:
                kept[kept.index(False)] = True
            for branch in reversed(list(compress(range(len(kept)), kept))):
                stack.append((path.down(node.test, branch), node.children[branch], number))
    return found
