"""Choosing the alpha of cost-complexity pruning by cross-validation."""

from collections.abc import Sequence
from itertools import pairwise
from math import inf, sqrt

import numpy as np
from attrs import frozen

from puretree.growing import grow
from puretree.pruning.cost_complexity import (
    check_alpha,
    cost_complexity_path,
    cost_complexity_prune,
    weakest_links,
)
from puretree.pruning.folds import check_folds, distinct_row_folds
from puretree.pruning.scoreboard import Scoreboard
from puretree.recipe import Recipe
from puretree.table import Table
from puretree.ties import TOLERANCE, tied_best
from puretree.tree import Tree


def choose_alpha(tree: Tree, table: Table, recipe: Recipe, folds: int = 10, seed: int = 0) -> float:
    """The alpha on this tree's path that does best on held-out folds; the largest wins a tie."""
    check_folds(folds, seed)
    alphas = [stage.alpha for stage in cost_complexity_path(tree, recipe.impurity)]
    if len(alphas) == 1:
        return 0.0
    # Each tree is best over a range of alphas, for which the geometric middle stands.
    typical = [*(sqrt(low * high) for low, high in pairwise(alphas)), inf]
    right = np.zeros(len(alphas))
    for learn, held in distinct_row_folds(table, folds, seed):
        accuracies = accuracy_by_alpha(grow(learn, recipe), held, typical, recipe)
        right += np.array(accuracies) * held.weight / table.weight
    if right.max() <= TOLERANCE:
        return 0.0  # No tree got any row right, so the folds give no reason to prune.
    return tied_best(alphas, right.tolist())[-1]


def accuracy_by_alpha(
    tree: Tree, held: Table, alphas: Sequence[float], recipe: Recipe
) -> list[float]:
    """The accuracy on held-out rows of the tree pruned at each of some rising alphas."""
    board = Scoreboard(tree, held, recipe.fast_above)
    links = weakest_links(board.numbered, recipe.impurity)[::-1]
    accuracies = []
    for alpha in alphas:
        while links and links[-1].alpha <= alpha + TOLERANCE:
            board.close(links.pop().node)
        accuracies.append(board.accuracy)
    return accuracies


@frozen
class CostComplexity:
    """CART's pruning, for a recipe: at `alpha`, or by default at `choose_alpha`'s."""

    alpha: float | None = None
    folds: int = 10
    seed: int = 0

    def __attrs_post_init__(self) -> None:
        check_folds(self.folds, self.seed)
        if self.alpha is not None:
            check_alpha(self.alpha)

    def __call__(self, tree: Tree, table: Table, recipe: Recipe) -> Tree:
        alpha = self.alpha
        if alpha is None:
            alpha = choose_alpha(tree, table, recipe, self.folds, self.seed)
        return cost_complexity_prune(tree, alpha, recipe.impurity)
