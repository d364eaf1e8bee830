"""Numbers as people write them."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from puretree.data.values import EXACT_FLOATS, Number
from puretree.support.arrays import Array

_GAP = "[ '’\u00a0\u202f\u2009]"
_MONEY = "[$€£¥￥₹₩]"
_PLAIN_BYTES = b"0123456789eE+-\n "
_INFINITY = re.compile(r"([+-]?)(?:inf|infinity|∞)", re.IGNORECASE)
_CODE = re.compile(r"0[0-9]+")


def _pattern(point: str, group: str) -> re.Pattern[str]:
    grouped = (
        rf"[1-9]\d{{0,2}}(?:(?:{group}|{_GAP})\d{{3}})+|[1-9]\d?(?:{group}\d\d)+{group}\d{{3}}"
    )
    return re.compile(
        rf"(?:(?P<open>\()|(?P<sign>[+-])?)(?:{_MONEY}\s?(?P<late>-)?)?"
        rf"(?={point}?\d)(?P<whole>{grouped}|\d{{0,300}})(?P<fraction>{point}\d*)?"
        rf"(?P<power>[eE][+-]?\d{{1,3}})?(?:\s?(?:(?P<percent>%)|{_MONEY}))?(?(open)\))"
    )


_PATTERNS = {".": _pattern(r"\.", ","), ",": _pattern(",", r"\.")}


def parse_number(cell: str, decimal: str) -> Number | None:
    """The number that a cell spells with this decimal mark, if any. Integers stay exact.

    >>> parse_number("1,234.5", "."), parse_number("1.234,5", ","), parse_number("12%", ".")
    (1234.5, 1234.5, 0.12)
    """
    if not (match := _PATTERNS[decimal].fullmatch(cell)):
        if re.fullmatch(rf"{_MONEY}\s*-", cell):  # The accounting format's zero.
            return 0
        infinite = _INFINITY.fullmatch(cell)
        return float(f"{infinite[1]}inf") if infinite else None
    sign = "-" if match["open"] or match["late"] else match["sign"] or ""
    whole = sign + "".join(filter(str.isdecimal, match["whole"]))
    if not (match["fraction"] or match["power"] or match["percent"]):
        return int(whole)
    power = int((match["power"] or "e0")[1:]) - 2 * bool(match["percent"])
    return float(f"{whole}.{(match['fraction'] or '')[1:]}e{power}")


def is_number(cell: str) -> bool:
    """Whether a cell spells a number with either decimal mark."""
    return any(parse_number(cell, decimal) is not None for decimal in ".,")


def odd_unit(cells: Collection[str]) -> str | None:
    """A cell in another currency than the rest, or that alone is or is not a percentage."""
    units = {cell: "".join(re.findall(f"{_MONEY}|%", cell)) for cell in cells if cell.strip("0.,")}
    if "%" not in units.values():
        units = {cell: unit for cell, unit in units.items() if unit}
    counts = Counter(units.values())
    return min(units, key=lambda cell: counts[units[cell]]) if len(counts) > 1 else None


def is_code(cell: str) -> bool:
    """Whether a cell is digits with a leading zero, like a postcode."""
    return bool(_CODE.fullmatch(cell))


def are_codes(cells: Collection[str]) -> bool:
    """Whether some cells have leading zeros and none has a fraction, as with postcodes."""
    return any(map(is_code, cells)) and not any(re.fullmatch(r"-?\d*[.,]\d+", c) for c in cells)


def plain_numbers(cells: Sequence[str], decimal: str = ".") -> Array | None:
    """A shortcut for the usual column: what `parse_number` would give, if it is easy to tell.

    >>> plain_numbers(["1.5", "", "-2e3"]).tolist(), plain_numbers(["007"])
    ([1.5, nan, -2000.0], None)
    """
    text = "\n".join(["", *cells, ""]).encode(errors="replace")
    if text.translate(None, _PLAIN_BYTES + decimal.encode()) or re.search(rb"\n *0[0-9]", text):
        return None
    if decimal != "." or b"\n\n" in text:
        cells = [cell.replace(decimal, ".") or "nan" for cell in cells]
    try:
        numbers = np.array(cells, dtype=float)
    except ValueError:
        return None
    if (np.abs(numbers) >= EXACT_FLOATS).any() or np.isnan(numbers).all():
        return None
    whole = not any(mark in text for mark in (decimal.encode(), b"e", b"E", b"\n\n"))
    return numbers.astype(np.int64) if whole else numbers
