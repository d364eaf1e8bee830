"""How a tree's score changes with its size, along the cost-complexity path."""

from attrs import frozen

from puretree.data.errors import PureTreeError
from puretree.data.table import Table
from puretree.pruning.cost_complexity import cost_complexity_path
from puretree.pruning.cross_validation import (
    CostComplexity,
    best_alpha,
    held_out_scores,
    scores_by_alpha,
)
from puretree.pruning.folds import distinct_row_folds
from puretree.pruning.measures import measure_for
from puretree.pruning.scoreboard import Scoreboard
from puretree.textbook.growing import grow
from puretree.textbook.recipe import Recipe


@frozen
class PruningCurve:
    """A figure, such as accuracy, for each tree of the path."""

    figure: str
    n_leaves: tuple[int, ...]
    training: tuple[float, ...]
    held_out: tuple[float, ...]  # By cross-validation.
    chosen: int  # The size that `fit` gives or, if the recipe does not prune, that does best.


def pruning_curve(table: Table, recipe: Recipe) -> PruningCurve:
    """Grow a tree, and score each size that it can be pruned to.

    >>> import puretree as pt
    >>> curve = pruning_curve(pt.Table.from_columns({"x": range(20)}, [0] * 10 + [1] * 10), pt.CART)
    >>> curve.n_leaves, [round(accuracy, 2) for accuracy in curve.training], curve.chosen
    ((2, 1), [1.0, 0.5], 2)
    """
    tree = grow(table, recipe)
    sizes = {stage.alpha: stage.n_leaves for stage in cost_complexity_path(tree, recipe.impurity)}
    pruning = recipe.prune if isinstance(recipe.prune, CostComplexity) else CostComplexity()
    if not (folds := list(distinct_row_folds(table, pruning.folds, pruning.seed))):
        raise PureTreeError("the rows are all alike, so none can be held out; give more rows")
    alphas, measure = list(sizes), measure_for(tree)
    held_out = held_out_scores(tree, alphas, folds, recipe)
    training = scores_by_alpha(Scoreboard(tree, table, measure), alphas, recipe.impurity)
    if recipe.prune is None or (recipe.prune is pruning and pruning.alpha is None):
        chosen = sizes[best_alpha(alphas, held_out)]
    else:
        chosen = recipe.prune(tree, table, recipe).n_leaves
    figures = (tuple(map(measure.figure, scores)) for scores in (training, held_out))
    return PruningCurve(measure.name, tuple(sizes.values()), next(figures), next(figures), chosen)
