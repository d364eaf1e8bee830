"""Weka's ARFF, whose header declares each column."""

import csv
import re

from puretree.data.columns import Column, Kind
from puretree.io.sheet import Sheet
from puretree.support.errors import PureTreeError

_START = re.compile(r"(?:\s*%.*[\r\n])*+\s*@relation\b", re.IGNORECASE)
_ORDERED = re.compile(
    r"""^([ \t]*@attribute\s+(?:'.*?'|".*?"|\S+)\s+)(numeric|real|integer|date)\b.*""",
    re.IGNORECASE | re.MULTILINE,
)


def is_arff(text: str) -> bool:
    """Whether a text opens as ARFF does."""
    return bool(_START.match(text))


def read_arff(text: str) -> Sheet:
    """The table in an ARFF text."""
    import arff

    text = re.sub(r"\r\n?", "\n", text)
    try:
        # liac-arff knows no ranges or dates and rounds long integers, so it gets those as strings.
        loaded = arff.loads(_ORDERED.sub(r"\1string", text))
    except arff.ArffException as error:
        detail = error.message.replace("%d", str(error.line))
        raise PureTreeError(f"it is not valid ARFF: {detail}") from None
    except (ValueError, IndexError, TypeError, csv.Error) as error:
        raise PureTreeError(f"it is not valid ARFF: {error}") from None

    lines = re.findall(r"(?im)^[ \t]*@attribute.*", text)
    declared = {
        name: Column(name, _kind(line), filter(None, values) if isinstance(values, list) else ())
        for line, (name, values) in zip(lines, loaded["attributes"])
    }
    rows = loaded["data"]
    columns = {name: [row[i] or "" for row in rows] for i, name in enumerate(declared)}
    return Sheet(columns, range(1, len(rows) + 1), "data row", declared=declared)


def _kind(declaration: str) -> Kind:
    if match := _ORDERED.match(declaration):
        return "date" if match[2].lower() == "date" else "numeric"
    return "categorical"
