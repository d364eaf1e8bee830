"""From a command's options to a table and a recipe."""

import csv
import os
from collections import defaultdict
from typing import Any

from puretree import datasets
from puretree.algorithms.default import BOOK_SIZE, balanced, default_for, has_measurements
from puretree.algorithms.named import recipe_from, recipe_named
from puretree.api import choose_alpha, grow, post_prune, pre_prune, ready
from puretree.cli.terminal import progress, tell
from puretree.data.columns import BLANK
from puretree.data.defaults import FEW_LABELS
from puretree.data.errors import PureTreeError, some, unknown
from puretree.data.table import Table
from puretree.io.files import FilePath
from puretree.io.tables import read_table
from puretree.pruning.cross_validation import CostComplexity
from puretree.textbook.recipe import Recipe
from puretree.textbook.tree import Tree
lazy from puretree.io.rows import read_held_out

Options = dict[str, Any]


def locate(file: str) -> FilePath:
    """The user's file, or if there is none, the bundled table of that name."""
    if file == "-" or os.path.isfile(file):
        return file
    if dataset := datasets.find(file):
        return dataset.path
    if (
        not os.path.exists(file)
        and os.path.basename(file) == file
        and not file.lower().endswith((".csv", ".tsv", ".arff", ".xlsx"))
    ):
        raise unknown("file or bundled table", file, datasets.DATASETS)
    return file


def training_table(file: str, roles: Options, format: Options) -> Table:
    """Read the table, and say what was made of it."""
    path, classes = locate(file), roles["classes"]
    if classes is not None:
        classes = next(csv.reader([classes], skipinitialspace=True), [])
    elif (
        path != file
        and (dataset := datasets.find(file))
        and (roles["target"] is None or roles["target"] == datasets.load(file).target)
    ):
        classes = dataset.classes
    if path != file:
        format = {**format, "encoding": datasets.ENCODING}
    with progress(f"reading {file}"):
        table = read_table(path, **{**roles, "classes": classes}, **format)
    kinds = defaultdict(list)
    for column in table.columns:
        kinds[column.kind].append(column.name)
    counts = (table.source.codes == BLANK).sum(axis=1)
    blanks = [f"{n:,} in {column.name!r}" for column, n in zip(table.columns, counts) if n][:40]
    values = "values" if has_measurements(table) else "classes"
    tell(
        f"{len(table):,} rows; the target is {table.target!r}, with {values} {some(table.classes)}",
        *(f"{kind}: {some(names, 40)}" for kind, names in kinds.items()),
        *([f"blanks: {', '.join(blanks)}"] if blanks else []),
        *table.notices,
    )
    return table


def algorithm_for(named: str | None, table: Table) -> tuple[Table, Recipe]:
    """The algorithm that was named, or else the default, with the table as that learns from it."""
    if named is not None:
        return table, recipe_named(named)
    recipe, table, notices = default_for(table)
    is_large, how = len(table) > BOOK_SIZE, f"with over {BOOK_SIZE} rows the default is"
    if not recipe.kind.has_classes:
        target = repr(table.target)
        tell(f"{target} holds measurements, so this is regression; --categorical makes classes")
        if is_large:
            tell(f"{how} --min-leaf 5 --se 1; --algorithm regression --prune none grows it in full")
    elif is_large:
        tell(f"{how} C4.5, pruned; --algorithm id3 gives the full ID3 tree")
    are_whole = recipe.kind.has_classes and all(type(label) is int for label in table.classes)
    if are_whole and len(table.classes) > FEW_LABELS and not table.source.has_declared_classes:
        tell(f"took {table.target!r} as classes; if it holds amounts, give --algorithm regression")
    tell(*notices)
    return table, recipe


def held_out_table(file: str, like: Table | Tree, roles: Options, format: Options) -> Table:
    """Read rows to prune or test on."""
    with progress(f"reading {file}"):
        table = read_held_out(locate(file), like, roles["weight"], **format)
    tell(*(f"{file}: {notice}" for notice in table.notices))
    return table


def validation_table(like: Table, given: Options) -> Table | None:
    """The rows for the book's prunings, if one of those was asked for."""
    file, prune = given["pruning"]["validation"], given["pruning"]["prune"]
    if file is None and prune in ("pre", "post"):
        raise PureTreeError(f"--prune {prune} needs rows to judge by; give --validation FILE")
    if file is not None and prune not in ("default", "pre", "post"):
        raise PureTreeError(f"--prune {prune} uses no --validation; choose pre or post, or drop it")
    if file is None:
        return None
    return weighted(held_out_table(file, like, given["roles"], given["format"]), given)


def weighted(table: Table, given: Options) -> Table:
    """Rows to learn or prune by, with their classes balanced if that was asked for."""
    return balanced(table) if given["pruning"]["class_weight"] and table.classes else table


def recipe_for(
    algorithm: str | Recipe, limits: Options, pruning: Options, validation: Table | None
) -> Recipe:
    """The recipe that the options describe."""
    if pruning["class_weight"] and not recipe_named(algorithm).kind.has_classes:
        raise PureTreeError("regression has no classes to weigh; drop --class-weight")
    settings = {k: value for k, value in pruning.items() if k not in ("validation", "class_weight")}
    if validation is None:
        return recipe_from(algorithm, **limits, **settings)
    prune = pre_prune if settings["prune"] == "pre" else post_prune
    recipe = recipe_from(algorithm, **limits, **{**settings, "prune": "none"})
    return recipe.replace(prune=lambda tree, table, recipe: prune(tree, validation))


def learner_for(table: Table, given: Options) -> tuple[Table, Recipe]:
    """What a command that grows one tree learns from and by."""
    validation = validation_table(table, given)
    table, recipe = algorithm_for(given["algorithm"], table)
    recipe = recipe_for(recipe, given["limits"], given["pruning"], validation)
    return ready(weighted(table, given), recipe, n_jobs=-1), recipe


def fitted(table: Table, recipe: Recipe) -> Tree:
    """`fit`, telling the alpha if cross-validation chooses one."""
    with progress("growing the tree") as say:
        tree, prune = grow(table, recipe), recipe.prune
        if not (isinstance(prune, CostComplexity) and prune.alpha is None):
            return prune(tree, table, recipe) if prune else tree
        alpha = choose_alpha(
            tree,
            table,
            recipe,
            prune.folds,
            prune.seed,
            se=prune.se,
            progress=lambda n: say(f"fold {n} of the cross-validation is done"),
        )
    tell(f"cross-validation chose alpha {alpha!r}")
    return CostComplexity(alpha)(tree, table, recipe)
