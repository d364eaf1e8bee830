"""What tables, rules, the working and scores look like, to `print` and in a notebook."""

from collections.abc import Iterable
from typing import Any

from puretree.data.table import Table
from puretree.explaining.nodes import Working, Workings
from puretree.explaining.prediction import Prediction
from puretree.render.pages import MOST_ROWS, Grid, Section, html, written
from puretree.render.rules import Rules
from puretree.render.scores import score_sections
from puretree.render.working import prediction_section, working_sections


def as_text(value: object) -> str:
    return written(_sections(value))


def as_html(value: object) -> str:
    return html(_sections(value))


def _sections(value: Any) -> Iterable[Section]:
    match value:
        case Table():
            first = value.part(slice(MOST_ROWS if len(value) <= MOST_ROWS else 10))
            shown = f"the first {len(first)} of " if len(first) < len(value) else ""
            return [("", [table_grid(first), f"{shown}{len(value):,} rows"])]
        case Rules():
            return [("", [Grid([("if", f"then {value.tree.target}", ""), *value.in_words()])])]
        case Prediction():
            return [prediction_section(value, value.tree)]
        case Working():
            return working_sections([value])
        case Workings():
            return working_sections(value)
    return score_sections({"the tree": value})


def table_grid(table: Table) -> Grid:
    """Each row's name, cells and label, and its weight unless all weigh 1."""
    columns = [("", table.row_names), *table.to_columns().items(), (table.target, table.labels)]
    if (table.weights != 1).any():
        columns.append(("weight", table.weights.round(6).tolist()))
    cells = [[name, *("?" if cell is None else cell for cell in own)] for name, own in columns]
    return Grid(list(zip(*cells)))
