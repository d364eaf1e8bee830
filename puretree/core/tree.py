"""Frozen trees, and the one way to walk them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, TypeAlias

from attrs import field, frozen

from puretree.core.data.columns import Column
from puretree.core.data.values import Value, as_tuple
from puretree.core.display import Displayed
from puretree.core.paths import ROOT, Path
from puretree.core.questions import Test

if TYPE_CHECKING:
    from puretree.core.pruning.decisions import Decision
    from puretree.core.routing.router import Router


class Stop(StrEnum):
    """Why a leaf was not split."""

    PURE = "pure"
    EXHAUSTED = "exhausted"
    EMPTY = "empty"
    NO_GAIN = "no_gain"
    MAX_DEPTH = "max_depth"
    MIN_LEAF = "min_leaf"
    MIN_GAIN = "min_gain"
    PRUNED = "pruned"


@frozen
class Leaf:
    """An answer: a label, the weight of each class that got here, and why growth stopped."""

    label: Value
    weights: tuple[float, ...] = field(converter=as_tuple)
    reason: Stop


@frozen(eq=False, repr=False, getstate_setstate=False)
class Branch:
    """A test with one child for each answer. `label` and `weights` are as a leaf's here."""

    test: Test
    children: "tuple[Node, ...]" = field(converter=as_tuple)
    label: Value
    weights: tuple[float, ...] = field(converter=as_tuple)

    # The generated versions of these four would recurse, and overflow on a deep tree.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Branch) and flatten(self) == flatten(other)

    def __hash__(self) -> int:
        return hash(flatten(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return assemble, (flatten(self),)

    def __repr__(self) -> str:
        children = f"<{len(self.children)} children>"
        return f"Branch({self.test}, {children}, label={self.label!r}, weights={self.weights})"


Node: TypeAlias = Leaf | Branch


@frozen(getstate_setstate=False)
class Tree(Displayed):
    """A root, with all that prediction needs to know about the columns and classes.

    `decisions` tells how pruning made this tree. It is not compared, saved or pickled.
    """

    root: Node
    columns: tuple[Column, ...] = field(converter=as_tuple, repr=False)
    classes: tuple[Value, ...] = field(converter=as_tuple)
    target: str = "class"
    decisions: "tuple[Decision, ...]" = field(default=(), eq=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return Tree, (self.root, self.columns, self.classes, self.target)

    @cached_property
    def n_nodes(self) -> int:
        """How many nodes there are, leaves included."""
        return sum(1 for _ in walk(self))

    @cached_property
    def n_leaves(self) -> int:
        """How many leaves there are, empty ones included."""
        return sum(isinstance(node, Leaf) for _, node in walk(self))

    @cached_property
    def depth(self) -> int:
        """The most tests on the way to a leaf."""
        return max(len(path) for path, _ in walk(self))

    @cached_property
    def tested(self) -> Mapping[str, Column]:
        """The columns that some node tests, by name. Prediction needs no others."""
        names = {node.test.column for _, node in walk(self) if isinstance(node, Branch)}
        return MappingProxyType({c.name: c for c in self.columns if c.name in names})

    @cached_property
    def router(self) -> "Router":
        """The tree laid out in arrays, once, for sending many rows down it."""
        from puretree.core.routing.router import Router

        return Router.of(self)


def walk(tree: Tree | Node) -> Iterator[tuple[Path, Node]]:
    """Every node with the path that leads to it: parents first, children in order.

    >>> import puretree as pt
    >>> tree = pt.grow(pt.Table.from_columns({"x": [1, 2]}, ["a", "b"]))
    >>> for path, node in walk(tree):
    ...     match node:
    ...         case Leaf(label):
    ...             print(path, "gives", label)
    x <= 1.5 gives a
    x > 1.5 gives b
    """
    stack = [(ROOT, tree.root if isinstance(tree, Tree) else tree)]
    while stack:
        path, node = stack.pop()
        yield path, node
        if isinstance(node, Branch):
            stack += reversed(list(zip(path.below(node.test), node.children)))


def errors(weights: Sequence[float]) -> float:
    """The weight that a leaf gets wrong: all but the majority's."""
    return sum(weights) - max(weights)


Flat: TypeAlias = Leaf | tuple[Test, Value, tuple[float, ...]]


def flatten(root: Node) -> tuple[Flat, ...]:
    """The nodes in `walk`'s order, each branch without its children."""
    return tuple(
        node if isinstance(node, Leaf) else (node.test, node.label, node.weights)
        for _, node in walk(root)
    )


def assemble(flat: Iterable[Flat]) -> Node:
    """The root that `flatten` took apart."""
    done: list[Node] = []
    for entry in reversed(list(flat)):
        if isinstance(entry, Leaf):
            done.append(entry)
        else:
            test, label, weights = entry
            done.append(Branch(test, [done.pop() for _ in range(test.n_branches)], label, weights))
    [root] = done
    return root
