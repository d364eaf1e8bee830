"""The edge: it checks input once, picks the default recipe, hands in `fast/`, and allows depth.

The functions here have the names of those in `textbook/` and `pruning/`, which do the work.
"""

import warnings
from collections.abc import Callable, Mapping
from functools import wraps
from inspect import signature
from numbers import Integral
from typing import Any

import numpy as np
from attrs import evolve

from puretree.algorithms.default import BOOK_SIZE, default_for
from puretree.algorithms.named import recipe_named
from puretree.data.arrays import Floats, Ints
from puretree.data.checks import check_has_rows, check_kinds, checked_class_weights
from puretree.data.depth import any_depth
from puretree.data.errors import PureTreeError
from puretree.data.labelled import labelled
from puretree.data.table import Table
from puretree.data.unlabelled import Checked, rows_to_predict
from puretree.fast.layout import layout_of
from puretree.fast.routing import answers_of_many
from puretree.fast.shortcuts import Fast
from puretree.pruning import budget, cross_validation, error_based, following, validation
from puretree.textbook import impurity, predicting, splitting
from puretree.textbook.questions import Test, Threshold
from puretree.textbook.recipe import ID3, Recipe
from puretree.textbook.tree import Tree


def hastened(table: Table, fast: bool = True, n_jobs: int | None = None) -> Table:
    """A table with shortcuts, unless it is of the book's size. They change no result."""
    check_kinds((table, Table))
    if n_jobs is not None and not (isinstance(n_jobs, Integral) and n_jobs):
        raise PureTreeError(f"n_jobs must be a number of processes, or -1 for all; got {n_jobs!r}")
    if not fast:
        return evolve(table, shortcuts=None)
    if len(table.source) <= BOOK_SIZE or (table.shortcuts and n_jobs is None):
        return table
    return evolve(table, shortcuts=Fast(n_jobs or 1))


def ready(table: Table, recipe: Recipe, fast: bool = True, n_jobs: int | None = None) -> Table:
    """A table as a recipe learns from it."""
    check_kinds((table, Table), (recipe, Recipe))
    ready: Table = recipe.kind.read(hastened(table, fast, n_jobs))
    return ready


def table_and_recipe(
    rows: object, recipe: Recipe | str | None, target: object
) -> tuple[Table, Recipe]:
    """What to learn from and by, with a warning of what was left out or scaled."""
    table, notices = labelled(rows, target)
    if recipe is None:
        recipe, table, scaled = default_for(table)
        notices += scaled
    for notice in notices:
        warnings.warn(notice, stacklevel=3)
    return table, recipe_named(recipe)


def grow(table: Table, recipe: Recipe | str = ID3, *, fast: bool = True) -> Tree:
    """The whole tree, without pruning. `fast=False` gives the same tree, more slowly."""
    recipe = recipe_named(recipe)
    check_has_rows(table)
    return budget.grow(ready(table, recipe, fast), recipe)


def fit(
    table: object,
    recipe: Recipe | str | None = None,
    *,
    target: object = None,
    fast: bool = True,
    n_jobs: int | None = None,
) -> Tree:
    """Grow a tree, then prune it as the recipe says. With no recipe, one suits the table.

    `table` is a Table or, with a `target`, a data frame, an array or {column: values}. The target
    is a column's name, or the labels. `n_jobs` processes share any cross-validation.

    >>> fit({"x": [1, 2], "y": ["a", "b"]}, target="y").classes
    ('a', 'b')
    >>> fit({"x": [1, 2]}, "gini", target=["a", "b"]).n_leaves
    2
    """
    rows, recipe = table_and_recipe(table, recipe, target)
    tree = grow(rows := ready(rows, recipe, fast, n_jobs), recipe, fast=fast)
    return recipe.prune(tree, rows, recipe) if recipe.prune else tree


def split(table: Table, test: Test) -> tuple[Table, ...]:
    """One part for each branch. A row with a blank joins every part, in proportion."""
    return splitting.split(hastened(table), _suited(test, table))


def gain(table: Table, test: Test | str, recipe: Recipe | str = ID3) -> float:
    """The impurity that a test removes. A column's name stands for its best test.

    >>> gain(Table.from_columns({"x": [1, 2, 3, 4]}, ["a", "a", "b", "b"]), "x")
    1.0
    """
    table = ready(table, recipe := recipe_named(recipe))
    if isinstance(test, str):
        plain = Recipe("", recipe.impurity, recipe.numeric, recipe.categorical, kind=recipe.kind)
        best = splitting.best_split(table.alone([test]), plain.replace(min_leaf=recipe.min_leaf))
        return best.gain if best else 0.0
    return splitting.gain(table, _suited(test, table), recipe.impurity)


def best_split(table: Table, recipe: Recipe | str = ID3) -> splitting.Choice | None:
    """The best test for these rows with its gain, or None if there is no test."""
    recipe = recipe_named(recipe)
    return splitting.best_split(ready(table, recipe), recipe)


def _suited(test: Test, table: Table) -> Test:
    """A test, checked against the table's columns. A threshold may be given as a plain date."""
    check_kinds((table, Table), (test, Test))
    columns = [table.source[name].column for name in test.columns]
    if isinstance(test, Threshold) and any(column.categories for column in columns):
        raise PureTreeError(f"column {test.column!r} is categorical, so it has no thresholds")
    if type(test) is Threshold and columns[0].kind != "categorical":
        if (value := columns[0].read(test.value)) is None:
            raise PureTreeError(f"the threshold for {test.column!r} is blank; give it a value")
        return Threshold(test.column, value)
    return test


def _public[F: Callable[..., Any]](function: F) -> F:
    """Let pickle find a wrapper under the package's own name."""
    function.__module__ = "puretree"
    return function


def _checking(definition: impurity.Impurity) -> Callable[[Any], float]:
    """An impurity that checks its class weights, and also takes a Counter of labels."""

    @_public
    @wraps(definition)
    def checked(weights: Any) -> float:
        return definition(checked_class_weights(weights))

    checked.definition = definition  # type: ignore[attr-defined]
    return checked


def _hastening[**P, T](pruning: Callable[P, T]) -> Callable[P, T]:
    """A pruning that checks its tree and table, which come first, and gives the table shortcuts."""

    @_public
    @wraps(pruning)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        given = signature(pruning).bind(*args, **kwargs)
        (one, tree), (other, table), *_ = given.arguments.items()
        check_has_rows(table)
        given.arguments.update({one: as_tree(tree), other: hastened(table)})
        return pruning(*given.args, **given.kwargs)

    return call


entropy, gini = _checking(impurity.entropy), _checking(impurity.gini)
pre_prune, post_prune = _hastening(validation.pre_prune), _hastening(validation.post_prune)
error_prune = _hastening(error_based.error_prune)
choose_alpha = _hastening(cross_validation.choose_alpha)


def as_tree(model: Any) -> Tree:
    """A tree itself, or the tree of a fitted estimator."""
    tree: Tree = getattr(model, "tree_", model)
    check_kinds((tree, Tree))
    return tree


def classify(tree: Tree, row: Mapping[str, Any]) -> Any:
    """The label for one row, which is {column: value}."""
    tree = as_tree(tree)
    with any_depth():
        return predicting.classify(tree, Checked(row, tree.tested))


def predict(tree: Tree, rows: object) -> list[Any]:
    """The label for each row of a Table, a data frame, {column: values} or a list of dicts.

    >>> predict(grow(Table.from_columns({"x": [1, 2, 3]}, ["a", "b", "b"])), {"x": [0, 10]})
    ['a', 'b']
    """
    distinct, picks = answers(tree := as_tree(tree), rows)
    labels: list[Any] = tree.kind.labels_for(distinct)[picks].tolist()
    return labels


def predict_proba(tree: Tree, rows: object) -> Floats:
    """Class probabilities, as rows by classes in the order of `tree.classes`."""
    distinct, picks = answers(tree := as_tree(tree), rows)
    if not tree.classes:
        raise PureTreeError("a regression tree has no class probabilities; use predict")
    return distinct[picks]


def answers(tree: Tree, rows: object) -> tuple[Floats, Ints]:
    """Some answers, and which of them each row gets."""
    given = rows_to_predict(rows, tree.columns, tree.tested)
    if len(given) > BOOK_SIZE and (layout := layout_of(tree)):
        return answers_of_many(tree, layout, given)
    checked = [Checked(row, tree.tested) for row in given]
    with any_depth():
        lines = [predicting.probabilities(tree, tree.root, row) for row in checked]
    return np.reshape(lines, (len(given), len(tree.root.weights))), np.arange(len(given))


def leaves_reached(tree: Tree, rows: object) -> Ints:
    """For each row, the number in `walk`'s order of the leaf that gets most of it."""
    given = rows_to_predict(rows, tree.columns, tree.tested)
    return following.leaves_reached(tree, given, Fast() if len(given) > BOOK_SIZE else None)
