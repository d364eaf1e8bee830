"""Choosing the alpha of cost-complexity pruning by cross-validation."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from math import inf, sqrt
from typing import NamedTuple

import numpy as np
from attrs import field, frozen

from puretree.data.arrays import Floats
from puretree.data.limits import check_amount
from puretree.data.table import Table
from puretree.data.targets import Kind
from puretree.data.ties import TOLERANCE, tied_best
from puretree.pruning.budget import grow
from puretree.pruning.cost_complexity import (
    check_alpha,
    cost_complexity_path,
    cost_complexity_prune,
    weakest_links,
)
from puretree.pruning.folds import check_folds, folds_to_prune, on_each_fold
from puretree.pruning.scoreboard import Scoreboard
from puretree.textbook.impurity import Impurity
from puretree.textbook.recipe import Recipe
from puretree.textbook.tree import Tree

type Progress = Callable[[int], None]  # Is told how many folds are done.


class Trial(NamedTuple):
    """One alpha of a tree's path, with the held-out rows' mean merit and its standard error."""

    alpha: float
    score: float
    error: float


def choose_alpha(
    tree: Tree,
    table: Table,
    recipe: Recipe,
    folds: int = 10,
    seed: int = 0,
    *,
    se: float = 0.0,
    progress: Progress = lambda done: None,
) -> float:
    """The largest alpha on this tree's path that is within `se` standard errors of the best."""
    CostComplexity(None, folds, seed, se)  # Which checks the settings.
    alphas = [stage.alpha for stage in cost_complexity_path(tree, recipe.impurity)]
    if len(alphas) == 1:
        return 0.0
    return best_alpha(cross_validate(tree, alphas, table, recipe, folds, seed, progress), se)


def best_alpha(trials: Sequence[Trial], se: float) -> float:
    """With `se` at 1, this is the one-standard-error rule."""
    scores = [trial.score for trial in trials]
    if not any(abs(score) > TOLERANCE for score in scores):
        return 0.0  # No tree got any row right, so the folds give no reason to prune.
    best = tied_best(trials, scores)[-1]
    return tied_best(trials, scores, TOLERANCE + se * best.error)[-1].alpha


def cross_validate(
    tree: Tree,
    alphas: Sequence[float],
    table: Table,
    recipe: Recipe,
    folds: int,
    seed: int,
    progress: Progress = lambda done: None,
) -> list[Trial]:
    """For each alpha on a tree's path, how trees grown and pruned alike do on held-out rows."""
    table = tree.as_grown(recipe.kind.read(table))
    # Each tree is best over a range of alphas, for which the geometric middle stands.
    typical = [*(sqrt(low) * sqrt(high) for low, high in pairwise(alphas)), inf]
    totals = np.zeros((len(alphas), 2))
    work = partial(_totals, typical, tree.kind, recipe)
    for done, own in enumerate(on_each_fold(work, table, folds_to_prune(table, folds, seed)), 1):
        totals += own / table.weight
        progress(done)
    scores, squares = totals.T
    errors = np.sqrt(np.maximum(squares - scores**2, 0) / table.weight)
    return list(map(Trial, alphas, scores.tolist(), errors.tolist()))


def _totals(alphas: list[float], kind: Kind, recipe: Recipe, learn: Table, held: Table) -> Floats:
    board = Scoreboard(grow(learn, recipe), held, kind)
    return scores_by_alpha(board, alphas, recipe.impurity) * held.weight


def scores_by_alpha(board: Scoreboard, alphas: Sequence[float], impurity: Impurity) -> Floats:
    """The mean merit and its mean square, when a board's tree is pruned at each rising alpha."""
    links, scores = weakest_links(board.tree, board.numbered, impurity)[::-1], []
    for alpha in alphas:
        while links and links[-1].alpha <= alpha + links[-1].noise:
            board.close(links.pop().node)
        scores.append((board.score, board.square))
    return np.array(scores)


@frozen
class CostComplexity:
    """CART's pruning, for a recipe: at `alpha`, or by default at `choose_alpha`'s."""

    alpha: float | None = None
    folds: int = 10
    seed: int = 0
    se: float = field(default=0.0, validator=check_amount)

    def __attrs_post_init__(self) -> None:
        check_folds(self.folds, self.seed)
        if self.alpha is not None:
            check_alpha(self.alpha)

    def __call__(self, tree: Tree, table: Table, recipe: Recipe) -> Tree:
        alpha = self.alpha
        if alpha is None:
            alpha = choose_alpha(tree, table, recipe, self.folds, self.seed, se=self.se)
        return cost_complexity_prune(tree, alpha, recipe.impurity)
