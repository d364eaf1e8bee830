"""The learner: TreeGenerate, from figure 4.2 of Zhou's Machine Learning."""

from math import inf

from puretree.data.checks import check_kinds
from puretree.data.depth import any_depth
from puretree.data.table import Table
from puretree.pruning.budget import grow_by_queue
from puretree.textbook.recipe import ID3, Recipe
from puretree.textbook.splitting import best_of_each_column, best_split, split
from puretree.textbook.tree import Branch, Leaf, Node, Stop, Tree


def grow(table: Table, recipe: Recipe = ID3, *, fast: bool = True) -> Tree:
    """Grow the whole tree, without pruning. `fast=False` gives the same tree, more slowly.

    >>> xor = Table.from_columns({"p": [0, 0, 1, 1], "q": [0, 1, 0, 1]}, [0, 1, 1, 0])
    >>> grow(xor).n_leaves
    4
    """
    check_kinds((table, Table), (recipe, Recipe))
    table = recipe.read_target(table)
    recipe = recipe if fast else recipe.replace(fast_above=inf)
    if recipe.max_leaves is None:
        root = grow_node(table, recipe, depth=0)
    else:  # Exercises 4.7 and 4.8.
        root = grow_by_queue(table, recipe, grow_node)
    about = table.columns, table.classes, table.target
    return Tree(root, *about, reading=table.reading, impurity=recipe.impurity)


@any_depth()
def grow_node(table: Table, recipe: Recipe, depth: int) -> Node:
    """The subtree for these rows. The line numbers are the figure's.

    The figure drops a categorical column once it is used. Here that needs no step: below its own
    test the column has one value left, so it offers no test.
    """
    label, weights = table.majority, table.class_weights
    if table.is_pure:  # Lines 2 to 4: all the rows have one class.
        return Leaf(label, weights, Stop.PURE)
    if reason := limit_reached(table, recipe, depth):  # The figure has no limits.
        return Leaf(label, weights, reason)
    best = best_split(table, recipe)  # Line 8.
    if best is None:  # Lines 5 to 7. Looking for a test is how we learn that there is none.
        return Leaf(label, weights, why_no_split(table, recipe))
    if best.gain < recipe.min_gain - table.tolerance:  # One more limit.
        return Leaf(label, weights, Stop.MIN_GAIN)

    if_empty = Leaf(label, [0.0] * len(weights), Stop.EMPTY)  # Line 12: answer as the parent does.
    children = [
        grow_node(part, recipe, depth + 1) if len(part) else if_empty  # Lines 11 to 14.
        for part in split(table, best.test)  # Lines 9 and 10.
    ]
    return Branch(best.test, children, label, weights, best.gain)


def limit_reached(table: Table, recipe: Recipe, depth: int) -> Stop | None:
    """A reason to stop before looking for a test: too few rows, or too deep."""
    if reason := recipe.stop(table, recipe):
        return reason
    if depth == recipe.max_depth:
        return Stop.MAX_DEPTH if table.varies else Stop.EXHAUSTED
    return None


def why_no_split(table: Table, recipe: Recipe) -> Stop:
    """The reason that `best_split` found nothing."""
    if not table.varies:
        return Stop.EXHAUSTED
    return Stop.NO_GAIN if best_of_each_column(table, recipe) else Stop.MIN_LEAF
