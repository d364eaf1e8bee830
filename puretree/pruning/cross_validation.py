"""Choosing the alpha of cost-complexity pruning by cross-validation."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from math import inf, sqrt

import numpy as np
from attrs import frozen

from puretree.data.table import Table
from puretree.data.ties import TOLERANCE, tied_best
from puretree.pruning.cost_complexity import (
    check_alpha,
    cost_complexity_path,
    cost_complexity_prune,
    weakest_links,
)
from puretree.pruning.folds import check_folds, distinct_row_folds
from puretree.pruning.measures import measure_for
from puretree.pruning.scoreboard import Scoreboard
from puretree.textbook.growing import grow
from puretree.textbook.impurity import Impurity
from puretree.textbook.recipe import Recipe
from puretree.textbook.tree import Tree


def choose_alpha(
    tree: Tree,
    table: Table,
    recipe: Recipe,
    folds: int = 10,
    seed: int = 0,
    *,
    progress: Callable[[int], None] = lambda fold: None,
) -> float:
    """The alpha on this tree's path that does best on held-out folds; the largest wins a tie."""
    check_folds(folds, seed)
    alphas = [stage.alpha for stage in cost_complexity_path(tree, recipe.impurity)]
    if len(alphas) == 1:
        return 0.0

    def announced() -> Iterator[tuple[Table, Table]]:
        for number, fold in enumerate(distinct_row_folds(table, folds, seed), 1):
            progress(number)
            yield fold

    return best_alpha(alphas, held_out_scores(tree, alphas, announced(), recipe))


def best_alpha(alphas: Sequence[float], scores: Sequence[float]) -> float:
    """The alpha with the best score, or the largest of several."""
    if not any(abs(score) > TOLERANCE for score in scores):
        return 0.0  # No tree got any row right, so the folds give no reason to prune.
    return tied_best(alphas, scores)[-1]


def held_out_scores(
    tree: Tree, alphas: Sequence[float], folds: Iterable[tuple[Table, Table]], recipe: Recipe
) -> list[float]:
    """For each alpha on a tree's path, how trees grown and pruned alike do on held-out rows."""
    # Each tree is best over a range of alphas, for which the geometric middle stands.
    typical = [*(sqrt(low) * sqrt(high) for low, high in pairwise(alphas)), inf]
    measure, totals = measure_for(tree), np.zeros(len(alphas))
    for learn, held in folds:
        board = Scoreboard(grow(learn, recipe), held, measure, recipe.fast_above)
        scores = scores_by_alpha(board, typical, recipe.impurity)
        totals += np.array(scores) * (held.weight / sum(tree.root.weights))
    return list(totals.tolist())


def scores_by_alpha(board: Scoreboard, alphas: Sequence[float], impurity: Impurity) -> list[float]:
    """The score of a board's tree when it is pruned at each of some rising alphas."""
    links, scores = weakest_links(board.numbered, impurity)[::-1], []
    for alpha in alphas:
        while links and links[-1].alpha <= alpha + links[-1].noise:
            board.close(links.pop().node)
        scores.append(board.score)
    return scores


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
