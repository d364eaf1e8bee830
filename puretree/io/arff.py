"""Weka's ARFF, whose header declares each column."""

import io
import re
from collections.abc import Iterator
from datetime import datetime

import numpy as np

from puretree.data.arrays import Ints
from puretree.data.checks import MAX_COLUMNS, check_count
from puretree.data.columns import Column
from puretree.data.errors import PureTreeError, brief
from puretree.io.grid import Grid
from puretree.io.sheet import Sheet
from puretree.io.texts import Texts

WEIGHT = "{weight}"  # The column that the rows' weights are put in.

_START = re.compile(r"(?:\s*%.*[\r\n])*+\s*@relation\b", re.IGNORECASE)
_TOKEN = re.compile(r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+"|%.*|[{}'"]|[^\0- ,{}%'"]+""")
_PLAIN = re.compile(r"[ !#$&(-z]*\n")  # With no quote, brace or comment, `split` is quicker.
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
# The fields of Java's date patterns, as `strptime` knows them.
_FIELDS = {
    "yy": "%y",
    "y": "%Y",
    "MMMM": "%B",
    "MMM": "%b",
    "M": "%m",
    "d": "%d",
    "D": "%j",
    "EEEE": "%A",
    "E": "%a",
    "H": "%H",
    "h": "%I",
    "m": "%M",
    "s": "%S",
    "S": "%f",
    "a": "%p",
    "Z": "%z",
    "X": "%z",
    "z": "%Z",
}


def is_arff(text: str) -> bool:
    """Whether a text opens as ARFF does."""
    return bool(_START.match(text))


def read_arff(text: str) -> Sheet:
    """The table in an ARFF text. Dates are respelt in ISO form."""
    declared: dict[str, Column] = {}
    patterns: dict[str, str] = {}
    omitted: list[str] = []  # What a sparse row leaves out: zero, or a column's first value.
    statements = _statements(text)
    for line, tokens in statements:
        match tokens[0].lower(), tokens[1:]:
            case "@relation", _:
                pass
            case "@data", _:
                break
            case "@attribute", [name, kind, *details] if _unquoted(name) not in declared:
                column = _column(_unquoted(name), kind.lower(), details, line)
                declared[column.name] = column
                check_count("columns", len(declared), MAX_COLUMNS)
                if column.kind == "date" and details:
                    patterns[column.name] = _date_format(_unquoted(details[0]))
                zero = "0" if column.kind == "numeric" else "?"
                omitted.append(details[0] if kind == "{" else zero)
            case _:
                raise _invalid("expected @data, or an @attribute with a new name and a type", line)
    if not declared:
        raise _invalid("it declares no @attribute", 1)

    grid = Grid.of_rows((line, _row(tokens, omitted, line)) for line, tokens in statements)
    *found, weights = grid.columns(np.arange(len(grid.lines)), len(declared) + 1)
    columns = {
        name: _values(texts, column, patterns.get(name), grid.lines)
        for texts, (name, column) in zip(found, declared.items())
    }
    if not weights.equal("1").all():
        columns[WEIGHT] = weights
    return Sheet(
        columns, grid.lines, declared=declared, roles={WEIGHT: "weight"}, pointed={*columns}
    )


def _statements(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each line that holds more than a comment, as its number and its tokens."""
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        tokens = line.replace(",", " ").split() if _PLAIN.fullmatch(line) else _TOKEN.findall(line)
        if tokens and tokens[-1].startswith("%"):
            del tokens[-1]
        if "'" in tokens or '"' in tokens:
            raise _invalid("a quote is not closed", number)
        if tokens:
            yield number, tokens


def _column(name: str, kind: str, details: list[str], line: int) -> Column:
    if kind == "{" and details[-1:] == ["}"]:
        return Column(name, "categorical", filter(None, map(_unquoted, details[:-1])))
    if re.match("numeric|real|integer", kind):
        return Column(name, "numeric")
    if kind in ("string", "date"):
        return Column(name, "date" if kind == "date" else "categorical")
    raise _invalid(f"{name!r} is not numeric, a date, a string or a list of values", line)


def _row(tokens: list[str], omitted: list[str], line: int) -> list[str]:
    """A row's token for each column, and then its weight."""
    weight = "1"
    if tokens[-3::2] == ["{", "}"] and len(tokens) > 3:
        tokens, weight = tokens[:-3], tokens[-2]
    if tokens[0] == "{" and tokens[-1] == "}":
        given = dict(zip(tokens[1:-1:2], tokens[2:-1:2]))
        is_paired = len(tokens) % 2 == 0
        tokens = [given.pop(str(position), token) for position, token in enumerate(omitted)]
        if given or not is_paired:
            raise _invalid("a sparse row needs an attribute's number before each value", line)
    if len(tokens) != len(omitted):
        raise _invalid(f"there are {len(tokens)} values for {len(omitted)} attributes", line)
    return [*tokens, weight]


def _values(tokens: Texts, column: Column, pattern: str | None, lines: Ints) -> Texts:
    """A column's tokens without their quotes. A blank is an empty cell."""

    def value(token: str) -> str:
        cell = "" if token == "?" else _unquoted(token)
        try:
            if column.categories and cell and cell not in column.codes:
                raise ValueError(f"{brief(cell)} is not declared for {column.name!r}")
            return _date(cell, pattern).isoformat() if pattern and cell else cell
        except (ValueError, re.error) as error:  # The second is for a field that a pattern repeats.
            raise _invalid(error, lines[tokens.equal(token).argmax()]) from None

    is_plain = column.kind == "numeric" and not any(map(tokens.may_hold, "?'\""))
    return tokens if is_plain else tokens.respelt(value)


def _unquoted(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), token[1:-1])


def _date(cell: str, pattern: str) -> datetime:
    if "%y" in pattern.lower():
        return datetime.strptime(cell, pattern)
    return datetime.strptime(f"1970 {cell}", f"%Y {pattern}")  # That is the year that Weka takes.


def _date_format(pattern: str) -> str:
    """A Java date pattern as a format for `strptime`.

    >>> _date_format("yyyy-MM-dd'T'HH:mm")
    '%Y-%m-%dT%H:%M'
    """

    def field(match: re.Match[str]) -> str:
        return match[1] or _FIELDS.get(match[0]) or _FIELDS.get(match[2], match[0])

    return re.sub(r"'([^']+)'|([a-zA-Z])\2*", field, pattern.replace("%", "%%"))


def _invalid(cause: object, line: int) -> PureTreeError:
    return PureTreeError(f"it is not valid ARFF: {cause}; mend line {line}")
