"""Looking inside a node, whether it is a dict, a tuple or an object."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from inspect import isclass, ismodule, isroutine
from numbers import Real
from typing import Any

import numpy as np
from attrs import field, frozen

from puretree.data.table import Table
from puretree.data.values import plain
from puretree.testing.trees.forms import MISSING

type Place = tuple[Any, ...]  # The fields, keys or positions that lead to a part.

# In {"x": {...}} the key itself is data, so it and its value have places of their own.
KEY, VALUE = "<key>", "<value>"
NUMBER = r"-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
MOST_ITEMS = 8  # On a probe, a longer list holds rows and not branches.


@frozen(eq=False)
class Reader:
    """Finds a table's names, values and labels in whatever a learner made of it."""

    table: Table
    # By each node's id. The node is kept too, so that no other can take its id.
    _opened: dict[int, tuple[Any, dict[Any, Any]]] = field(factory=dict, init=False)

    @cached_property
    def names(self) -> list[str]:
        """The columns' names, in order."""
        return [column.name for column in self.table.columns]

    @cached_property
    def classes(self) -> tuple[Any, ...]:
        """The table's classes, or the different values of a numeric target."""
        return self.table.classes or tuple(self.table.source.target.values.tolist())

    @cached_property
    def words(self) -> re.Pattern[str]:
        """Matches the table's names and categories, and any number."""
        values = {c for column in self.table.columns for c in column.categories}
        known = [*self.names, *(c for c in values if isinstance(c, str))]
        either = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
        return re.compile(rf"(?<![A-Za-z\d.])(?:{either}|{NUMBER})(?![A-Za-z\d])")

    def mentions(self, value: Any) -> list[str]:
        """The names, categories and numbers in some text, such as "x0 <= 2.5?"."""
        return self.words.findall(str(value))

    def wording(self, key: Any) -> Any:
        """A key with the table's own words masked, so that "<= 2" and "<= 7" are one place."""
        is_field = isinstance(key, str) and key.isascii() and key.isidentifier()
        if is_field or not isinstance(key, str | tuple) or self.words.fullmatch(str(key)):
            return plain(key)
        return self.words.sub("#", str(key))

    def parts(self, node: Any) -> dict[Any, Any]:
        """What a node holds, by field, key or position."""
        if id(node) not in self._opened:
            self._opened[id(node)] = node, self._parts(node)
        return self._opened[id(node)][1]

    def _parts(self, node: Any) -> dict[Any, Any]:
        if not isinstance(node, Mapping):
            return items(node)
        found = {self.wording(key): part for key, part in node.items()}
        if not node:
            return found
        key = next((key for key in node if items(node[key])), next(iter(node)))
        as_data = {KEY: key, VALUE: node[key]}
        return as_data | found if len(node) == 1 else found | as_data

    def at(self, node: Any, place: Place) -> Any:
        """The part at a place, or MISSING."""
        for step in place:
            node = self.parts(node).get(step, MISSING)
        return node

    def places(
        self, node: Any, depth: int, above: Sequence[Any] = ()
    ) -> Iterator[tuple[Place, Any]]:
        """Every part of a node, down to a depth, without following a link back up."""
        yield (), node
        is_long = isinstance(node, list | tuple | np.ndarray) and len(items(node)) > MOST_ITEMS
        if depth and not is_long:
            for step, part in self.parts(node).items():
                if not any(part is ancestor for ancestor in (*above, node)):
                    for place, found in self.places(part, depth - 1, (*above, node)):
                        yield (step, *place), found

    def label(self, value: Any) -> Any:
        """The label that a value stands for: itself, or the heaviest if it weighs the classes."""
        classes = () if not self.table.kind.has_classes else self.classes
        if hasattr(value, "iloc"):  # A Series of counts has the classes for its index.
            is_numbered = type(value.index).__name__ == "RangeIndex"
            value = value.to_numpy() if is_numbered else value.to_dict()
        if isinstance(value, np.ndarray):
            value = value.squeeze().tolist() if value.size > 1 else value.ravel().tolist()
        if isinstance(value, list | tuple) and len(value) == len(classes) > 0:
            is_label = len(value) == 1 and value[0] in classes and not isinstance(value[0], float)
            if not is_label and all(isinstance(weight, Real) for weight in value):
                return classes[np.argmax(value)]
        if isinstance(value, list | tuple) and len(value) == 1:
            return self.label(value[0])
        counts = value if isinstance(value, Mapping) else {}
        if counts and all(key in classes and isinstance(n, Real) for key, n in counts.items()):
            return plain(max(counts, key=counts.__getitem__))
        return plain(value)

    def is_class(self, value: Any) -> bool:
        """Whether a value is one of the table's labels."""
        return isinstance(value, str | Real) and value in self.classes


def items(node: Any) -> dict[Any, Any]:
    """A node's keys, positions or fields, as they are. A plain value has none."""
    if isinstance(node, str | Real | None) or node is MISSING:
        return {}
    if isinstance(node, Mapping):
        return dict(node)
    if isinstance(node, list | tuple):
        return dict(zip(getattr(node, "_fields", range(len(node))), node))
    if isinstance(node, np.ndarray):
        return dict(enumerate(node)) if node.ndim == 1 else {}
    if isroutine(node) or isclass(node) or ismodule(node) or hasattr(node, "iloc"):
        return {}
    slots = [name for cls in type(node).__mro__ for name in getattr(cls, "__slots__", ())]
    names = [*getattr(node, "__dict__", ()), *slots]
    return {n: getattr(node, n) for n in names if not n.startswith("__") and hasattr(node, n)}


def spell_place(place: Place) -> str:
    """A place as the report writes it."""
    return ".".join(map(str, place)) or "itself"
