"""`puretree evaluate`."""

from collections.abc import Iterator, Mapping

import click

from puretree.cli import options
from puretree.cli.terminal import emit, progress
from puretree.cli.training import (
    Options,
    held_out_table,
    recipe_for,
    training_table,
    validation_table,
)
from puretree.explaining.evaluation import Evaluation, score
from puretree.growing import fit
from puretree.io.saved import load
from puretree.pruning.folds import row_folds
from puretree.render.typeset import amount, show, tabulate
from puretree.support.errors import PureTreeError
from puretree.table import Table
from puretree.tree import Tree


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="[TREE.json] FILE")
@click.option(
    "--algorithm",
    "algorithms",
    type=options.ALGORITHM,
    multiple=True,
    default=["id3", "c45", "cart"],
    help="May be repeated.  [default: id3, c45 and cart]",
)
@click.option(
    "--folds", metavar="N", type=int, default=10, show_default=True, help="For cross-validation."
)
@click.option("--test", metavar="FILE", help="Labelled rows to test on, in place of folds.")
@options.table_options
@options.limit_options
@options.pruning_options
@options.format_options
def evaluate(
    files: tuple[str, ...],
    algorithms: tuple[str, ...],
    folds: int,
    test: str | None,
    roles: Options,
    limits: Options,
    pruning: Options,
    format: Options,
) -> None:
    """Compare algorithms on rows that they did not learn from.

    Prints each one's accuracy beside always answering the majority, its tree's size, and its
    confusion matrix, from stratified cross-validation on FILE or from a test file.
    With TREE.json, it scores that saved tree on the labelled rows of FILE.
    """
    if len(files) > 2 or (len(files) == 2 and test is not None):
        raise PureTreeError("give one FILE to learn from, or TREE.json and one FILE to test on")
    if len(files) == 2 or (test is not None and files[0].lower().endswith(".json")):
        tree = load(files[0])
        rows = held_out_table(test or files[1], tree, roles, format)
        emit("\n".join([f"{len(rows):,} test rows", *_summary({files[0]: score([(tree, rows)])})]))
        return
    table = training_table(files[0], roles, format)
    validation = validation_table(pruning, table, roles, format)
    held = None if test is None else held_out_table(test, table, roles, format)

    def trials(algorithm: str) -> Iterator[tuple[Tree, Table]]:
        recipe = recipe_for(algorithm, limits, _own(pruning, algorithm, algorithms), validation)
        pairs = row_folds(table, folds, pruning["seed"]) if held is None else [(table, held)]
        for number, (learn, rows) in enumerate(pairs, 1):
            report(f"{algorithm}, fold {number} of {folds}" if held is None else algorithm)
            yield fit(learn, recipe), rows

    with progress("evaluating") as report:
        results = {algorithm: score(trials(algorithm)) for algorithm in algorithms}
    how = f"{folds}-fold cross-validation" if held is None else f"{len(held):,} test rows"
    emit("\n".join([how, *_summary(results)]))


def _own(pruning: Options, algorithm: str, algorithms: tuple[str, ...]) -> Options:
    """Side by side, --confidence is for C4.5 alone and --alpha for CART."""
    owners = {"confidence": "c45", "alpha": "cart"} if pruning["prune"] == "default" else {}
    return pruning | {s: None for s, owner in owners.items() if algorithm != owner in algorithms}


def _summary(results: Mapping[str, Evaluation]) -> Iterator[str]:
    rows = [
        (name, f"{r.accuracy:.2%}", f"{r.baseline:.2%}", f"{r.n_nodes:.1f}", f"{r.n_leaves:.1f}")
        for name, r in results.items()
    ]
    heading = "algorithm", "accuracy", "majority baseline", "nodes", "leaves"
    yield from tabulate([heading, *rows], right=range(1, 5))
    for name, result in results.items():
        yield f"\nconfusion matrix of {show(name)}: true classes down, predicted across"
        matrix = [
            (label, *map(amount, row)) for label, row in zip(result.classes, result.confusion)
        ]
        yield from tabulate([("", *result.classes), *matrix], right=range(1, len(matrix) + 1))
