"""`puretree plot`."""

from io import BytesIO
from pathlib import Path

import click

from puretree.cli import options
from puretree.cli.terminal import progress, protect
from puretree.cli.training import (
    Options,
    grown_and_pruned,
    learner_for,
    locate,
    training_table,
)
from puretree.data.errors import PureTreeError
from puretree.io.files import write_bytes
from puretree.plots.boundary import plot_boundary
from puretree.plots.canvas import lone_axes
from puretree.plots.curves import plot_gains, plot_pruning


@click.command()
@click.argument("kind", type=click.Choice(["boundary", "gains", "pruning"]))
@click.argument("file")
@click.option("-o", "--output", metavar="FILE", required=True, help="An .svg or .png file.")
@click.option(
    "--column",
    "columns",
    metavar="NAME",
    type=options.text,
    multiple=True,
    help="A column to use: one for gains, and one or two for a boundary.",
)
@options.learner_option
@options.table_options
@options.limit_options
@options.pruning_options
@options.format_options
def plot(
    kind: str,
    file: str,
    output: str,
    columns: tuple[str, ...],
    algorithm: str | None,
    roles: Options,
    limits: Options,
    pruning: Options,
    format: Options,
) -> None:
    """Draw a tree's boundary, a column's gains, or score against size.

    \b
    puretree plot boundary watermelon-3.0-alpha -o boundary.svg
    puretree plot gains watermelon-3.0 --column 密度 -o gains.png
    puretree plot pruning FILE --algorithm cart -o pruning.png
    """
    if (suffix := Path(output).suffix.lower()) not in (".svg", ".png"):
        raise PureTreeError(f"a plot is written as .svg or .png, not as {output}")
    if kind == "gains" and len(columns) != 1:
        raise PureTreeError("gains are drawn for one column; name it with --column")
    protect([str(locate(file)), pruning["validation"]], output)
    ax, table = lone_axes(), training_table(file, roles, format)
    table = table.alone(columns) if columns else table
    table, recipe = learner_for(table, algorithm, roles, limits, pruning, format)
    if kind == "boundary":
        if not 0 < len(table.columns) < 3 or any(c.kind != "numeric" for c in table.columns):
            raise PureTreeError(
                "a boundary needs one or two numeric columns; pick them with --column"
            )
        names = [column.name for column in table.columns]
        plot_boundary(grown_and_pruned(table, recipe)[1], table, columns=names, ax=ax)
    elif kind == "gains":
        plot_gains(table, columns[0], recipe, ax=ax)
    else:
        with progress("cross-validating"):
            plot_pruning(table, recipe, ax=ax)
    ax.figure.savefig(picture := BytesIO(), format=suffix[1:], dpi=150)
    write_bytes(output, picture.getvalue())
