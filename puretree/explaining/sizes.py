"""How a tree's score changes with its size, along the cost-complexity path."""

from attrs import frozen

from puretree.api import grow, ready
from puretree.data.errors import PureTreeError
from puretree.data.table import Table
from puretree.pruning.cost_complexity import cost_complexity_path
from puretree.pruning.cross_validation import (
    CostComplexity,
    best_alpha,
    cross_validate,
    scores_by_alpha,
)
from puretree.pruning.scoreboard import Scoreboard
from puretree.textbook.recipe import Recipe
from puretree.textbook.tree import Tree


@frozen
class PruningCurve:
    """A figure, such as accuracy, for each tree of the path."""

    figure: str
    alphas: tuple[float, ...]
    n_leaves: tuple[int, ...]
    training: tuple[float, ...]
    held_out: tuple[float, ...]  # By cross-validation.
    errors: tuple[float, ...]  # The standard error of each held-out figure.
    best: int  # The size that does best on the held-out rows.
    chosen: int  # The size that `fit` gives or, if the recipe does not prune, the best.


def pruning_curve(table: Table, recipe: Recipe, grown: Tree | None = None) -> PruningCurve:
    """Grow a tree, unless that is done, and score each size that it can be pruned to.

    >>> import puretree as pt
    >>> curve = pruning_curve(pt.Table.from_columns({"x": range(20)}, [0] * 10 + [1] * 10), pt.CART)
    >>> curve.n_leaves, [round(accuracy, 2) for accuracy in curve.training], curve.chosen
    ((2, 1), [1.0, 0.5], 2)
    """
    table = ready(table, recipe)
    tree = grown or grow(table, recipe)
    if len(table) < 2:
        raise PureTreeError("there is one row, so none can be held out; give more rows")
    sizes = {stage.alpha: stage.n_leaves for stage in cost_complexity_path(tree, recipe.impurity)}
    pruning = recipe.prune if isinstance(recipe.prune, CostComplexity) else CostComplexity()
    alphas, figure = tuple(sizes), tree.kind.figure
    trials = cross_validate(tree, alphas, table, recipe, pruning.folds, pruning.seed)
    training = scores_by_alpha(Scoreboard(tree, table, tree.kind), alphas, recipe.impurity)
    if recipe.prune is None or (recipe.prune is pruning and pruning.alpha is None):
        chosen = sizes[best_alpha(trials, pruning.se)]
    else:
        chosen = recipe.prune(tree, table, recipe).n_leaves
    return PruningCurve(
        tree.kind.figure_name,
        alphas,
        tuple(sizes.values()),
        training=tuple(figure(score) for score, _ in training.tolist()),
        held_out=tuple(figure(trial.score) for trial in trials),
        errors=tuple(abs(figure(t.score - t.error) - figure(t.score)) for t in trials),
        best=sizes[best_alpha(trials, se=0)],
        chosen=chosen,
    )
