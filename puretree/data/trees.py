"""What trees need as Python values: to be compared and shown, however deep they are."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from importlib import import_module
from typing import Any

from attrs import evolve, field, frozen

from puretree.data.columns import Column
from puretree.data.paths import Decision
from puretree.data.reading import Reading
from puretree.data.targets import Classes, Kind, Numbers
from puretree.data.values import as_tuple


def every_node(root: Any) -> list[Any]:
    """The nodes in `walk`'s order, without their paths."""
    found, waiting = [], [root]
    while waiting:
        found.append(node := waiting.pop())
        waiting += reversed(node.children)
    return found


def forks(root: Any) -> list[Any]:
    """The nodes that are not leaves."""
    return [node for node in every_node(root) if node.children]


def flatten(root: Any) -> tuple[Any, ...]:
    """The nodes in `walk`'s order: a leaf as it is, and a branch as its test, label and weights."""
    nodes = every_node(root)
    return tuple((n.test, n.label, n.weights) if n.children else n for n in nodes)


def assemble(flat: Iterable[Any], gains: Iterable[float | None], branch: Callable[..., Any]) -> Any:
    """The root that `flatten` took apart, given its branches' gains and how to make a branch."""
    done, gains = list[Any](), list(gains)
    for entry in reversed(list(flat)):
        if isinstance(entry, tuple):
            test, label, weights = entry
            children = [done.pop() for _ in range(test.n_branches)]
            entry = branch(test, children, label, weights, gains.pop())
        done.append(entry)
    [root] = done
    return root


class BranchBase:
    """Python's own versions of these methods would overflow its stack. Gains are not compared."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BranchBase) and flatten(self) == flatten(other)

    def __hash__(self) -> int:
        return hash(flatten(self))

    def __repr__(self: Any) -> str:
        children = f"<{len(self.children)} children>"
        return f"Branch({self.test!r}, {children}, label={self.label!r}, weights={self.weights})"


@frozen(eq=False, kw_only=True)
class TreeBase:
    """What a tree knows besides the book's tree. None of these fields is compared."""

    # These two are saved: how the training file was read, and the impurity that grew the tree.
    reading: Reading | None = field(default=None, repr=False)
    impurity: Callable[[Any], float] | None = field(default=None, repr=False)
    # These are neither saved nor pickled: how it was grown, and what pruning weighed.
    recipe: Any = field(default=None, repr=False)
    shortcuts: Any = field(default=None, repr=False)
    decisions: tuple[Decision, ...] = field(default=(), converter=as_tuple, repr=False)

    @cached_property
    def kind(self: Any) -> Kind:
        """What the tree predicts."""
        return Classes(self.classes) if self.classes else Numbers(self.root.weights)

    @cached_property
    def tested(self: Any) -> Mapping[str, Column]:
        """The columns that some node tests, by name. Prediction needs no others."""
        names = {name for node in forks(self.root) for name in node.test.columns}
        keys = self.reading.keys if self.reading else ()
        return frozendict({c.name: evolve(c, keys=keys) for c in self.columns if c.name in names})

    @cached_property
    def saved_columns(self: Any) -> tuple[Column, ...]:
        """The columns, without the categories of untested ones, which may be private."""
        return tuple(c if c.name in self.tested else Column(c.name, c.kind) for c in self.columns)

    def as_grown[T](self, table: T) -> T:
        """Training rows with the shortcuts that growing had, for a pruning that is called alone."""
        rows: Any = table
        return table if rows.shortcuts else evolve(rows, shortcuts=self.shortcuts)

    def _contents(self: Any) -> tuple[Any, ...]:
        return self.root, self.saved_columns, self.classes, self.target

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TreeBase) and self._contents() == other._contents()

    def __hash__(self) -> int:
        return hash(self._contents())

    # Python and notebooks ask the tree itself to show, so the code for that is found by name.
    def __str__(self) -> str:
        return str(import_module("puretree.render.text").to_text(self))

    def _repr_svg_(self) -> str:
        return str(import_module("puretree.render.svg").to_svg(self))
