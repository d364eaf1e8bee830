"""The forms in which learners take a table, and the parameter names that hint at each."""

import re
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from importlib.util import find_spec
from inspect import Parameter, signature
from typing import Any, NamedTuple

import numpy as np

from puretree.data.table import Table

LARGE = 1000


class Data(NamedTuple):
    """A table as plain values."""

    names: Sequence[str]
    rows: Sequence[Sequence[Any]]
    labels: Sequence[Any]
    weights: Sequence[float] = ()
    target: str = "label"

    @classmethod
    def of(cls, table: Table) -> Data:
        """A table's cells."""
        cells = table.to_columns()
        return cls(list(cells), list(zip(*cells.values())), table.labels, table.weights.tolist())

    @property
    def whole(self) -> Data:
        """The same, with the labels as a last column."""
        rows = [(*row, label) for row, label in zip(self.rows, self.labels)]
        return self._replace(names=[*self.names, self.target], rows=rows)


def lists(data: Data) -> list[list[Any]]:
    """A list for each row."""
    return list(map(list, data.rows))


def dicts(data: Data) -> list[dict[str, Any]]:
    """A dict for each row."""
    return [dict(zip(data.names, row)) for row in data.rows]


def columns(data: Data) -> dict[str, list[Any]]:
    """A list for each column."""
    return dict(zip(data.names, map(list, zip(*data.rows))))


def array(data: Data) -> Any:
    """NumPy would turn numbers into text to go with text, so a mixture is kept as objects."""
    is_text = {isinstance(cell, str) for row in data.rows for cell in row}
    return np.array(data.rows, dtype=object if len(is_text) > 1 else None)


def series(values: Sequence[Any], **options: Any) -> Any:
    """Text is held as objects, which is what code written before pandas 3 looks for."""
    dtype = object if any(isinstance(value, str) for value in values) else None
    return import_module("pandas").Series(values, dtype=dtype, **options)


def frame(data: Data) -> Any:
    """A pandas data frame."""
    return import_module("pandas").DataFrame({n: series(c) for n, c in columns(data).items()})


def numbered_frame(data: Data) -> Any:
    """A frame that starts with a column of row numbers, as the book's tables do."""
    rows = [(number, *row) for number, row in enumerate(data.rows, 1)]
    return frame(data._replace(names=["id", *data.names], rows=rows).whole)


class Form(NamedTuple):
    """How to make an argument, and a pattern for the parameters that are likely to want it."""

    make: Callable[[Data], Any]
    hint: str = "$^"


TABLE = r"data|rows|examples|samples|records|train|inputs|instances|^df|^[ds] "
FEATURES = r"^x|x_?train|_x |data|rows|inputs|samples|^features"
LABELS = r"^y|_y |label|target|class"
NAMES = r"name|feat|attr|col|label|head|^a "
PANDAS = r"df|frame"

# The whole table in one argument, with the class last.
TABLES: Mapping[str, Form] = frozendict(
    {
        "rows": Form(lambda data: lists(data.whole), TABLE),
        "frame": Form(lambda data: frame(data.whole), f"{TABLE}|{PANDAS}"),
        "array": Form(lambda data: array(data.whole), TABLE),
        "records": Form(lambda data: dicts(data.whole), TABLE),
        "pairs": Form(lambda data: list(zip(dicts(data), data.labels)), TABLE),
        "list pairs": Form(lambda data: list(zip(lists(data), data.labels)), TABLE),
        "tuple": Form(lambda data: (lists(data), list(data.labels)), TABLE),
        "array tuple": Form(lambda data: (array(data), np.array(data.labels)), TABLE),
        "matrix": Form(lambda data: np.asmatrix(array(data.whole)), TABLE),
        "numbered frame": Form(numbered_frame, TABLE),
    }
)
# The rows and their labels in two arguments.
HALVES: Mapping[str, Form] = frozendict(
    {
        "X array": Form(array, FEATURES),
        "X lists": Form(lists, FEATURES),
        "X frame": Form(frame, f"{FEATURES}|{PANDAS}"),
        "X dicts": Form(dicts, FEATURES),
        "X columns": Form(columns, "^columns"),
        "y array": Form(lambda data: np.array(data.labels), LABELS),
        "y list": Form(lambda data: list(data.labels), LABELS),
        "y series": Form(lambda data: series(data.labels, name=data.target), LABELS),
    }
)
COUPLES = (
    ("X array", "y array"),
    ("X lists", "y list"),
    ("X frame", "y series"),
    ("X dicts", "y list"),
    ("X columns", "y list"),
    ("X frame", "y array"),
)
OTHERS: Mapping[str, Form] = frozendict(
    {
        "names": Form(lambda data: list(data.names), NAMES),
        "target": Form(lambda data: data.target, r"target|class|label|^y|outcome|result|goal"),
        "indices": Form(lambda data: list(range(len(data.names))), rf"ind|idx|{NAMES}"),
        "names and target": Form(lambda data: list(data.whole.names), NAMES),
        "values": Form(
            lambda data: {name: sorted(set(cells)) for name, cells in columns(data).items()},
            r"val|domain|full|dict|attr|feat",
        ),
        "name set": Form(lambda data: set(data.names), NAMES),
        "empty list": Form(lambda data: [], r"used|feat.*label|path|visited"),
        "0": Form(lambda data: 0, r"eps|thre|gain|tol|^(cur\w*)?(depth|level)|impur|alpha"),
        "1": Form(lambda data: 1, r"min.*(sam|size|leaf|row|split|num)|^depth"),
        str(LARGE): Form(lambda data: LARGE, r"max|depth|limit"),
        "weights": Form(lambda data: np.array(data.weights), "weight"),
        "None": Form(lambda data: None, r"parent|default|node"),
    }
)
FORMS: Mapping[str, Form] = frozendict({**TABLES, **HALVES, **OTHERS})


def parameters(function: Any) -> list[Parameter]:
    """A function's named parameters."""
    try:
        found = signature(function).parameters.values()
    except TypeError, ValueError:
        return []
    return [p for p in found if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]


def hints_at(parameter: Parameter, hint: str) -> bool:
    """Whether a parameter's name or annotation fits a pattern."""
    annotation = "" if parameter.annotation is parameter.empty else parameter.annotation
    return bool(re.search(hint, f"{parameter.name} {annotation}".lower()))


def is_available(form: str) -> bool:
    """Forms that need pandas are left out where it is not installed."""
    return not ("frame" in form or "series" in form) or find_spec("pandas") is not None
