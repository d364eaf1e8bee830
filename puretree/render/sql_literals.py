"""Names and values in SQL, written so that an engine reads back exactly the same."""

import math
from datetime import date
from fractions import Fraction

from puretree.data.columns import is_saved_as_text
from puretree.data.errors import PureTreeError, brief

IN_SQLITE = "'1' <> 1"  # The other engines convert the text to a number.


def identifier(name: str) -> str:
    """A column's name."""
    return _quoted(name, '"')


def literal(value: object, exact: bool = True) -> str:
    """A value. Without `exact`, a float may come back different in its last bit.

    >>> print(literal("Joe's"), literal(0.3815), literal(True))
    'Joe''s' 0.3815e0 TRUE
    """
    match value:
        case bool():
            return str(value).upper()
        case int():
            return str(int(value))
        case float() if math.isinf(value):
            sign = "-" * (value < 0)
            text = f"CASE WHEN {IN_SQLITE} THEN '{sign}9e999' ELSE '{sign}Infinity' END"
            return f"CAST({text} AS DOUBLE PRECISION)"
        case float() if exact and not _reads_back(value):
            return _in_binary(value)
        case float():
            # Without an exponent, DuckDB would take it as a decimal.
            return repr(value) if "e" in repr(value) else f"{value!r}e0"
        case _ if isinstance(value, str | date) or is_saved_as_text(value):
            return _quoted(str(value), "'")
    raise PureTreeError(f"SQL cannot hold {brief(value)}; use text, numbers or dates")


def _quoted(text: str, quote: str) -> str:
    if "\0" in text:
        raise PureTreeError(f"SQL cannot hold the NUL character in {brief(text)}; remove it")
    return quote + text.replace(quote, quote * 2) + quote


def _reads_back(value: float) -> bool:
    """SQLite can round the wrong way when digits fall near half way between two floats."""
    size = abs(value)
    error, gap = abs(Fraction(repr(size)) - Fraction(size)), size - math.nextafter(size, 0)
    return not size or (1e-9 <= size <= 1e18 and error < 0.49 * gap)


def _in_binary(value: float) -> str:
    """A float as a whole number times powers of two, which involves no rounding."""
    fraction, exponent = math.frexp(value)
    steps, rest = divmod(abs(exponent - 53), 62)
    sign = " * " if exponent > 53 else " / "
    powers = [str(2**62)] * steps + [str(2**rest)]
    return f"(CAST({int(fraction * 2**53)} AS DOUBLE PRECISION){sign}{sign.join(powers)})"
