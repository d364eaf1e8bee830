"""How well a way of learning does on rows that it has not seen."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import hypot, isnan, nan
from statistics import fmean
from typing import Any

import numpy as np
from attrs import frozen

from puretree.algorithms.default import balanced
from puretree.algorithms.regression import Moments
from puretree.api import fit, hastened, predict, table_and_recipe
from puretree.data.arrays import Floats
from puretree.data.labelled import labelled
from puretree.data.shown import Shown
from puretree.data.table import Table
from puretree.data.values import Value
from puretree.pruning.folds import folds_to_score, on_each_fold
from puretree.textbook.recipe import Recipe
from puretree.textbook.tree import Tree


@frozen
class Evaluation(Shown):
    """Results pooled over all the held-out rows. Sizes are means over the trees."""

    accuracy: float
    baseline: float  # The accuracy of always answering the training rows' majority.
    n_nodes: float
    n_leaves: float
    classes: tuple[Value, ...]
    confusion: tuple[tuple[float, ...], ...]  # Weight by true class, then by predicted class.
    per_fold: tuple[float, ...] = ()  # Each fold's accuracy.

    @property
    def recall(self) -> dict[Value, float]:
        """For each class, the share of its rows that were found. NaN if it has none."""
        return self._share_right(self.confusion)

    @property
    def precision(self) -> dict[Value, float]:
        """For each class, the share of its predictions that were right. NaN if it has none."""
        return self._share_right(zip(*self.confusion))

    @property
    def balanced_accuracy(self) -> float:
        """The mean recall of the classes that have rows."""
        return fmean(recall for recall in self.recall.values() if not isnan(recall))

    def _share_right(self, lines: Iterable[Sequence[float]]) -> dict[Value, float]:
        shares = (line[k] / sum(line) if any(line) else nan for k, line in enumerate(lines))
        return dict(zip(self.classes, shares))


@frozen
class Errors:
    """How far predicted numbers are from the true ones. R² is NaN if those are all equal."""

    rmse: float
    mae: float
    r2: float


@frozen
class RegressionEvaluation(Errors, Shown):
    """Errors pooled over all the held-out rows. Sizes are means over the trees."""

    baseline: Errors  # Those of always answering as the root does.
    n_nodes: float
    n_leaves: float
    per_fold: tuple[float, ...]  # Each fold's `loss`.
    loss: str = "rmse"  # Or "mae": the error that the trees minimise.
    centre: str = "mean"  # Or "median": what the root answers.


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
    table: Table, recipe: Recipe, folds: int, seed: int, is_balanced: bool = False
) -> Iterator[tuple[Tree, Table]]:
    """For each fold: the tree that the other rows give, and its own rows."""
    dealt = folds_to_score(table, folds, seed)
    trees = on_each_fold(partial(_fitted, recipe, is_balanced), table, dealt)
    return zip(trees, (table.part(held) for _, held in dealt))


def _fitted(recipe: Recipe, is_balanced: bool, learn: Table, held: Table) -> Tree:
    return fit(balanced(learn) if is_balanced else learn, recipe)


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
        (
            tree.kind.true_labels(held),
            held.weights,
            predict(tree, held),
            [tree.root.label] * len(held),
        )
        for tree, held in trials
    ]
    truths, weights, guesses, centres = map(np.concatenate, zip(*folds))
    own, baseline = errors(truths, weights, guesses), errors(truths, weights, centres)
    summary: Any = trials[0][0].root.weights
    loss = "mae" if summary.power == 1 else "rmse"
    per_fold = tuple(getattr(errors(*map(np.array, fold[:3])), loss) for fold in folds)
    details = *_mean_sizes(trials), per_fold, loss, summary.centre_name
    return RegressionEvaluation(own.rmse, own.mae, own.r2, baseline, *details)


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
