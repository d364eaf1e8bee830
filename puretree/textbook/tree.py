"""Frozen trees. A first reading needs only the fields of `Leaf` and `Branch`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import StrEnum
from functools import cached_property
from importlib import import_module
from typing import Any

from attrs import evolve, field, frozen

from puretree.data.checks import check_kinds
from puretree.data.columns import Column
from puretree.data.depth import any_depth
from puretree.data.paths import ROOT, Decision, Path
from puretree.data.reading import Reading
from puretree.data.values import Value, as_tuple
from puretree.textbook.impurity import Impurity, Weights, impurity_removed
from puretree.textbook.questions import Test


class Stop(StrEnum):
    """Why a leaf was not split."""

    # The three of figure 4.2.
    PURE = "pure"
    EXHAUSTED = "exhausted"
    EMPTY = "empty"
    # C4.5 found no test worth making.
    NO_GAIN = "no_gain"
    # A recipe's limits.
    MAX_DEPTH = "max_depth"
    MAX_LEAVES = "max_leaves"
    MIN_LEAF = "min_leaf"
    MIN_GAIN = "min_gain"
    # It was a branch once.
    PRUNED = "pruned"


@frozen
class Leaf:
    """An answer: a label, the weight of each class that got here, and why growth stopped."""

    label: Value
    weights: Weights = field(converter=as_tuple)
    reason: Stop


@frozen(eq=False, repr=False, getstate_setstate=False)
class Branch:
    """An inner node: a test, and a child for each answer.

    `label` and `weights` are what a leaf here would have. `gain` is the test's, if that is known.
    It is not compared.
    """

    test: Test
    children: tuple[Node, ...] = field(converter=as_tuple)
    label: Value
    weights: Weights = field(converter=as_tuple)
    gain: float | None = None

    def removed(self, impurity: Impurity) -> float:
        """How much purer the children are. This is the gain, unless blank rows were shared out."""
        parts = [child.weights for child in self.children if any(child.weights)]
        return impurity_removed(self.weights, parts, impurity)

    # Python's own versions of these four would overflow its stack on a deep tree.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Branch) and flatten(self) == flatten(other)

    def __hash__(self) -> int:
        return hash(flatten(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return assemble, (flatten(self), [n.gain for _, n in walk(self) if isinstance(n, Branch)])

    def __repr__(self) -> str:
        children = f"<{len(self.children)} children>"
        return f"Branch({self.test!r}, {children}, label={self.label!r}, weights={self.weights})"


type Node = Leaf | Branch


@frozen(eq=False, getstate_setstate=False)
class Tree:
    """A root, with all that prediction needs to know about the columns and classes.

    `decisions` tells how pruning made this tree. It is not compared, saved or pickled.
    `reading` tells how the training file was read, and `impurity` what the tree was grown by.
    They are saved, but not compared.
    """

    root: Node
    columns: tuple[Column, ...] = field(converter=as_tuple, repr=False)
    classes: tuple[Value, ...] = field(converter=as_tuple)
    target: str = "class"
    decisions: tuple[Decision, ...] = field(default=(), converter=as_tuple, repr=False)
    reading: Reading | None = field(default=None, repr=False)
    impurity: Impurity | None = field(default=None, repr=False)

    @cached_property
    def n_nodes(self) -> int:
        """How many nodes there are, leaves included."""
        return 1 + sum(len(node.children) for node in forks(self.root))

    @cached_property
    def n_leaves(self) -> int:
        """How many leaves there are, empty ones included."""
        return 1 + sum(len(node.children) - 1 for node in forks(self.root))

    @cached_property
    def depth(self) -> int:
        """The most tests on the way to a leaf."""
        return fold(self.root, lambda node, below: 1 + max(below) if below else 0)

    @cached_property
    def tested(self) -> Mapping[str, Column]:
        """The columns that some node tests, by name. Prediction needs no others."""
        names = {name for node in forks(self.root) for name in node.test.columns}
        keys = self.reading.keys if self.reading else ()
        columns = {c.name: evolve(c, keys=keys) for c in self.columns if c.name in names}
        return frozendict(columns)

    @cached_property
    def saved_columns(self) -> tuple[Column, ...]:
        """The columns, without the categories of untested ones, which may be private."""
        return tuple(c if c.name in self.tested else Column(c.name, c.kind) for c in self.columns)

    def _contents(self) -> tuple[Any, ...]:
        return self.root, self.saved_columns, self.classes, self.target

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and self._contents() == other._contents()

    def __hash__(self) -> int:
        return hash(self._contents())

    def __reduce__(self) -> tuple[Any, ...]:
        # A user's own impurity may be a lambda, which cannot be pickled.
        is_ours = getattr(self.impurity, "__module__", "").startswith("puretree.")
        return Tree, (*self._contents(), (), self.reading, self.impurity if is_ours else None)

    def _repr_svg_(self) -> str:
        """A notebook asks the tree itself for a picture, so the drawing code is found by name."""
        return str(import_module("puretree.render.svg").to_svg(self))


def as_tree(model: Any) -> Tree:
    """A tree itself, or the tree of a fitted estimator."""
    tree: Tree = getattr(model, "tree_", model)
    check_kinds((tree, Tree))
    return tree


def walk(tree: Tree | Node) -> Iterator[tuple[Path, Node]]:
    """Every node with the path that leads to it: parents first, children in order.

    >>> import puretree as pt
    >>> tree = pt.grow(pt.Table.from_columns({"x": [1, 2]}, ["a", "b"]))
    >>> [(str(path), node.label) for path, node in walk(tree) if isinstance(node, Leaf)]
    [('x <= 1.5', 'a'), ('x > 1.5', 'b')]
    """
    stack = [(ROOT, tree.root if isinstance(tree, Tree) else tree)]
    while stack:
        path, node = stack.pop()
        yield path, node
        if isinstance(node, Branch):
            stack += reversed(list(zip(path.below(node.test), node.children)))


def forks(root: Node) -> Iterator[Branch]:
    """The nodes that are not leaves."""
    stack = [root] if isinstance(root, Branch) else []
    while stack:
        yield (node := stack.pop())
        stack += [child for child in node.children if isinstance(child, Branch)]


@any_depth()
def fold[T](node: Node, combine: Callable[[Node, list[T]], T]) -> T:
    """Work out something for each node from the same thing for its children."""
    children = node.children if isinstance(node, Branch) else ()
    below = [fold(c, combine) if isinstance(c, Branch) else combine(c, []) for c in children]
    return combine(node, below)


type Flat = Leaf | tuple[Test, Value, Weights]


def flatten(root: Node) -> tuple[Flat, ...]:
    """The nodes in `walk`'s order, each branch without its children."""
    return tuple(
        node if isinstance(node, Leaf) else (node.test, node.label, node.weights)
        for _, node in walk(root)
    )


def assemble(flat: Iterable[Flat], gains: Iterable[float | None]) -> Node:
    """The root that `flatten` took apart, given its branches' gains in the same order."""
    done: list[Node] = []
    gains = list(gains)
    for entry in reversed(list(flat)):
        if isinstance(entry, Leaf):
            done.append(entry)
        else:
            test, label, weights = entry
            children = [done.pop() for _ in range(test.n_branches)]
            done.append(Branch(test, children, label, weights, gains.pop()))
    [root] = done
    return root
