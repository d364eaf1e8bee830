"""`puretree explain`."""

import click

from puretree.cli import options
from puretree.cli.predict import one_row, rows_for
from puretree.cli.terminal import emit, progress
from puretree.cli.training import (
    Options,
    grown_and_pruned,
    learner_for,
    training_table,
)
from puretree.data.errors import PureTreeError
from puretree.explaining import nodes
from puretree.explaining.prediction import explain_row
from puretree.io.saved import load
from puretree.render.text import to_text
from puretree.render.working import decisions_text, prediction_text, working_text


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="[TREE.json] FILE")
@options.learner_option
@click.option("--arithmetic", is_flag=True, help="Write out the sums.")
@click.option(
    "--thresholds", metavar="NAME", type=options.text, help="List every threshold of a column."
)
@click.option("--depth", metavar="N", type=click.IntRange(0), help="Explain no deeper than this.")
@click.option(
    "--row",
    metavar="NAME",
    type=options.text,
    help="Explain one row's prediction, by name or number.",
)
@options.table_options
@options.limit_options
@options.pruning_options
@options.format_options
def explain(
    files: tuple[str, ...],
    algorithm: str | None,
    arithmetic: bool,
    thresholds: str | None,
    depth: int | None,
    row: str | None,
    roles: Options,
    limits: Options,
    pruning: Options,
    format: Options,
) -> None:
    """Show the working behind a tree, its pruning, or one prediction.

    \b
    puretree explain FILE                      grow a tree, and explain each node and pruning step
    puretree explain FILE --row 3              grow a tree, and follow row 3 down it
    puretree explain TREE.json FILE --row 3    follow a row of FILE down a saved tree
    """
    if len(files) > 2 or (len(files) == 2 and row is None):
        raise PureTreeError("give one FILE to grow from, or TREE.json FILE --row NAME")
    if len(files) == 2:
        tree = load(files[0])
    else:
        table = training_table(files[0], roles, format)
        table, recipe = learner_for(table, algorithm, roles, limits, pruning, format)
        grown, tree = grown_and_pruned(table, recipe)
    if row is not None:
        values = one_row(rows_for(tree, files[-1], format), row)
        emit(prediction_text(explain_row(tree, values), tree))
        return
    with progress("explaining"):
        workings = nodes.explain(grown, table, recipe, max_depth=depth)
        text = working_text(workings, arithmetic=arithmetic, column=thresholds)
    if tree.decisions:
        text += f"\n\nPruning\n{decisions_text(tree.decisions)}\n\nThe pruned tree\n{to_text(tree)}"
    emit(text)
