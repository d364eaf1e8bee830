"""`audit`: could this recipe have grown this tree from this table?"""

from collections.abc import Callable, Iterator
from typing import Any

from attrs import evolve

from puretree.algorithms.named import RECIPES
from puretree.paths import ROOT
from puretree.recipe import ID3, Recipe
from puretree.support.errors import PureTreeError
from puretree.table import Table
from puretree.testing.conventions import Conventions
from puretree.testing.reports import Audit, Kind, Verdict
from puretree.testing.scikit import is_scikit_tree, scikit_view
from puretree.testing.walking import Terms, verdicts
from puretree.tree import Tree


def audit(
    tree: object,
    table: Table,
    recipe: Recipe = ID3,
    *,
    pruned: bool = False,
    conventions: Conventions | None = None,
    labels_as_text: bool = False,
    progress: Callable[[int], None] | None = None,
) -> Audit:
    """Judge whether a recipe could have grown this tree from this table.

    The tree may be one of ours, the nested form, `{column: {value: subtree}}` or a fitted
    scikit-learn tree. If it is `pruned`, its leaves may stop early. With `labels_as_text`, the
    label "1" matches the class 1. `progress` is told the number of nodes done.

    >>> table = Table.from_columns({"p": [1, 2, 3, 4], "q": [1, 2, 3, 4]}, list("AABB"))
    >>> print(audit({"q": {"<=2.5": "A", ">2.5": "B"}}, table).nodes[0].kind)
    tied
    >>> audit({"p": {"<=1.5": "A", ">1.5": "B"}}, table).faults[0].reason
    'p <= 1.5 has gain 0.311278, but p <= 2.5 has 1: worse by 0.689'
    """
    if not isinstance(table, Table) or not isinstance(recipe, Recipe):
        raise PureTreeError("audit needs a tree, then a Table, then a recipe such as ID3")
    terms = Terms(recipe, conventions or Conventions(), pruned, labels_as_text)
    try:
        root, table, terms, notes = unwrapped(tree, table, terms)
    except PureTreeError as error:
        return Audit(recipe.name, (Verdict(ROOT, Kind.CANNOT_JUDGE, str(error)),))
    nodes = []
    for verdict in verdicts(root, table, terms):
        nodes.append(verdict)
        if progress:
            progress(len(nodes))
    passes = all(node.ok for node in nodes)
    satisfies = () if passes else tuple(satisfied_instead(root, table, terms))
    return Audit(recipe.name, tuple(nodes), satisfies, notes)


def unwrapped(tree: Any, table: Table, terms: Terms) -> tuple[Any, Table, Terms, tuple[str, ...]]:
    """A tree's root, the table and terms as its learner saw them, and notes on those."""
    if is_scikit_tree(tree):
        root, table, recipe, stops_early, notes = scikit_view(tree, table, terms.recipe)
        return root, table, evolve(terms, recipe=recipe, pruned=terms.pruned or stops_early), notes
    tree = getattr(tree, "tree_", tree)
    return tree.root if isinstance(tree, Tree) else tree, table, terms, ()


def satisfied_instead(root: Any, table: Table, terms: Terms) -> Iterator[str]:
    """The other recipes under which a tree passes."""
    recipes = {name: _with_limits(other, terms.recipe) for name, other in RECIPES.items()}
    recipes["cart with entropy"] = recipes["cart"].replace(impurity=ID3.impurity)
    others = {name: evolve(terms, recipe=recipe) for name, recipe in recipes.items()}
    others[f"{terms.recipe.name}, if it is pruned"] = evolve(terms, pruned=True)
    for name, other in others.items():
        if all(verdict.ok for verdict in verdicts(root, table, other)):
            yield name


def _with_limits(other: Recipe, recipe: Recipe) -> Recipe:
    own = recipe.min_leaf != RECIPES.get(recipe.name, ID3).min_leaf
    min_leaf = recipe.min_leaf if own else other.min_leaf
    return other.replace(max_depth=recipe.max_depth, min_leaf=min_leaf, min_gain=recipe.min_gain)
