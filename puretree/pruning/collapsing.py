"""C4.5's first pruning, which removes the splits that get no more training rows right."""

from puretree.data.errors import PureTreeError
from puretree.data.paths import Decision
from puretree.data.table import Table
from puretree.data.ties import TOLERANCE
from puretree.pruning.decisions import cut_at, pruned, verdict
from puretree.pruning.numbering import numbered
from puretree.textbook.impurity import Weights
from puretree.textbook.recipe import Recipe
from puretree.textbook.tree import Tree

SLACK = 0.001  # As in J48, a leaf wins unless it is worse by more than this.


def errors(weights: Weights) -> float:
    """The weight of the rows that are not of the heaviest class.

    >>> errors((8, 9, 1))
    9
    """
    return sum(weights) - max(weights)


def collapse(tree: Tree) -> Tree:
    """From the root down, make a leaf of each subtree that has no fewer errors than the leaf."""
    check_has_classes(tree)
    whole = numbered(tree)
    as_leaf = [errors(node.weights) for node in whole.nodes]
    as_it_is = as_leaf.copy()
    for node, children in reversed(list(enumerate(whole.children))):
        if children:
            as_it_is[node] = sum(as_it_is[child] for child in children)

    waiting, cut, decisions = [0], set(), []
    while waiting:
        node = waiting.pop()
        if not (children := whole.children[node]):
            continue
        before, after = as_it_is[node], as_leaf[node]
        if after <= before + SLACK + TOLERANCE * sum(whole.nodes[node].weights):
            cut.add(node)
        else:
            waiting += reversed(children)
        decisions.append(Decision(whole.paths[node], "errors", before, after, verdict(node in cut)))
    return pruned(tree, cut_at(cut, whole), decisions)


def collapse_only(tree: Tree, table: Table, recipe: Recipe) -> Tree:
    """For a recipe: no more than `collapse`, which gives J48's unpruned tree."""
    return collapse(tree)


def check_has_classes(tree: Tree) -> None:
    """Refuse a regression tree, which has no count of errors."""
    if not tree.classes:
        raise PureTreeError(
            "C4.5's prunings count wrong classes, and a regression tree has none; "
            "prune it by cost and complexity, or on validation rows"
        )
