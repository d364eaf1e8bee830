"""`puretree evaluate`."""

from collections.abc import Collection, Iterator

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
    weighted,
)
from puretree.data.errors import PureTreeError
from puretree.data.table import Table
from puretree.explaining.evaluation import fitted_folds, score
from puretree.io.saved import load
from puretree.render.pages import written
from puretree.render.scores import score_sections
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
@options.training_options
def evaluate(
    files: tuple[str, ...],
    algorithms: tuple[str, ...],
    folds: int,
    test: str | None,
    **given: Options,
) -> None:
    """Compare algorithms on rows that they did not learn from.

    Prints each one's accuracy beside always answering the majority, its tree's size, and each
    class's precision and recall, from stratified cross-validation on FILE or from a test file.
    For regression it prints RMSE, MAE and R², beside always answering the mean or the median.
    With TREE.json, it scores that saved tree on the labelled rows of FILE.
    """
    roles, pruning, format = given["roles"], given["pruning"], given["format"]
    if len(files) > 2 or (len(files) == 2 and test is not None):
        raise PureTreeError("give one FILE to learn from, or TREE.json and one FILE to test on")
    if len(files) == 2 or (test is not None and files[0].lower().endswith(".json")):
        tree = load(files[0])
        rows = held_out_table(test or files[1], tree, roles, format)
        _print({files[0]: score([(tree, rows)])}, rows, folds)
        return
    table = training_table(files[0], roles, format)
    recipes: dict[str, str | Recipe] = {name: name for name in algorithms or ("id3", "c45", "cart")}
    if not algorithms and has_measurements(table):
        table, default = algorithm_for(None, table)
        recipes = {default.name: default}
    table = hastened(table, n_jobs=-1)
    validation = validation_table(table, given)
    held = None if test is None else held_out_table(test, table, roles, format)

    def trials(algorithm: str) -> Iterator[tuple[Tree, Table]]:
        own = _own(pruning, algorithm, recipes)
        recipe = recipe_for(recipes[algorithm], given["limits"], own, validation)
        report(algorithm)
        if held is not None:
            yield fit(weighted(table, given), recipe), held
            return
        each = fitted_folds(table, recipe, folds, pruning["seed"], bool(pruning["class_weight"]))
        for number, trial in enumerate(each, 1):
            report(f"{algorithm}, {number} of {folds} folds done")
            yield trial

    with progress("evaluating") as report:
        results = {algorithm: score(trials(algorithm)) for algorithm in recipes}
    _print(results, held, folds)


def _print(results: Options, held: Table | None, folds: int) -> None:
    how = f"{folds}-fold cross-validation" if held is None else f"{len(held):,} test rows"
    emit(f"{how}\n{written(score_sections(results))}")


def _own(pruning: Options, algorithm: str, algorithms: Collection[str]) -> Options:
    """Side by side, --confidence is for C4.5 alone and --alpha and --se for CART."""
    owners = {"confidence": "c45", "alpha": "cart", "se": "cart"}
    if pruning["prune"] != "default":
        return pruning
    rivals = set(algorithms) - {algorithm}
    return pruning | {setting: None for setting, owner in owners.items() if owner in rivals}
