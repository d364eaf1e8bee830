"""Frozen trees, and two ways of going through one."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import cached_property
from typing import ClassVar

from attrs import field, frozen

from puretree.data.columns import Column
from puretree.data.paths import ROOT, Path
from puretree.data.trees import BranchBase, TreeBase, every_node
from puretree.data.values import Value, as_tuple
from puretree.textbook.impurity import Weights
from puretree.textbook.questions import Test


class Stop(StrEnum):
    """Why a leaf was not split."""

    # The three of figure 4.2.
    PURE = "pure"
    EXHAUSTED = "exhausted"
    EMPTY = "empty"
    # There were tests, but the recipe chose none.
    NO_GAIN = "no_gain"
    # A recipe's limits.
    MAX_DEPTH = "max_depth"
    MAX_LEAVES = "max_leaves"  # This takes a queue, which is in pruning/budget.py.
    MIN_LEAF = "min_leaf"  # Too little weight, by `min_leaf` or by `min_split`.
    MIN_GAIN = "min_gain"
    # It was a branch once.
    PRUNED = "pruned"


@frozen
class Leaf:
    """An answer: a label, the weight of each class that got here, and why growth stopped."""

    label: Value
    weights: Weights = field(converter=as_tuple)
    reason: Stop

    children: ClassVar[tuple[()]] = ()


@frozen(eq=False, repr=False)  # The base compares and prints a branch, however deep it is.
class Branch(BranchBase):
    """An inner node: a test, and a child for each answer. In the figure, a branch is an edge.

    `label` and `weights` are what a leaf here would have. `gain` is the test's, if that is known.
    """

    test: Test
    children: tuple[Node, ...] = field(converter=as_tuple)
    label: Value
    weights: Weights = field(converter=as_tuple)
    gain: float | None = None


type Node = Leaf | Branch


@frozen(eq=False)
class Tree(TreeBase):
    """A root, with all that prediction needs to know about the columns and classes."""

    root: Node
    columns: tuple[Column, ...] = field(converter=as_tuple, repr=False)
    classes: tuple[Value, ...] = field(converter=as_tuple)
    target: str = "class"  # The name of the column that is predicted.

    @cached_property
    def n_nodes(self) -> int:
        """How many nodes there are, leaves included."""
        return fold(self.root, lambda node, below: 1 + sum(below))

    @cached_property
    def n_leaves(self) -> int:
        """How many leaves there are, empty ones included."""
        return fold(self.root, lambda node, below: sum(below) if below else 1)

    @cached_property
    def depth(self) -> int:
        """The most tests on the way to a leaf."""
        return fold(self.root, lambda node, below: 1 + max(below) if below else 0)


# These two are loops, since a tree can be deeper than Python lets a function call itself.


def walk(tree: Tree | Node) -> Iterator[tuple[Path, Node]]:
    """Every node with the path that leads to it: parents first, children in order.

    >>> import puretree as pt
    >>> tree = pt.grow(pt.Table.from_columns({"x": [1, 2]}, ["a", "b"]))
    >>> [(str(path), node.label) for path, node in walk(tree) if isinstance(node, Leaf)]
    [('x <= 1.5', 'a'), ('x > 1.5', 'b')]
    """
    waiting = [(ROOT, tree.root if isinstance(tree, Tree) else tree)]
    while waiting:
        path, node = waiting.pop()
        yield path, node
        if isinstance(node, Branch):
            paths = path.below(node.test)  # One for each branch.
            waiting += reversed(list(zip(paths, node.children)))


def fold[T](root: Node, combine: Callable[[Node, list[T]], T]) -> T:
    """Work out something for each node from the same thing for its children."""
    done: list[T] = []
    for node in reversed(every_node(root)):  # Backwards, a node's children are done just before it.
        below = [done.pop() for _ in node.children]
        done.append(combine(node, below))
    return done.pop()
