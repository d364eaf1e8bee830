"""Weka's ARFF, whose header declares each column."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime

from puretree.data.checks import MAX_COLUMNS, check_count
from puretree.data.columns import Column
from puretree.data.errors import PureTreeError, brief
from puretree.io.layout import columns_of
from puretree.io.sheet import Sheet

WEIGHT = "{weight}"  # The column that the rows' weights are put in.

_START = re.compile(r"(?:\s*%.*[\r\n])*+\s*@relation\b", re.IGNORECASE)
_TOKEN = re.compile(r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+"|%.*|[{}'"]|[^\0- ,{}%'"]+""")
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
    patterns: dict[int, str] = {}
    lines: list[int] = []

    def rows() -> Iterator[list[str]]:
        columns = list(declared.values())
        for line, tokens in statements:
            try:
                yield _row(tokens, columns, patterns)
            except ValueError as error:
                raise _invalid(error, line) from None
            lines.append(line)

    statements = _statements(text)
    for line, tokens in statements:
        match tokens[0].lower(), tokens[1:]:
            case "@relation", _:
                pass
            case "@data", _:
                break
            case "@attribute", [name, kind, *details] if _unquoted(name) not in declared:
                if kind.lower() == "date" and details:
                    patterns[len(declared)] = _date_format(_unquoted(details[0]))
                declared[_unquoted(name)] = _column(_unquoted(name), kind.lower(), details, line)
                check_count("columns", len(declared), MAX_COLUMNS)
            case _:
                raise _invalid("expected @data, or an @attribute with a new name and a type", line)
    *found, weights = columns_of(rows(), len(declared) + 1)
    columns = dict(zip(declared, found))
    if not declared:
        raise _invalid("it declares no @attribute", 1)
    if weights.counts.keys() - {"1"}:
        columns[WEIGHT] = weights
    return Sheet(columns, lines, declared=declared, roles={WEIGHT: "weight"}, pointed=set(columns))


def _statements(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each line that holds more than a comment, as its number and its tokens."""
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        tokens = _TOKEN.findall(line)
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


def _row(tokens: list[str], columns: Sequence[Column], patterns: dict[int, str]) -> list[str]:
    """A row's cells and then its weight. A blank is an empty cell."""
    weight = "1"
    if tokens[-3::2] == ["{", "}"] and len(tokens) > 3:
        tokens, weight = tokens[:-3], tokens[-2]
    if tokens[0] == "{" and tokens[-1] == "}":
        cells = _dense(tokens[1:-1], columns)
    else:
        cells = list(map(_cell, tokens))
    if len(cells) != len(columns):
        raise ValueError(f"there are {len(cells)} values for {len(columns)} attributes")
    for cell, column in zip(cells, columns):
        if column.categories and cell and cell not in column.codes:
            raise ValueError(f"{brief(cell)} is not declared for {column.name!r}")
    for j, pattern in patterns.items():
        cells[j] = cells[j] and _date(cells[j], pattern).isoformat()
    return [*cells, weight]


def _dense(pairs: list[str], columns: Sequence[Column]) -> list[str]:
    """A sparse row's cells. One that it omits is zero, or its column's first value."""
    cells = [str(c.categories[0]) if c.categories else "0" * (c.kind == "numeric") for c in columns]
    for position, token in zip(pairs[::2], pairs[1::2], strict=True):
        if int(position) not in range(len(columns)):
            raise ValueError(f"there is no attribute {position}")
        cells[int(position)] = _cell(token)
    return cells


def _cell(token: str) -> str:
    return "" if token == "?" else _unquoted(token)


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
