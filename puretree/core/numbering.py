"""A tree's nodes by number, for work that goes up and down it more than once."""

from collections.abc import Container
from typing import NamedTuple

from puretree.core.paths import Path
from puretree.core.recursion import Recursive, run
from puretree.core.tree import Branch, Leaf, Node, Stop, Tree, walk


class Numbered(NamedTuple):
    """Lists in `walk`'s order, so the root is 0 and a subtree is a range of numbers."""

    nodes: list[Node]
    paths: list[Path]
    children: list[list[int]]

    def cut_at(self, numbers: Container[int]) -> Node:
        """The root, with a leaf in place of each of these branches."""
        return run(self._cut_at(numbers, 0))

    def _cut_at(self, numbers: Container[int], number: int) -> Recursive[Node]:
        node = self.nodes[number]
        if isinstance(node, Leaf):
            return node
        if number in numbers:
            return Leaf(node.label, node.weights, Stop.PRUNED)
        children = yield [self._cut_at(numbers, child) for child in self.children[number]]
        return Branch(node.test, children, node.label, node.weights)


def numbered(tree: Tree) -> Numbered:
    """Number a tree's nodes.

    >>> import puretree as pt
    >>> numbered(pt.grow(pt.Table.from_columns({"x": [1, 2, 3]}, ["a", "b", "a"]))).children
    [[1, 2], [], [3, 4], [], []]
    """
    found = Numbered([], [], [])
    line: list[int] = []  # The number of the node at each depth on the way down.
    for number, (path, node) in enumerate(walk(tree)):
        line[path.depth :] = [number]
        if path.depth:
            found.children[line[-2]].append(number)
        found.nodes.append(node)
        found.paths.append(path)
        found.children.append([])
    return found
