"""How well a way of learning does on rows that it has not seen."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import hypot, nan
from statistics import fmean

import numpy as np
from attrs import frozen

from puretree.algorithms.regression import Moments, as_numbers
from puretree.api import fit, hastened, predict, table_and_recipe
from puretree.data.arrays import Floats
from puretree.data.labelled import labelled
from puretree.data.table import Table
from puretree.data.values import Value
from puretree.pruning.folds import folds_to_score, on_each_fold
from puretree.textbook.recipe import Recipe
from puretree.textbook.tree import Tree


@frozen
class Evaluation:
    """Results pooled over all the held-out rows. Sizes are means over the trees."""

    accuracy: float
    baseline: float  # The accuracy of always answering the training rows' majority.
    n_nodes: float
    n_leaves: float
    classes: tuple[Value, ...]
    confusion: tuple[tuple[float, ...], ...]  # Weight by true class, then by predicted class.
    per_fold: tuple[float, ...] = ()  # Each fold's accuracy.


@frozen
class Errors:
    """How far predicted numbers are from the true ones. R² is NaN if those are all equal."""

    rmse: float
    mae: float
    r2: float


@frozen
class RegressionEvaluation(Errors):
    """Errors pooled over all the held-out rows. Sizes are means over the trees."""

    baseline: Errors  # Those of always answering as the root does.
    n_nodes: float
    n_leaves: float
    per_fold: tuple[float, ...]  # Each fold's RMSE.


def evaluate(
    table: object,
    recipe: Recipe | str | None = None,
    *,
    target: object = None,
    test: object = None,
    folds: int = 10,
    seed: int = 0,
    n_jobs: int | None = None,
) -> Evaluation | RegressionEvaluation:
    """Score a recipe on test rows, or else by stratified cross-validation. The rest is as in `fit`.

    >>> table = Table.from_columns({"x": [0, 1] * 10}, ["a", "b"] * 10)
    >>> result = evaluate(table)
    >>> result.accuracy, result.baseline, result.confusion
    (1.0, 0.5, ((10.0, 0.0), (0.0, 10.0)))
    """
    rows, recipe = table_and_recipe(table, recipe, target)
    rows = hastened(rows, n_jobs=n_jobs)
    if test is None:
        return score(fitted_folds(rows, recipe, folds, seed))
    held, _ = labelled(test, None if isinstance(test, Table) else target, is_held_out=True)
    return score([(fit(rows, recipe), held)])


def fitted_folds(
    table: Table, recipe: Recipe, folds: int, seed: int
) -> Iterator[tuple[Tree, Table]]:
    """For each fold: the tree that the other rows give, and its own rows."""
    dealt = folds_to_score(table, folds, seed)
    trees = on_each_fold(partial(_fitted, recipe), table, dealt)
    return zip(trees, (table.part(held) for _, held in dealt))


def _fitted(recipe: Recipe, learn: Table, held: Table) -> Tree:
    return fit(learn, recipe)


def score(trials: Iterable[tuple[Tree, Table]]) -> Evaluation | RegressionEvaluation:
    """Pool the results of trees on their held-out rows."""
    trials = list(trials)
    return score_classes(trials) if trials[0][0].classes else score_numbers(trials)


def score_classes(trials: Sequence[tuple[Tree, Table]]) -> Evaluation:
    """`score`, for trees that predict classes."""
    cells: dict[tuple[Value, Value], float] = defaultdict(float)
    classes: dict[Value, None] = {}
    baseline, per_fold = 0.0, []
    for tree, held in trials:
        truths, right = tree.kind.true_labels(held), 0.0
        classes |= dict.fromkeys([*tree.classes, *truths])
        for truth, guess, weight in zip(truths, predict(tree, held), held.weights.tolist()):
            cells[truth, guess] += weight
            baseline += weight * (truth == tree.root.label)
            right += weight * (truth == guess)
        per_fold.append(right / held.weight)
    total = sum(cells.values())
    accuracy = sum(cells[label, label] for label in classes) / total
    confusion = tuple(tuple(cells[truth, guess] for guess in classes) for truth in classes)
    sizes = _mean_sizes(trials)
    return Evaluation(
        accuracy, baseline / total, *sizes, tuple(classes), confusion, tuple(per_fold)
    )


def score_numbers(trials: Sequence[tuple[Tree, Table]]) -> RegressionEvaluation:
    """`score`, for trees that predict numbers."""
    folds = [
        (as_numbers(held).numbers, held.weights, predict(tree, held), [tree.root.label] * len(held))
        for tree, held in trials
    ]
    truths, weights, guesses, means = map(np.concatenate, zip(*folds))
    own, baseline = errors(truths, weights, guesses), errors(truths, weights, means)
    per_fold = tuple(errors(y, w, np.array(guessed)).rmse for y, w, guessed, _ in folds)
    return RegressionEvaluation(own.rmse, own.mae, own.r2, baseline, *_mean_sizes(trials), per_fold)


def errors(truths: Floats, weights: Floats, guesses: Floats) -> Errors:
    """Weighted errors.

    >>> errors(np.array([0.0, 4.0]), np.ones(2), np.array([1.0, 3.0]))
    Errors(rmse=1.0, mae=1.0, r2=0.75)
    """
    misses = guesses - truths
    bias, spread, _ = Moments.measure(misses, weights)
    rmse, deviation = hypot(bias, spread), Moments.measure(truths, weights)[1]
    ratio = rmse / deviation if deviation else nan
    return Errors(rmse, float(abs(misses) @ (weights / weights.sum())), 1 - ratio * ratio)


def _mean_sizes(trials: Sequence[tuple[Tree, Table]]) -> tuple[float, float]:
    return fmean(tree.n_nodes for tree, _ in trials), fmean(tree.n_leaves for tree, _ in trials)
