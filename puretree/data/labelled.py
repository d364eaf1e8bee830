"""A table to learn from, out of a data frame or the like and its target."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from puretree.data.checks import check_kinds
from puretree.data.defaults import naming_columns
from puretree.data.errors import some, unknown
from puretree.data.inputs import columns_of, named_cells, target_name
from puretree.data.table import Table


def labelled(rows: Any, target: Any, *, is_held_out: bool = False) -> tuple[Table, tuple[str, ...]]:
    """A table, and notices of what was left out. The target is a column's name, or the labels.

    Held-out rows keep all their columns, however much they look like names.
    """
    is_name = not hasattr(target, "__len__") or isinstance(target, str)
    is_table = isinstance(rows, Table)
    if target is None or (is_table and is_name and rows.target == target):
        check_kinds((rows, Table))
        return rows, ()
    columns = dict(columns_of(rows))
    if not is_name and _is_one_of(columns, target):  # A tree must not learn from its own answers.
        is_name, target = True, target.name
    if not is_name:
        labels, name = target, target_name(target, columns)
    elif (name := str(target)) in columns:
        labels = columns.pop(name)
    else:
        raise unknown("column", name, columns)
    if is_held_out:
        return Table.from_columns(columns, labels, target=name), ()
    if not is_table:
        return without_names(columns, labels, target=name)
    # A Table's columns have been chosen already, and its rows have names and weights.
    about = {"target": name, "row_names": rows.row_names}
    return Table.from_columns(columns, labels, rows.weights, **about), ()


def _is_one_of(columns: Mapping[str, Any], series: Any) -> bool:
    """Whether a series has the name and the cells of one of the columns."""
    if (name := str(getattr(series, "name", None))) not in columns:
        return False
    return named_cells(name, series).tolist() == named_cells(name, columns[name]).tolist()


def without_names(
    columns: Mapping[str, Any], labels: Any, categorical: Collection[str] = (), **details: Any
) -> tuple[Table, tuple[str, ...]]:
    """`Table.from_columns`, less the columns that only name the rows, as in reading a file."""
    cells = {name: named_cells(name, values) for name, values in columns.items()}
    answers = named_cells(details.get("target", "class"), labels)
    judged = cells
    if (blank := answers.blanks()).any() and {len(c) for c in cells.values()} == {len(blank)}:
        judged = {name: values.take(np.flatnonzero(~blank)) for name, values in cells.items()}
    naming = naming_columns(judged, categorical)
    kept = {name: values for name, values in cells.items() if name not in naming}
    table = Table.from_columns(kept, answers, categorical=categorical, **details)
    notice = f"left out {some(naming)} as names of the rows; to learn from one, make it categorical"
    return table, (notice,) if naming else ()
