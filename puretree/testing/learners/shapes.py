"""Where a learner's nodes keep their column, cut, children and label, and reading them there."""

import re
from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from typing import Any, Literal

from attrs import frozen

from puretree.data.columns import Column
from puretree.data.errors import PureTreeError, brief
from puretree.data.values import plain
from puretree.testing.learners.parts import NUMBER, Place, Reader, items, spell_place
from puretree.testing.trees.forms import MISSING, Broken, Fork, cut_at, is_number, one_side, respelt
from puretree.textbook.questions import Multiway

MOST_LEVELS = 100
DEFAULT = re.compile(r"(?i)default|fallback|^_*(none|others?|else|unknown|\*|其他|默认)_*$")


@frozen(kw_only=True)
class Shape:
    """The layout of a learner's nodes for one kind of column."""

    root: Place
    column: Place
    among_the_rest: bool = False  # A column's position counts only those that are not yet used.
    children: Place  # Of whatever holds the branches.
    child: Place = ()  # Within a branch, if that is a record.
    label: Place
    # With "each" there is a branch for each category. Otherwise `sides` holds the two branches:
    # first the one for which the relation to the cut holds.
    relation: Literal["each", "in", "<=", "<"]
    sides: tuple[Any, ...] = ()
    cut: Place | None = None  # With "each", a record's category. None means the keys, or 0.

    @property
    def is_numeric(self) -> bool:
        """Whether it is the layout of a threshold."""
        return self.relation in ("<=", "<")

    def described(self) -> dict[str, str]:
        """Each finding by name, as the report gives it and as a user may state it."""
        found = {"root": spell_place(self.root), "column": spell_place(self.column)}
        if self.among_the_rest:
            found["position"] = "among the unused"
        if self.cut is not None:
            found["cut"] = spell_place(self.cut)
        if self.sides:
            names = ("low", "high") if self.is_numeric else ("yes", "no")
            found |= {n: spell_place((*self.children, s)) for n, s in zip(names, self.sides)}
        else:
            found["children"] = spell_place((*self.children, *self.child))
        if self.is_numeric:
            found["equal"] = "low" if self.relation == "<=" else "high"
        return found | {"label": spell_place(self.label)}

    def __str__(self) -> str:
        return ", ".join(f"{name}={place}" for name, place in self.described().items())


def read_tree(grown: Any, shapes: Sequence[Shape], reader: Reader) -> Any:
    """A learner's tree as forks and labels."""
    return _read(reader.at(grown, shapes[0].root), shapes, reader, reader.names, ())


def _read(
    node: Any, shapes: Sequence[Shape], reader: Reader, unused: list[str], above: tuple[int, ...]
) -> Any:
    if id(node) in above or len(above) > MOST_LEVELS:
        return Broken("the tree goes on without end")
    forks: list[tuple[bool, Fork | Broken]] = []
    for shape in shapes:
        if branches := _branches(node, shape, reader):
            try:
                column = _column(node, shape, reader, unused)
                suits = shape.is_numeric == (column.kind != "categorical")
                forks.append((not suits, _fork(node, branches, column, shape, reader)))
            except PureTreeError as error:
                forks.append((True, Broken(str(error))))
    if not forks:
        return _leaf(node, shapes, reader)
    _, fork = min(forks, key=lambda found: (found[0], isinstance(found[1], Broken)))
    if isinstance(fork, Broken):
        return fork
    if isinstance(fork.test, Multiway) or not any(shape.is_numeric for shape in shapes):
        unused = [name for name in unused if name != fork.test.column]
    below = [
        MISSING
        if child is None or child is MISSING
        else _read(child, shapes, reader, unused, (*above, id(node)))
        for child in fork.children
    ]
    return Fork(fork.test, below)


def _leaf(node: Any, shapes: Sequence[Shape], reader: Reader) -> Any:
    held = reader.at(node, shapes[0].label)
    label = reader.label(node if held is MISSING else held)
    if node is MISSING or items(label):
        return Broken(
            f"the leaf {brief(label)} holds no label" if items(label) else "no tree is left"
        )
    return label


def _branches(node: Any, shape: Shape, reader: Reader) -> dict[Any, Any]:
    """A node's branches by their keys. A leaf has none."""
    if reader.at(node, shape.column) is None or reader.at(node, shape.column) is MISSING:
        return {}
    holder = reader.at(node, shape.children)
    found = items(holder)
    if shape.sides:
        parts = reader.parts(holder)
        found = {side: parts.get(side) for side in shape.sides}
    return found if any(branch is not None for branch in found.values()) else {}


def _column(node: Any, shape: Shape, reader: Reader, unused: list[str]) -> Column:
    written, names = plain(reader.at(node, shape.column)), reader.names
    if isinstance(written, str) and written not in names:
        named = [word for word in reader.mentions(written) if word in names]
        written = named[0] if named else next(map(int, re.findall(r"\d+", written)), written)
    if isinstance(written, Real) and not isinstance(written, bool):
        among = unused if shape.among_the_rest else names
        written = dict(enumerate(among)).get(written, written)  # type: ignore[call-overload]
    if not isinstance(written, str) or written not in names:
        raise PureTreeError(f"a node tests {brief(written)}, which is not one of the columns")
    return reader.table.source[written].column


def _fork(
    node: Any, branches: Mapping[Any, Any], column: Column, shape: Shape, reader: Reader
) -> Fork:
    if shape.relation == "each":
        keys = [k if shape.cut is None else reader.at(b, shape.cut) for k, b in branches.items()]
        values = [_values(key, column, reader) for key in keys]
        named = {value[0]: branch for value, branch in zip(values, branches.values()) if value}
        if not named or max(map(len, values)) > 1:
            raise PureTreeError(f"the branches {brief(keys)} are not values of {column.name!r}")
        below = {value: reader.at(branch, shape.child) for value, branch in named.items()}
        spare = {k: reader.at(b, shape.child) for k, b in zip(keys, branches.values())}
        for default in defaults(node, spare, shape.label, reader)[:1]:
            others = [value for value in column.categories if value not in below]
            below |= dict.fromkeys([*others, "(default)"], default)
        return Fork(Multiway(column.name, below), list(below.values()))
    written = 0 if shape.cut is None else reader.at(node, shape.cut)
    if shape.cut == shape.column and column.name not in str(written):
        written = re.sub(r"\d+", "", str(written), count=1)  # The first number is the column's.
    children = [reader.at(branch, shape.child) for branch in branches.values()]
    if not (values := _values(written, column, reader, shape.is_numeric)):
        raise PureTreeError(f"the test of {column.name!r} has {brief(written)} for its value")
    if shape.is_numeric:
        return Fork(cut_at(column, values[0], strict=shape.relation == "<"), children)
    return Fork(one_side(column, values), children)


def defaults(node: Any, branches: Mapping[Any, Any], label: Place, reader: Reader) -> list[Any]:
    """The leaves that a node keeps for the values that have no branch, as a branch or a field."""
    held = [*branches.items(), *items(node).items()]
    leaves = [leaf for key, leaf in held if DEFAULT.search(str(key))]
    is_label = reader.is_class if reader.table.classes else is_number
    return [
        leaf
        for leaf in leaves
        if is_label(reader.label(leaf)) or is_label(reader.label(reader.at(leaf, label)))
    ]


def _values(written: Any, column: Column, reader: Reader, is_cut: bool = False) -> list[Any]:
    """The values of a column that a key or a field gives: itself, its members or its words."""
    written = plain(written)
    if isinstance(written, list | tuple | set | frozenset) or getattr(written, "ndim", False):
        return [value for member in written for value in _values(member, column, reader, is_cut)]
    if isinstance(written, str) and written not in column.codes:
        words = [word for word in reader.mentions(written) if word not in reader.names]
        numbers = [
            float(w) if re.fullmatch(NUMBER, w) and w not in column.codes else w for w in words
        ]
        found = [
            value
            for word in numbers
            if word != written
            for value in _values(word, column, reader, is_cut)
        ]
        return found[:1] if is_cut or " : " in written else found
    if not isinstance(written, str | Real):
        return []
    if column.kind != "categorical" or is_cut:
        return [written] if isinstance(written, Real) else []
    value = respelt(int(written) if isinstance(written, Integral) else written, column)
    return [value] if value in column.codes else []
