"""`puretree fit`."""

from collections import Counter
from itertools import accumulate
from pathlib import Path

import click

from puretree.cli import options
from puretree.cli.terminal import emit, protect, room_for, tell
from puretree.cli.training import (
    Options,
    grown_and_pruned,
    learner_for,
    locate,
    training_table,
)
from puretree.data.errors import PureTreeError
from puretree.datasets import DATASETS
from puretree.render.text import conditions, to_text
from puretree.textbook.tree import Tree
lazy from puretree.cli.export import SUFFIXES
lazy from puretree.io.saved import to_json


@click.command(epilog="\b\nBundled tables:\n" + "\n".join(f"  {name}" for name in DATASETS))
@click.argument("file")
@options.learner_option
@click.option("--save", metavar="TREE.json", help="Save the tree, for predict and export.")
@options.table_options
@options.limit_options
@options.pruning_options
@options.format_options
def fit(
    file: str,
    algorithm: str | None,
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
    if save and Path(save).suffix.lower() in {*SUFFIXES, ".png", ".pdf", ".jpg"} - {".txt"}:
        raise PureTreeError(
            f"--save writes JSON; give --save tree.json, then: puretree export tree.json -o {save}"
        )
    protect([str(locate(file)), pruning["validation"]], save)
    table = training_table(file, roles, format)
    table, recipe = learner_for(table, algorithm, roles, limits, pruning, format)
    _, tree = grown_and_pruned(table, recipe)
    if save is not None:
        emit(to_json(tree), save)
    tell(f"{recipe.name}: leaves {tree.n_leaves:,}, depth {tree.depth:,}")
    if save != "-":
        _print(tree, is_pruned=recipe.prune is not None)


def _print(tree: Tree, is_pruned: bool) -> None:
    """Print the whole tree, or on a terminal the levels of a large one that fit."""
    per_level = Counter(depth for depth, _, _ in conditions(tree))
    if (room := room_for(per_level.total())) is None:
        emit(to_text(tree))
        return
    room = max(room - 3, 10)
    depth = max(sum(n_lines <= room for n_lines in accumulate(per_level.values())), 1)
    lines = to_text(tree, max_depth=depth).split("\n")[:room]
    emit("\n".join(lines))
    smaller = "--max-depth gives a smaller tree" if is_pruned else "--algorithm c45 prunes it"
    tell(f"showing {len(lines)} of {per_level.total():,} lines; add '| less' for all; {smaller}")
