"""The learner: TreeGenerate, from figure 4.2 of Zhou's Machine Learning."""

from functools import partial

from puretree.core.data.values import Value
from puretree.core.errors import PureTreeError
from puretree.core.recipe import ID3, Recipe
from puretree.core.recursion import Recursive, run
from puretree.core.scoring.candidate import Candidate
from puretree.core.scoring.node import varies
from puretree.core.shortcuts.contenders import contenders
from puretree.core.splitting import best_split, split
from puretree.core.table import Table
from puretree.core.ties import TOLERANCE, majority
from puretree.core.tree import Branch, Leaf, Node, Stop, Tree


def grow(table: Table, recipe: Recipe = ID3) -> Tree:
    """Grow the whole tree, without pruning.

    >>> xor = Table.from_columns({"p": [0, 0, 1, 1], "q": [0, 1, 0, 1]}, [0, 1, 1, 0])
    >>> grow(xor).n_leaves
    4
    """
    if not isinstance(table, Table) or not isinstance(recipe, Recipe) or not len(table):
        raise PureTreeError("give a Table with rows (see Table.from_columns) and a recipe like ID3")
    call = grow_node(table, recipe, depth=0, parent_label=None)
    root = run(call, serve=partial(contenders, recipe=recipe))  # For each `yield table` below.
    return Tree(root, table.columns, table.classes, table.target)


def grow_node(table: Table, recipe: Recipe, depth: int, parent_label: Value) -> Recursive[Node]:
    """The subtree for these rows, with the figure's three ways to end in a leaf.

    The figure drops a column once it is used. Here that needs no step: below its own test a
    categorical column has one value left, so it is no candidate.
    """
    weights = table.class_weights
    if not len(table):  # The figure's third case.
        return Leaf(parent_label, weights, Stop.EMPTY)
    label = table.classes[majority(weights)]
    if table.is_pure:  # Its first.
        return Leaf(label, weights, Stop.PURE)
    if reason := recipe.stop(table, recipe):
        return Leaf(label, weights, reason)
    if depth == recipe.max_depth:
        return Leaf(label, weights, Stop.MAX_DEPTH if varies(table) else Stop.EXHAUSTED)

    # Wait while `run` scores many nodes at once. Candidates that cannot win may be left out.
    candidates = yield table
    choice = best_split(table, recipe, among=candidates)
    if choice is None:  # Its second.
        return Leaf(label, weights, why_no_split(table, candidates))
    if choice.gain < recipe.min_gain - TOLERANCE:
        return Leaf(label, weights, Stop.MIN_GAIN)

    calls = [grow_node(part, recipe, depth + 1, label) for part in split(table, choice.test)]
    del table, candidates  # Or a deep tree would hold a copy of its rows at every level.
    children = yield calls  # `run` makes the calls, on a stack that cannot overflow.
    return Branch(choice.test, children, label, weights)


def why_no_split(table: Table, candidates: list[Candidate]) -> Stop:
    """The reason that `best_split` found nothing."""
    if candidates:
        return Stop.NO_GAIN
    return Stop.MIN_LEAF if varies(table) else Stop.EXHAUSTED


def fit(table: Table, recipe: Recipe = ID3) -> Tree:
    """Grow a tree, then prune it as the recipe says."""
    tree = grow(table, recipe)
    return recipe.prune(tree, table, recipe) if recipe.prune else tree
