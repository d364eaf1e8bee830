"""`audit`: could this recipe have grown this tree from this table?"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, Literal

from attrs import evolve

from puretree.algorithms.cart import CART
from puretree.algorithms.named import CLASSIC, RECIPES, recipe_named
from puretree.algorithms.oblique import ObliqueRecipe
from puretree.algorithms.regression import REGRESSION
from puretree.data.depth import any_depth
from puretree.data.errors import PureTreeError
from puretree.data.paths import ROOT
from puretree.data.table import Table
from puretree.testing.conventions import Conventions
from puretree.testing.prunings import wrong_prunings
from puretree.testing.reports import Audit, Kind, Verdict
from puretree.testing.trees.plain import AS_CLASSES, View
from puretree.testing.trees.views import view_of
from puretree.testing.walking import Terms, verdicts
from puretree.textbook.recipe import ID3, Recipe

ENTROPY_CART = CART.replace(name="cart with entropy", impurity=ID3.impurity)
NO_BEST_DIRECTION = (
    "no direction is known to be best, so a sum is held only to the ordinary tests "
    "and to its own other thresholds"
)


@any_depth()
def audit(
    tree: object,
    table: Table,
    recipe: Recipe | str = ID3,
    *,
    pruned: bool | Literal["pre", "post"] = False,
    validation: Table | None = None,
    conventions: Conventions | None = None,
    labels_as_text: bool = False,
    progress: Callable[[int], None] | None = None,
) -> Audit:
    """Judge whether a recipe could have grown this tree from this table.

    The tree may be one of ours, the nested form, `{column: {value: subtree}}`, a fitted tree of
    scikit-learn, YDF or LightGBM, or one that J48, rpart or `export_text` has printed. If it is
    `pruned`, its leaves may stop early; with "pre" or "post" that is judged on `validation` rows.
    With `labels_as_text`, the label "1" matches the class 1. `progress` is told the nodes done.

    >>> table = Table.from_columns({"p": [1, 2, 3, 4], "q": [1, 2, 3, 4]}, list("AABB"))
    >>> print(audit({"q": {"<=2.5": "A", ">2.5": "B"}}, table).nodes[0].kind)
    tied
    >>> audit({"p": {"<=1.5": "A", ">1.5": "B"}}, table).faults[0].reason
    'p <= 1.5 has gain 0.311278, but p <= 2.5 has 1: worse by 0.689'
    """
    if not isinstance(table, Table):
        raise PureTreeError("audit needs a tree, then a Table, then a recipe such as ID3")
    recipe = recipe_named(recipe)
    if (pruned in ("pre", "post")) != isinstance(validation, Table):
        raise PureTreeError("to judge a pruning, give both a validation table and 'pre' or 'post'")
    terms = Terms(recipe, conventions or Conventions(), bool(pruned), labels_as_text)
    is_oblique = isinstance(recipe, ObliqueRecipe)
    try:
        if not recipe.kind.has_classes and isinstance(table.labels[0], str):
            raise PureTreeError(f"the target is text, so {AS_CLASSES}")
        if validation is not None and (is_oblique or not recipe.kind.has_classes):
            raise PureTreeError(f"no pruning is judged for {recipe.name}; drop the validation")
        recipe.kind.read(table)
        view = view_of(tree, table, recipe)
        terms = terms.seen_as(view)
        nodes = []
        for verdict in verdicts(view.root, view.table, terms):
            if verdict.kind == Kind.CANNOT_JUDGE:
                raise PureTreeError(verdict.reason)
            nodes.append(verdict)
            if progress:
                progress(len(nodes))
        passes = all(node.ok for node in nodes)
        if passes and validation is not None:
            nodes += wrong_prunings(view.root, view.table, validation, terms, pruned == "pre")
        if not passes and view.hides_its_limits:
            _refuse_if_limits_explain(view, nodes, terms)
    except PureTreeError as error:
        return Audit(recipe.name, (Verdict(ROOT, Kind.CANNOT_JUDGE, str(error)),))
    satisfies = () if passes else tuple(satisfied_instead(view.root, view.table, terms))
    notes = (*view.notes, *[NO_BEST_DIRECTION] * is_oblique)
    return Audit(recipe.name, tuple(nodes), satisfies, notes)


def _refuse_if_limits_explain(view: View, nodes: list[Verdict], terms: Terms) -> None:
    """A printed tree does not say what its limits were, but its smallest leaf bounds one."""
    least = min(node.n_rows for node in nodes if node.n_rows)
    limited = evolve(terms, pruned=True, recipe=terms.recipe.replace(min_leaf=least))
    if not terms.recipe.min_leaf and all(v.ok for v in verdicts(view.root, view.table, limited)):
        raise PureTreeError(
            "its limits are not printed, and it passes only if it is pruned or has a least leaf "
            f"of up to {least} rows; state them, with a least leaf of 1 for none"
        )


def satisfied_instead(root: Any, table: Table, terms: Terms) -> Iterator[str]:
    """The other recipes under which a tree passes."""
    recipes = [*CLASSIC, ENTROPY_CART] if table.classes else []
    if len(table.classes) != 2:  # With two classes, every Gini tree would pass.
        recipes.append(REGRESSION)
    strict = evolve(terms, library=terms.library._replace(offers={}))  # Those suit one recipe.
    others = {r.name: evolve(strict, recipe=_with_limits(r, terms.recipe)) for r in recipes}
    others[f"{terms.recipe.name}, if it is pruned"] = evolve(terms, pruned=True)
    for name, other in others.items():
        with suppress(PureTreeError):  # The target may not suit the other recipe.
            if all(verdict.ok for verdict in verdicts(root, table, other)):
                yield name


def _with_limits(other: Recipe, recipe: Recipe) -> Recipe:
    own = recipe.min_leaf != RECIPES.get(recipe.name, ID3).min_leaf
    min_leaf = recipe.min_leaf if own else other.min_leaf
    kept = "max_depth", "min_split", "min_gain", "max_leaves", "order"
    return other.replace(min_leaf=min_leaf, **{name: getattr(recipe, name) for name in kept})
