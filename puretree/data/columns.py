"""What a tree knows about a column, and how a column's cells become small integers."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from functools import cached_property
from itertools import product
from typing import Any, Literal

import numpy as np
from attrs import field, frozen

from puretree.data.arrays import Array, Bools, Ints, run_starts
from puretree.data.cells import Cells, plain_list
from puretree.data.errors import PureTreeError, brief, some
from puretree.data.records import Record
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
from puretree.data.words import BOOLEANS, Key, is_missing, tidy

type Kind = Literal["numeric", "categorical", "date"]

BLANK = -1  # The code of a blank cell. A column's values take the codes from 0 up, in order.

_ORDERED_KINDS: Mapping[str, Kind] = {"number": "numeric", "date": "date"}
_NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?")


@frozen(getstate_setstate=False)
class Column(Record):
    """A column's name and kind and, if it is categorical, its categories in order.

    `ordered` says that this order is a ranking. `keys` are the ways in which other spellings
    match a category; only a column that was read from a file has any.
    """

    name: str
    kind: Kind
    categories: tuple[Value, ...] = field(default=(), converter=as_tuple)
    ordered: bool = False
    keys: tuple[Key, ...] = field(default=(), eq=False, repr=False)

    @cached_property
    def codes(self) -> Mapping[Value, int]:
        """The code of each category."""
        return frozendict({value: code for code, value in enumerate(self.categories)})

    @cached_property
    def booleans(self) -> Mapping[bool, Value]:
        """The category for each of True and False, if the column holds no other."""
        found = {BOOLEANS.get(spell(value).lower()): value for value in self.categories[:3]}
        truths = {truth: value for truth, value in found.items() if truth is not None}
        return frozendict(truths if len(truths) == len(self.categories) else {})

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
            return self.match(value) if kind == "text" else value
        elif self.booleans and value in (True, False):  # Which 1 and 0 are too.
            return self.booleans.get(value, spell(bool(value)))
        elif is_saved_as_text(value) and isinstance(next(iter(self.categories)), str):
            return str(value)
        else:
            wanted = f"categories such as {some(self.categories, 3)}"
        raise PureTreeError(f"column {self.name!r} needs {wanted}, got {brief(value)}; convert it")

    def match(self, word: str) -> Value:
        """The one category that a word spells, or else the word itself."""
        if word not in self.codes:
            for key in self.keys:
                if (found := self._spellings.get((key, key(tidy(word))))) is not None:
                    return found
        return word

    @cached_property
    def _spellings(self) -> Mapping[tuple[Key, str], Value]:
        """The category that each spelling stands for, or None if several share it."""
        found: dict[tuple[Key, str], Value] = {}
        for key, category in product(self.keys, self.categories):
            spelling = key, key(spell(category))
            found[spelling] = None if spelling in found else category
        return frozendict(found)


def is_saved_as_text(value: object) -> bool:
    """Whether a value is one of pandas' intervals or periods, which its text identifies."""
    return type(value).__name__ in ("Interval", "Period")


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
        return values.astype("M8[us]", copy=False).view(np.int64)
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
        distinct, ranks = rank(numbers_of(cells), cells.blanks())
        _check_none_merged(name, cells, len(distinct))
        return Column(name, _ORDERED_KINDS[kind]), distinct, ranks
    if order is None and not categorical and kind.lower() == "timedelta":
        raise PureTreeError(f"column {name!r} holds durations; convert them to days or seconds")
    if isinstance(cells.values, np.ndarray) and kind == "number":  # Look each one up only once.
        distinct, ranks = rank(numbers_of(cells), cells.blanks())
        if order is None:
            return Column(name, "categorical", distinct.tolist()), distinct, ranks
        return encode(name, Cells([*distinct.tolist(), None], picks=ranks), order, True)
    listed = cells.tolist()
    column = Column(name, "categorical", _categories(name, listed, order), cells.ordered)
    if kind == "date":
        _check_none_merged(name, cells, len(column.categories))
    if kind == "text" and order is None and not categorical:
        _check_not_numbers(column)
    codes = np.fromiter(map({None: BLANK, **column.codes}.get, listed), np.int32, len(listed))
    return column, np.fromiter(column.categories, object), codes


def _check_none_merged(name: str, cells: Cells, n_distinct: int) -> None:
    """Refuse values that differ by less than a float, or a count of microseconds, can hold."""
    values = cells.values
    if isinstance(values, list):
        too_fine = set(map(type, values)) - {int, float, date, datetime, type(None)}
        n_given = len(set(values) - {None}) if too_fine else 0
    else:
        n_given = len(np.unique(values[~cells.blanks()])) if values.dtype == "M8[ns]" else 0
    if n_given > n_distinct:
        raise PureTreeError(
            f"column {name!r} has values that differ by less than a float or a microsecond can "
            "hold; round them, or convert them to integers"
        )


def _check_not_numbers(column: Column) -> None:
    """Refuse measurements that are still text, since each would get a branch of its own."""
    texts = (str(category).strip() for category in column.categories)
    if all(is_missing(text) or _NUMBER.fullmatch(text) for text in texts):
        for text in column.categories:
            if re.search(r"\.\d", str(text)):
                raise PureTreeError(
                    f"column {column.name!r} holds numbers as text, such as {brief(text)}; "
                    "convert them with float, use read_table, or name it in `categorical`"
                )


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
