"""A tree's nodes by number, for work that goes up and down it more than once."""

from typing import NamedTuple

from puretree.paths import Path
from puretree.tree import Node, Tree, walk


class Numbered(NamedTuple):
    """Lists in `walk`'s order, so the root is 0 and a subtree is a range of numbers."""

    nodes: list[Node]
    paths: list[Path]
    children: list[list[int]]
    parents: list[int]  # The root is its own.

    def number_at(self, path: Path) -> int:
        """The node that a path leads to."""
        number = 0
        for condition in path:
            number = self.children[number][condition.branch]
        return number

    def speaker(self, number: int) -> Node:
        """The node that answers for this one: itself, or if no row came here, its parent."""
        node = self.nodes[number]
        return node if any(node.weights) else self.nodes[self.parents[number]]

    def share(self, number: int) -> float:
        """A node's share of its parent's weight."""
        return sum(self.nodes[number].weights) / sum(self.nodes[self.parents[number]].weights)


def numbered(tree: Tree) -> Numbered:
    """Number a tree's nodes.

    >>> import puretree as pt
    >>> numbered(pt.grow(pt.Table.from_columns({"x": [1, 2, 3]}, ["a", "b", "a"]))).children
    [[1, 2], [], [3, 4], [], []]
    """
    found = Numbered([], [], [], [])
    line: list[int] = []  # The number of the node at each depth on the way down.
    for number, (path, node) in enumerate(walk(tree)):
        line[path.depth :] = [number]
        if path.depth:
            found.children[line[-2]].append(number)
        found.nodes.append(node)
        found.paths.append(path)
        found.children.append([])
        found.parents.append(line[-2] if path.depth else 0)
    return found
