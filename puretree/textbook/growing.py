"""The learner: TreeGenerate, from figure 4.2."""

from puretree.data.table import Table
from puretree.data.ties import TOLERANCE
from puretree.textbook.recipe import ID3, Recipe
from puretree.textbook.splitting import best_of_each_column, best_split, split
from puretree.textbook.tree import Branch, Leaf, Node, Stop, Tree


def grow(table: Table, recipe: Recipe = ID3) -> Tree:
    """The whole tree, without pruning.

    >>> xor = Table.from_columns({"p": [0, 0, 1, 1], "q": [0, 1, 0, 1]}, [0, 1, 1, 0])
    >>> grow(xor).n_leaves
    4
    """
    return Tree(grow_node(table, recipe, depth=0), table.columns, table.classes, table.target)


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
    if table.weight * (1 + TOLERANCE) < recipe.min_split:
        return Stop.MIN_LEAF
    if depth == recipe.max_depth:  # Rows that are all alike would have stopped anyway.
        return Stop.MAX_DEPTH if table.varies else Stop.EXHAUSTED
    return None


def why_no_split(table: Table, recipe: Recipe) -> Stop:
    """The reason that `best_split` found nothing."""
    if not table.varies:  # Line 5: the rows are alike in every column.
        return Stop.EXHAUSTED
    # Either the recipe turned every test down, as C4.5 may, or `min_leaf` left none to try.
    return Stop.NO_GAIN if best_of_each_column(table, recipe) else Stop.MIN_LEAF
