"""Numbers as people write them."""

import re
from collections import Counter
from collections.abc import Collection

import numpy as np

from puretree.data.arrays import Array
from puretree.data.values import EXACT_FLOATS, Number
from puretree.data.words import is_missing
from puretree.io.texts import Texts

_GAP = "[ '’\u00a0\u202f\u2009]"
_MONEY = "[$€£¥￥₹₩]"
_PLAIN = re.compile(r"[+-]?[0-9.,]+([eE][+-]?[0-9]+)?")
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


def unit_of(cells: Collection[str]) -> str:
    """The currency or percent sign of the first cell that has one, or else nothing."""
    return next((found[0] for cell in cells if (found := re.search(f"{_MONEY}|%", cell))), "")


def units_clash(one: str, other: str) -> bool:
    """Whether numbers in these units cannot be compared. A bare number passes for a price."""
    return one != other and (bool(one and other) or "%" in (one, other))


def odd_unit(cells: Collection[str]) -> str | None:
    """A cell whose unit clashes with the commonest. Zero needs none."""
    units = {cell: unit_of([cell]) for cell in cells if cell.strip("0., ")}
    counts = Counter(units.values())
    usual = max(counts, key=lambda unit: counts[unit] if unit or "%" in counts else 0, default="")
    return next((cell for cell, unit in units.items() if units_clash(unit, usual)), None)


def is_code(cell: str) -> bool:
    """Whether a cell is digits with a leading zero, like a postcode."""
    return bool(_CODE.fullmatch(cell))


def are_codes(cells: Collection[str]) -> bool:
    """Whether some cells have leading zeros and none has a fraction, as with postcodes."""
    return any(map(is_code, cells)) and not any(re.fullmatch(r"-?\d*[.,]\d+", c) for c in cells)


def plain_numbers(texts: Texts, decimal: str) -> Array | None:
    """A shortcut for the usual column: what `parse_number` would give, if `float` can tell.

    >>> plain_numbers(Texts("\\x001.5\\x00NA\\x00-2e3"), ".").tolist()
    [1.5, nan, -2000.0]
    """
    gaps = set(filter(is_missing, texts.shapes))
    known = texts.shapes - gaps
    if not known or any(not _PLAIN.fullmatch(s) or parse_number(s, decimal) is None for s in known):
        return None
    line = texts.packed + "\0"
    for gap in [*gaps, *gaps]:  # Two neighbours share a NUL, so one pass misses every other.
        line = line.replace(f"\0{gap}\0", "\0nan\0")
    line = line[1:-1].replace("," if decimal == "." else ".", "").replace(decimal, ".")
    try:
        numbers = np.loadtxt([line.replace("\0", ",")], delimiter=",", comments=None, ndmin=1)
    except ValueError:
        return None
    if (np.abs(numbers) >= EXACT_FLOATS).any():
        return None
    is_whole = not gaps and not any(re.search(f"[{decimal}eE]", shape) for shape in known)
    return numbers.astype(np.int64) if is_whole else numbers
