"""How well a way of learning does on rows that it has not seen."""

from collections import defaultdict
from collections.abc import Iterable

from attrs import frozen

from puretree.data.values import Value
from puretree.growing import fit
from puretree.impurity import Impurity, entropy, impurity_removed
from puretree.predicting import predict
from puretree.pruning.folds import row_folds
from puretree.pruning.scoreboard import labels_for
from puretree.recipe import ID3, Recipe
from puretree.table import Table
from puretree.tree import Branch, Tree, walk


@frozen
class Evaluation:
    """Results pooled over all the held-out rows. Sizes are means over the trees."""

    accuracy: float
    baseline: float  # The accuracy of always answering the training rows' majority.
    n_nodes: float
    n_leaves: float
    classes: tuple[Value, ...]
    confusion: tuple[tuple[float, ...], ...]  # Weight by true class, then by predicted class.


def evaluate(
    table: Table, recipe: Recipe = ID3, *, test: Table | None = None, folds: int = 10, seed: int = 0
) -> Evaluation:
    """Score a recipe on a test table, or else by stratified cross-validation.

    >>> table = Table.from_columns({"x": [0, 1] * 10}, ["a", "b"] * 10)
    >>> result = evaluate(table)
    >>> result.accuracy, result.baseline, result.confusion
    (1.0, 0.5, ((10.0, 0.0), (0.0, 10.0)))
    """
    pairs = row_folds(table, folds, seed) if test is None else [(table, test)]
    return score((fit(learn, recipe), held) for learn, held in pairs)


def score(trials: Iterable[tuple[Tree, Table]]) -> Evaluation:
    """Pool the results of trees on their held-out rows."""
    cells: dict[tuple[Value, Value], float] = defaultdict(float)
    classes: dict[Value, None] = {}
    baseline, nodes, leaves = 0.0, [], []
    for tree, held in trials:
        truths = labels_for(tree, held)
        classes |= dict.fromkeys([*tree.classes, *truths])
        for truth, guess, weight in zip(truths, predict(tree, held), held.weights.tolist()):
            cells[truth, guess] += weight
            baseline += weight * (truth == tree.root.label)
        nodes.append(tree.n_nodes)
        leaves.append(tree.n_leaves)
    total = sum(cells.values())
    return Evaluation(
        accuracy=sum(cells[label, label] for label in classes) / total,
        baseline=baseline / total,
        n_nodes=sum(nodes) / len(nodes),
        n_leaves=sum(leaves) / len(leaves),
        classes=tuple(classes),
        confusion=tuple(tuple(cells[truth, guess] for guess in classes) for truth in classes),
    )


def importances(tree: Tree, impurity: Impurity = entropy) -> dict[str, float]:
    """Each column's share of all the impurity that the tree's tests remove."""
    removed = dict.fromkeys((column.name for column in tree.columns), 0.0)
    for _, node in walk(tree):
        if isinstance(node, Branch):
            parts = [child.weights for child in node.children if any(child.weights)]
            amount = sum(node.weights) * max(impurity_removed(node.weights, parts, impurity), 0.0)
            for name in node.test.columns:
                removed[name] += amount / len(node.test.columns)
    total = sum(removed.values())
    return {name: amount / total if total else 0.0 for name, amount in removed.items()}
