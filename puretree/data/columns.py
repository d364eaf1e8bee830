"""What a tree knows about a column, and how a column's cells become small integers."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any, Literal, TypeAlias

import numpy as np
from attrs import field, frozen

from puretree.data.cells import Cells, plain_list
from puretree.data.values import (
    EXACT_FLOATS,
    Value,
    as_date,
    as_number,
    as_tuple,
    kind_of,
    plain,
    spell,
)
from puretree.support.arrays import Array, Bools, Ints, run_starts
from puretree.support.errors import PureTreeError, brief, some
from puretree.support.records import Record

Kind: TypeAlias = Literal["numeric", "categorical", "date"]

BLANK = -1  # The code of a blank cell. A column's values take the codes from 0 up, in order.

_ORDERED_KINDS: Mapping[str, Kind] = {"number": "numeric", "date": "date"}


@frozen(getstate_setstate=False)
class Column(Record):
    """A column's name and kind and, if it is categorical, its categories in order."""

    name: str
    kind: Kind
    categories: tuple[Value, ...] = field(default=(), converter=as_tuple)

    @cached_property
    def codes(self) -> Mapping[Value, int]:
        """The code of each category."""
        return MappingProxyType({value: code for code, value in enumerate(self.categories)})

    def read(self, cell: Any) -> Any:
        """One cell to predict from, as a value that this column's tests can compare."""
        if (value := plain(cell)) is None:
            return None
        kind = kind_of(type(value))
        if self.kind == _ORDERED_KINDS.get(kind):
            return as_date(as_number(value)) if kind == "date" else as_number(value)
        if self.kind != "categorical":
            wanted = "numbers" if self.kind == "numeric" else "dates"
        elif not self.categories or kind == kind_of(type(self.categories[0])):
            return value
        elif kind == "boolean" and self.spells_booleans:
            return next(
                (c for c in self.categories if str(c).lower() == spell(value)), spell(value)
            )
        else:
            wanted = f"categories such as {some(self.categories, 3)}"
        raise PureTreeError(f"column {self.name!r} needs {wanted}, got {brief(value)}; convert it")

    @property
    def spells_booleans(self) -> bool:
        """Whether the categories are the words true and false, which a frame holds as booleans."""
        return all(isinstance(c, str) and c.lower() in ("true", "false") for c in self.categories)


def kind_of_cells(name: str, cells: Cells) -> str:
    """The one kind of value that a column holds, or "blank"."""
    if not isinstance(cells.values, list):
        return "date" if cells.values.dtype.kind == "M" else "number"
    kinds = {kind_of(cls) for cls in set(map(type, cells.values)) - {type(None)}}
    if len(kinds) > 1:
        examples = {kind_of(type(cell)): cell for cell in cells.values[::-1] if cell is not None}
        found = " and ".join(f"{kind} ({brief(cell)})" for kind, cell in sorted(examples.items()))
        raise PureTreeError(f"column {name!r} mixes {found}; convert it to one kind")
    return kinds.pop() if kinds else "blank"


def numbers_of(cells: Cells) -> Array:
    """A column of numbers or dates in an array that loses no digit. A blank's place holds junk."""
    values = cells.values
    if isinstance(values, list):
        return _exact_array([0 if value is None else value for value in values])
    if values.dtype.kind == "M":
        return values.view(np.int64)
    return np.ascontiguousarray(values, float if values.dtype.kind == "f" else None)


def _exact_array(values: list[Any]) -> Array:
    if not set(map(type, values)) <= {int, float}:
        values = list(map(as_number, values))
    array = np.array(values)
    rounded = array.dtype.kind == "f" and np.abs(array).max(initial=0) >= EXACT_FLOATS
    return np.array(values, dtype=object) if rounded and array.tolist() != values else array


def encode(
    name: str, cells: Cells, declared: Iterable[Value] | None = None, categorical: bool = False
) -> tuple[Column, Array, Ints]:
    """Describe a column, list its distinct values in order, and give each cell's code.

    >>> _, values, codes = encode("x", Cells([0.7, None, 0.2, 0.7]))
    >>> values.tolist(), codes.tolist()
    ([0.2, 0.7], [1, -1, 0, 1])
    """
    if cells.picks is not None:
        column, values, codes = encode(name, cells.unpicked, declared, categorical)
        return column, values, codes.take(cells.picks)
    kind = kind_of_cells(name, cells)
    order = cells.order if declared is None else declared
    if order is None and not categorical and kind in _ORDERED_KINDS:
        return Column(name, _ORDERED_KINDS[kind]), *rank(numbers_of(cells), cells.blanks())
    if order is None and not categorical and kind.lower() == "timedelta":
        raise PureTreeError(f"column {name!r} holds durations; convert them to days or seconds")
    if isinstance(cells.values, np.ndarray) and kind == "number":  # Look each one up only once.
        distinct, ranks = rank(numbers_of(cells), cells.blanks())
        if order is None:
            return Column(name, "categorical", distinct.tolist()), distinct, ranks
        return encode(name, Cells([*distinct.tolist(), None], picks=ranks), order, True)
    listed = cells.tolist()
    column = Column(name, "categorical", _categories(name, listed, order))
    codes = np.fromiter(map({None: BLANK, **column.codes}.get, listed), np.int32, len(listed))
    return column, np.fromiter(column.categories, object), codes


def rank(numbers: Array, blank: Bools) -> tuple[Array, Ints]:
    """The distinct known numbers in order, and each cell's code."""
    order = _known_in_order(numbers, blank) if np.count_nonzero(blank) else numbers.argsort()
    numbers = numbers[order]
    new = run_starts(numbers)
    codes = np.full(len(blank), BLANK, dtype=np.int32)
    codes[order] = np.add.accumulate(new.astype(np.int32), dtype=np.int32) - 1
    return numbers[new] + 0, codes  # Adding zero turns -0.0 into 0.0.


def _known_in_order(numbers: Array, blank: Bools) -> Ints:
    known = (~blank).nonzero()[0]
    return known[numbers[known].argsort()]


def unhashable(name: str) -> PureTreeError:
    """The error for cells, such as lists, that cannot be categories."""
    return PureTreeError(f"column {name!r} holds an unhashable value; use text or numbers")


def _categories(name: str, values: list[Any], order: Iterable[Value] | None) -> Sequence[Value]:
    try:
        found = set(values) - {None}
    except TypeError:
        raise unhashable(name) from None
    if order is None:
        try:
            return sorted(found)
        except TypeError:
            return sorted(found, key=repr)
    declared = plain_list(order)
    kind_of_cells(name, Cells([*declared, *found]))
    if len(set(declared) - {None}) < len(declared):
        raise PureTreeError(f"the order given for {name!r} has a blank or a repeat; remove it")
    if missing := sorted(found - set(declared), key=repr):
        raise PureTreeError(
            f"column {name!r} has {some(missing)}, which the declared values "
            f"({some(declared)}) leave out; declare them all"
        )
    return declared
