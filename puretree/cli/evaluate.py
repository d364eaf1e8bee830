"""`puretree evaluate`."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

import click

from puretree.algorithms.default import has_measurements
from puretree.api import fit, hastened
from puretree.cli import options
from puretree.cli.terminal import emit, progress
from puretree.cli.training import (
    Options,
    algorithm_for,
    held_out_table,
    recipe_for,
    training_table,
    validation_table,
)
from puretree.data.errors import PureTreeError
from puretree.data.table import Table
from puretree.explaining.evaluation import Evaluation, RegressionEvaluation, fitted_folds, score
from puretree.io.saved import load
from puretree.render.typeset import amount, show, tabulate
from puretree.textbook.recipe import Recipe
from puretree.textbook.tree import Tree


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="[TREE.json] FILE")
@click.option(
    "--algorithm",
    "algorithms",
    type=options.ALGORITHM,
    multiple=True,
    help="May be repeated.  [default: id3, c45 and cart; or regression for measurements]",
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
    confusion matrix, from stratified cross-validation on FILE or from a test file. For regression
    it prints RMSE, MAE and R², beside always answering the mean.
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
    recipes: dict[str, str | Recipe] = {name: name for name in algorithms or ("id3", "c45", "cart")}
    if not algorithms and has_measurements(table):
        table, default = algorithm_for(None, table)
        recipes = {default.name: default}
    table = hastened(table, n_jobs=-1)
    validation = validation_table(pruning, table, roles, format)
    held = None if test is None else held_out_table(test, table, roles, format)

    def trials(algorithm: str) -> Iterator[tuple[Tree, Table]]:
        recipe = recipe_for(
            recipes[algorithm], limits, _own(pruning, algorithm, recipes), validation
        )
        report(algorithm)
        if held is not None:
            yield fit(table, recipe), held
            return
        for number, trial in enumerate(fitted_folds(table, recipe, folds, pruning["seed"]), 1):
            report(f"{algorithm}, {number} of {folds} folds done")
            yield trial

    with progress("evaluating") as report:
        results = {algorithm: score(trials(algorithm)) for algorithm in recipes}
    how = f"{folds}-fold cross-validation" if held is None else f"{len(held):,} test rows"
    emit("\n".join([how, *_summary(results)]))


def _own(pruning: Options, algorithm: str, algorithms: Collection[str]) -> Options:
    """Side by side, --confidence is for C4.5 alone and --alpha and --se for CART."""
    owners = {"confidence": "c45", "alpha": "cart", "se": "cart"}
    if pruning["prune"] != "default":
        return pruning
    return pruning | {s: None for s, owner in owners.items() if algorithm != owner in algorithms}


def _summary(results: Mapping[str, Any]) -> Iterator[str]:
    if of_classes := {name: r for name, r in results.items() if isinstance(r, Evaluation)}:
        yield from _accuracies(of_classes)
    if of_numbers := {name: r for name, r in results.items() if name not in of_classes}:
        yield from _errors(of_numbers)


def _errors(results: Mapping[str, RegressionEvaluation]) -> list[str]:
    lines = [(name, r, r.n_nodes, r.n_leaves) for name, r in results.items()]
    rows = [
        (name, f"{e.rmse:.5g}", f"{e.mae:.5g}", f"{e.r2:z.4f}", f"{nodes:.1f}", f"{leaves:.1f}")
        for name, e, nodes, leaves in [*lines, ("the mean", lines[0][1].baseline, 1, 1)]
    ]
    return tabulate(
        [("algorithm", "RMSE", "MAE", "R²", "nodes", "leaves"), *rows], right=range(1, 6)
    )


def _accuracies(results: Mapping[str, Evaluation]) -> Iterator[str]:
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
