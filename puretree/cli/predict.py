"""`puretree predict`."""

import sys
from typing import Any

import click

from puretree import api
from puretree.cli import options
from puretree.cli.terminal import emit, progress, protect, tell
from puretree.cli.training import Options, locate
from puretree.data.errors import unknown
from puretree.data.unlabelled import Rows
from puretree.data.values import spell
from puretree.io.rows import read_rows
from puretree.io.saved import load
from puretree.render.spreadsheet import to_csv
from puretree.render.typeset import show
from puretree.textbook.tree import Tree


@click.command()
@click.argument("tree_file", metavar="TREE.json")
@click.argument("file")
@click.option("--probabilities", "--proba", is_flag=True, help="Add a column for each class.")
@options.output_option
@options.format_options
def predict(
    tree_file: str, file: str, probabilities: bool, output: str | None, format: Options
) -> None:
    """Print CSV with a saved tree's label for each row of FILE.

    Columns match by name, in any order, and others are ignored. Row names are kept.
    """
    protect([tree_file, str(locate(file))], output)
    tree = load(tree_file)
    rows = rows_for(tree, file, format)
    columns: list[tuple[str, Any]] = [(rows.name_column, rows.names)] if rows.name_column else []
    with progress("predicting"):
        columns.append((tree.target, api.predict(tree, rows)))
        if probabilities:
            shares = api.predict_proba(tree, rows).round(12).T.tolist()
            columns += [(f"P({spell(label)})", p) for label, p in zip(tree.classes, shares)]
        text = to_csv(columns, show if output is None and sys.stdout.isatty() else spell)
    emit(text, output)


def rows_for(tree: Tree, file: str, format: Options) -> Rows:
    """Read rows to predict, and pass on the notices."""
    with progress(f"reading {file}"):
        rows = read_rows(locate(file), tree, **format)
    tell(*rows.notices)
    return rows


def one_row(rows: Rows, name: str) -> dict[str, Any]:
    """The row of this name, or else of this number."""
    numbers = [str(number) for number in range(1, len(rows.names) + 1)]
    for names in rows.names, numbers:
        if name in names:
            return {column: cells[names.index(name)] for column, cells in rows.columns.items()}
    raise unknown("row", name, rows.names[:1000])
