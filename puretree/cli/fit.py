"""`puretree fit`."""

import click

from puretree import growing
from puretree.cli import options
from puretree.cli.terminal import emit, progress, protect, tell
from puretree.cli.training import Options, locate, recipe_for, training_table, validation_table
from puretree.datasets import DATASETS
from puretree.io.saved import to_json
from puretree.render.text import to_text


@click.command(epilog="\b\nBundled tables:\n" + "\n".join(f"  {name}" for name in DATASETS))
@click.argument("file")
@options.algorithm_option
@click.option("--save", metavar="TREE.json", help="Save the tree, for predict and export.")
@options.table_options
@options.limit_options
@options.pruning_options
@options.format_options
def fit(
    file: str,
    algorithm: str,
    save: str | None,
    roles: Options,
    limits: Options,
    pruning: Options,
    format: Options,
) -> None:
    """Grow a tree from FILE and print it.

    FILE is CSV, TSV, ARFF or xlsx, - for standard input, or the name of a bundled table.
    Each leaf shows its label, the weight of its rows, and how much of that it gets wrong.
    """
    protect([str(locate(file)), pruning["validation"]], save)
    table = training_table(file, roles, format)
    recipe = recipe_for(algorithm, limits, pruning, validation_table(pruning, table, roles, format))
    with progress("growing the tree"):
        tree = growing.fit(table, recipe)
    if save is not None:
        emit(to_json(tree), save)
    tell(f"{algorithm}: leaves {tree.n_leaves:,}, depth {tree.depth:,}")
    if save != "-":
        emit(to_text(tree))
