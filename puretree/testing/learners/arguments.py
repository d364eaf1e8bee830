"""The forms in which learners take a table, each as Python that makes it from an adapter's input.

In that Python, TARGET stands for the name of the class column.
"""

import re
from annotationlib import Format
from collections.abc import Iterable, Mapping, Sequence
from importlib.util import find_spec
from inspect import Parameter, signature
from typing import Any, NamedTuple

import numpy as np


def array(rows: Iterable[Sequence[Any]]) -> Any:
    """Rows as an array. NumPy would turn numbers into text beside text, so those stay objects.

    >>> array([("a", 1.5)]).tolist()
    [['a', 1.5]]
    """
    rows = list(rows)
    is_text = {isinstance(cell, str) for row in rows for cell in row}
    return np.array(rows, dtype=object if len(is_text) > 1 else None)


class Form(NamedTuple):
    """How to make an argument, and a pattern for the parameters that are likely to want it."""

    code: str
    hint: str


TABLE = r"data|rows|examples|samples|records|train|inputs|instances|^df|^[ds] "
FEATURES = r"^x|x_?train|_x |data|rows|inputs|samples|^features"
LABELS = r"^y|_y |label|target|class"
NAMES = r"name|feat|attr|col|label|head|^a "
PANDAS = r"df|frame"

ROWS, LABELLED = "zip(*columns.values())", "zip(*columns.values(), labels)"
LISTS, DICTS = f"[list(row) for row in {ROWS}]", f"[dict(zip(columns, row)) for row in {ROWS}]"

# The whole table in one argument, with the class last.
TABLES: Mapping[str, Form] = frozendict(
    {
        "rows": Form(f"[list(row) for row in {LABELLED}]", TABLE),
        "frame": Form("frame({**columns, TARGET: labels})", f"{TABLE}|{PANDAS}"),
        "array": Form(f"array({LABELLED})", TABLE),
        "records": Form(f"[dict(zip([*columns, TARGET], row)) for row in {LABELLED}]", TABLE),
        "pairs": Form(f"list(zip({DICTS}, labels))", TABLE),
        "list pairs": Form(f"list(zip({LISTS}, labels))", TABLE),
        "tuple": Form(f"({LISTS}, labels)", TABLE),
        "array tuple": Form(f"(array({ROWS}), np.array(labels))", TABLE),
        "matrix": Form(f"np.asmatrix(array({LABELLED}))", TABLE),
        "numbered frame": Form(
            "frame({'id': range(1, len(labels) + 1), **columns, TARGET: labels})", TABLE
        ),
    }
)
# The rows and their labels in two arguments.
HALVES: Mapping[str, Form] = frozendict(
    {
        "X lists": Form(LISTS, FEATURES),
        "X array": Form(f"array({ROWS})", FEATURES),
        "X frame": Form("frame(columns)", f"{FEATURES}|{PANDAS}"),
        "X dicts": Form(DICTS, FEATURES),
        "X columns": Form("columns", "^columns"),
        "y array": Form("np.array(labels)", LABELS),
        "y list": Form("labels", LABELS),
        "y series": Form("series(labels, name=TARGET)", LABELS),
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
        "names": Form("list(columns)", NAMES),
        "target": Form("TARGET", r"target|class|label|^y|outcome|result|goal"),
        "indices": Form("list(range(len(columns)))", rf"ind|idx|{NAMES}"),
        "names and target": Form("[*columns, TARGET]", NAMES),
        "values": Form(
            "{name: sorted(set(cells)) for name, cells in columns.items()}",
            r"val|domain|full|dict|attr|feat",
        ),
        "name set": Form("set(columns)", NAMES),
        "empty list": Form("[]", r"used|feat.*label|path|visited"),
        # A least gain of 0 would let through the case that it is there to stop: no gain at all.
        "1e-09": Form("1e-09", r"eps|thre|gain|tol|impur"),
        "0": Form("0", r"^(cur\w*)?(depth|level)|alpha"),
        "1": Form("1", r"min.*(sam|size|leaf|row|split|num)|^depth"),
        "1000": Form("1000", r"max|depth|limit"),
        "weights": Form("np.array(weights)", "weight"),
        "None": Form("None", r"parent|default|node"),
    }
)
FORMS: Mapping[str, Form] = frozendict({**TABLES, **HALVES, **OTHERS})
# These add a column that a learner may skip, and so would excuse one that skips a real column.
PADDED = frozenset({"names and target", "numbered frame"})


def parameters(function: Any) -> list[Parameter]:
    """A function's named parameters."""
    try:
        found = signature(function, annotation_format=Format.STRING).parameters.values()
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
