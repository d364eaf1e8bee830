"""`puretree fit`."""

from collections import Counter
from itertools import accumulate
from pathlib import Path

import click

from puretree.cli import options
from puretree.cli.terminal import emit, protect, room_for, tell
from puretree.cli.training import Options, fitted, learner_for, locate, training_table
from puretree.data.errors import PureTreeError
from puretree.datasets import DATASETS
from puretree.render.text import conditions, to_text
from puretree.render.typeset import tabulate
from puretree.render.wording import Wording
from puretree.textbook.tree import Tree
lazy from puretree.cli.export import SUFFIXES, form_for, write
lazy from puretree.explaining import summary
lazy from puretree.io.saved import to_json


@click.command(epilog="\b\nBundled tables:\n" + "\n".join(f"  {name}" for name in DATASETS))
@click.argument("file")
@options.learner_option
@click.option("--save", metavar="TREE.json", help="Save the tree, for predict and export.")
@options.export_options
@click.option("--importances", is_flag=True, help="Print each column's share of the gain.")
@options.training_options
def fit(file: str, save: str | None, to: Options, importances: bool, **given: Options) -> None:
    """Grow a tree from FILE and print it.

    FILE is CSV, TSV, ARFF or xlsx, - for standard input, or the name of a bundled table.
    Each leaf shows its label, the weight and share of its rows, and how sure it is.
    """
    if save and Path(save).suffix.lower() in {*SUFFIXES, ".jpg"} - {".txt"}:
        raise PureTreeError(f"--save writes JSON; for an export, give -o {save}")
    if save and to["output"] and Path(save).resolve() == Path(to["output"]).resolve():
        raise PureTreeError("--save and -o need different files")
    if any(to.values()):
        form_for(to)  # Before the work is done.
    for output in save, to["output"]:
        protect([str(locate(file)), given["pruning"]["validation"]], output)
    table, recipe = learner_for(training_table(file, given["roles"], given["format"]), given)
    tree = fitted(table, recipe)
    if save is not None:
        emit(to_json(tree), save)
    tell(f"{recipe.name}: leaves {tree.n_leaves:,}, depth {tree.depth:,}")
    if any(to.values()):
        write(tree, to)
    elif save != "-":
        _print(tree, is_pruned=recipe.prune is not None)
    if importances:
        shares = sorted(summary.importances(tree).items(), key=lambda item: -item[1])
        rows = [("column", "importance"), *((name, f"{share:.4f}") for name, share in shares)]
        emit("\n".join(["", *tabulate(rows, right={1})]))


def _print(tree: Tree, is_pruned: bool) -> None:
    """Print the whole tree, or on a terminal the levels of a large one that fit."""
    per_level = Counter(depth for depth, _, _ in conditions(tree, Wording()))
    if (room := room_for(per_level.total())) is None:
        emit(to_text(tree))
        return
    room = max(room - 3, 10)
    depth = max(sum(n_lines <= room for n_lines in accumulate(per_level.values())), 1)
    lines = to_text(tree, max_depth=depth).split("\n")[:room]
    emit("\n".join(lines))
    smaller = "--max-depth gives a smaller tree" if is_pruned else "--algorithm c45 prunes it"
    tell(f"showing {len(lines)} of {per_level.total():,} lines; add '| less' for all; {smaller}")
