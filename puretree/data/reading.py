"""What was decided about a file. Its table and tree keep it, to read later files the same way."""

from collections.abc import Iterable
from typing import Any, Literal, get_args

from attrs import field, frozen
from attrs.validators import deep_iterable, in_, instance_of, optional

from puretree.data.values import as_tuple
from puretree.data.words import Key, canonical, loosely, tidy

type Mark = Literal[".", ","]
type DateOrder = Literal["day-first", "month-first", "year-first"]
type Case = Literal["merge", "keep"]

_TEXTS = deep_iterable(instance_of(str))


def _none_or(choices: Any) -> Any:
    return in_((None, *get_args(choices.__value__)))


def _pairs(pairs: Iterable[Iterable[str]]) -> tuple[tuple[str, str], ...]:
    return tuple((str(name), str(unit)) for name, unit in pairs)


@frozen
class Reading:
    """How a file was read. None stands for a question that the file did not raise.

    `columns` are all the file's columns in order, and `header` is whether the file named them.
    `units` pairs a column with its currency or percent sign. `blanks` are the cells that were
    blank in every column, besides an empty one and a question mark.
    """

    columns: tuple[str, ...] = field(default=(), converter=as_tuple, validator=_TEXTS)
    header: bool = field(default=True, validator=instance_of(bool))
    separator: str | None = field(default=None, validator=optional(instance_of(str)))
    decimal: Mark | None = field(default=None, validator=_none_or(Mark))
    dates: DateOrder | None = field(default=None, validator=_none_or(DateOrder))
    case: Case | None = field(default=None, validator=_none_or(Case))
    units: tuple[tuple[str, str], ...] = field(default=(), converter=_pairs)
    blanks: tuple[str, ...] = field(default=(), converter=as_tuple, validator=_TEXTS)

    @property
    def keys(self) -> tuple[Key, ...]:
        """The ways in which a cell may match a category, strictest first."""
        return (tidy, canonical) if self.case == "keep" else (tidy, canonical, loosely)
