"""Single cells: which are blank, what kind the others are, and how numbers stay exact."""

import decimal
import math
import re
from collections.abc import Hashable, Iterable
from datetime import UTC, date, datetime, time, timedelta
from numbers import Integral, Real
from typing import Any

import numpy as np

from puretree.data.summaries import Summary

type Value = Hashable
type Number = int | float

EXACT_FLOATS = 2**53  # Below this size a float holds every integer.
EPOCH = datetime(1970, 1, 1)
MICROSECOND = timedelta(microseconds=1)
_DATE_UNITS = timedelta(days=1), timedelta(seconds=1), MICROSECOND

# Wide enough to add any two floats exactly, and deaf to the caller's own decimal settings.
_EXACT = decimal.Context(prec=700, rounding=decimal.ROUND_HALF_EVEN, Emin=-999, Emax=9999, traps=[])
_HALF = decimal.Decimal("0.5")


def plain(value: Any) -> Any:
    """A cell as a Python object, with None for a blank.

    >>> plain(np.int64(3)), plain(float("nan")), plain("NA")
    (3, None, 'NA')
    """
    if isinstance(value, np.float16 | np.float32):  # It stands for the decimal that it prints as.
        value = float(np.format_float_scientific(value))
    if isinstance(value, np.generic):
        value = (value.astype("M8[us]") if isinstance(value, np.datetime64) else value).item()
    if type(value).__name__ == "NAType":  # This is pandas.NA, known without importing pandas.
        return None
    return None if isinstance(value, float | decimal.Decimal | date) and value != value else value


def kind_of(cls: type) -> str:
    """The kind of value that a type holds. One column holds one kind.

    >>> [kind_of(type(value)) for value in (True, 1, 1.5, "1")]
    ['boolean', 'number', 'number', 'text']
    """
    if issubclass(cls, str):
        return "text"
    if issubclass(cls, bool):
        return "boolean"
    if issubclass(cls, int | float | Real | decimal.Decimal):
        return "number"
    return "date" if issubclass(cls, date) else cls.__name__


def as_number(value: Any) -> Number:
    """A number as an int or a float; a date as its microseconds since 1970."""
    if isinstance(value, float):
        return float(value)
    if isinstance(value, date):
        moment = value if isinstance(value, datetime) else datetime.combine(value, time())
        if moment.tzinfo:
            moment = moment.astimezone(UTC).replace(tzinfo=None)
        return (moment - EPOCH) // MICROSECOND
    if isinstance(value, decimal.Decimal) and EXACT_FLOATS <= abs(float(value)) < math.inf:
        return int(value)
    return int(value) if isinstance(value, int | Integral) else float(value)


def as_date(microseconds: Number) -> datetime:
    """The date that `as_number` turned into this number."""
    return EPOCH + int(microseconds) * MICROSECOND


def midpoint(low: Any, high: Any) -> Any:
    """Half way between two values as they are written, or `low` if nothing fits there.

    >>> midpoint(0.360, 0.403), midpoint(0.3, 0.1 + 0.2), midpoint(0, math.inf)
    (0.3815, 0.3, 0.0)
    """
    if isinstance(low, datetime):
        start, end = low - EPOCH, high - EPOCH
        unit = next(unit for unit in _DATE_UNITS if not (start % unit or end % unit))
        return EPOCH + (start + end) // (2 * unit) * unit
    if low == -math.inf or high == math.inf:
        return as_threshold(low)
    if low % 1 == high % 1 == 0 and -1e15 < low < high < 1e15:  # Whole numbers need no decimals.
        return (low + high) / 2
    total = _EXACT.add(decimal.Decimal(str(low)), decimal.Decimal(str(high)))
    nearest = float(_EXACT.multiply(total, _HALF))
    if isinstance(low, int) and isinstance(high, int) and abs(nearest) >= EXACT_FLOATS // 2:
        return as_threshold((low + high) // 2)
    return nearest if low <= nearest < high else as_threshold(low)


def as_threshold(value: Any) -> Any:
    """A value as a test holds it: a number is a float, unless a float would lose digits."""
    return float(value) if isinstance(value, int) and abs(value) < EXACT_FLOATS else value


def spell(value: object) -> str:
    """A value as people write it. A number is given in full, so it reads back the same.

    >>> [spell(value) for value in (84.0, 1.5e-09, True, datetime(2024, 3, 1))]
    ['84', '1.5e-09', 'true', '2024-03-01']
    """
    match value:
        case bool():
            return str(value).lower()
        case float():
            return repr(float(value)).removesuffix(".0")
        case datetime():
            return str(value).removesuffix(" 00:00:00")
    return str(value)


def spell_set(values: Iterable[object]) -> str:
    """Categories in braces, with quotes round any whose ends would be unclear.

    >>> print(spell_set(["green", "red, blue", '6" pipe']))
    {green, "red, blue", "6"" pipe"}
    """

    def quoted(text: str) -> str:
        is_unclear = re.search(r'[,，{}"]|^\s|\s$|^$', text)
        return '"' + text.replace('"', '""') + '"' if is_unclear else text

    return "{" + ", ".join(quoted(spell(value)) for value in values) + "}"


def as_tuple(items: Iterable[Any]) -> tuple[Any, ...]:
    """Freezes a field, so that no list hides inside a frozen value."""
    is_frozen = isinstance(items, tuple | Summary)
    return items if is_frozen else tuple(items)  # type: ignore[return-value]
