"""`puretree plot`."""

from pathlib import Path

import click

from puretree.cli import options
from puretree.cli.export import PICTURES, save_figure
from puretree.cli.terminal import progress, protect
from puretree.cli.training import (
    Options,
    fitted,
    held_out_table,
    learner_for,
    locate,
    training_table,
)
from puretree.data.errors import PureTreeError
from puretree.io.saved import load
from puretree.plots.boundary import plot_boundary
from puretree.plots.canvas import lone_axes
from puretree.plots.curves import plot_gains, plot_pruning


@click.command()
@click.argument("kind", type=click.Choice(["boundary", "gains", "pruning"]))
@click.argument("files", nargs=-1, required=True, metavar="[TREE.json] FILE")
@click.option("-o", "--output", metavar="FILE", required=True, help="An .svg, .png or .pdf file.")
@click.option(
    "--column",
    "columns",
    metavar="NAME",
    type=options.text,
    multiple=True,
    help="A column to use: one for gains, and one or two for a boundary.",
)
@options.learner_option
@options.training_options
def plot(
    kind: str, files: tuple[str, ...], output: str, columns: tuple[str, ...], **given: Options
) -> None:
    """Draw a tree's boundary, a column's gains, or score against size.

    \b
    puretree plot boundary watermelon-3.0-alpha -o boundary.svg
    puretree plot boundary TREE.json FILE -o boundary.pdf
    puretree plot gains watermelon-3.0 --column 密度 -o gains.png
    puretree plot pruning FILE --algorithm cart -o pruning.png
    """
    if (form := Path(output).suffix.lower()[1:]) not in PICTURES:
        raise PureTreeError(f"a plot is written as .svg, .png or .pdf, not as {output}")
    if len(files) > (2 if kind == "boundary" else 1):
        raise PureTreeError("give one FILE or, for a boundary, TREE.json and one FILE")
    if kind == "gains" and len(columns) != 1:
        raise PureTreeError("gains are drawn for one column; name it with --column")
    protect([*files, str(locate(files[-1])), given["pruning"]["validation"]], output)
    ax, reading = lone_axes(), (given["roles"], given["format"])
    if len(files) == 2:
        tree = load(files[0])
        table = held_out_table(files[1], tree, *reading)
        save_figure(plot_boundary(tree, table, columns=columns or None, ax=ax), output, form)
        return
    table = training_table(files[0], *reading)
    table, recipe = learner_for(table.alone(columns) if columns else table, given)
    if kind == "boundary":
        if not 0 < len(table.columns) < 3 or any(c.kind == "categorical" for c in table.columns):
            raise PureTreeError(
                "a boundary needs one or two columns of numbers or dates; pick them with --column"
            )
        names = [column.name for column in table.columns]
        plot_boundary(fitted(table, recipe), table, columns=names, ax=ax)
    elif kind == "gains":
        plot_gains(table, columns[0], recipe, ax=ax)
    else:
        with progress("cross-validating"):
            plot_pruning(table, recipe, ax=ax)
    save_figure(ax, output, form)
