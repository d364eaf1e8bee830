"""The recipes by name, for callers that take their settings as plain options."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from puretree.algorithms.absolute_error import ABSOLUTE_ERROR
from puretree.algorithms.c45 import C45
from puretree.algorithms.cart import CART
from puretree.algorithms.oblique import OBLIQUE
from puretree.algorithms.regression import REGRESSION
from puretree.data.checks import check_kinds
from puretree.data.errors import PureTreeError, unknown
from puretree.pruning.collapsing import collapse_only
from puretree.pruning.cross_validation import CostComplexity
from puretree.pruning.error_based import ErrorBased
from puretree.textbook.impurity import entropy, gini
from puretree.textbook.recipe import GAIN_RATIO, GINI, ID3, Pruning, Recipe

CLASSIC = ID3, GAIN_RATIO, GINI, C45, CART  # Those that predict classes by one column at a time.
RECIPES: Mapping[str, Recipe] = frozendict(
    {recipe.name: recipe for recipe in (*CLASSIC, OBLIQUE, REGRESSION, ABSOLUTE_ERROR)}
)
IMPURITIES = frozendict({"entropy": entropy, "gini": gini})
PRUNINGS: Mapping[str, Pruning | None] = frozendict(
    {
        "none": None,
        "collapse": collapse_only,
        "error-based": ErrorBased(),
        "cost-complexity": CostComplexity(),
    }
)


def recipe_from(
    algorithm: str | Recipe = "id3",
    *,
    impurity: str | None = None,
    prune: str = "default",
    max_depth: int | None = None,
    min_leaf: float | None = None,
    min_split: float | None = None,
    min_gain: float | None = None,
    max_leaves: int | None = None,
    order: str | None = None,
    confidence: float | None = None,
    alpha: float | None = None,
    se: float | None = None,
    seed: int | None = None,
) -> Recipe:
    """The named recipe with these settings. None leaves a setting as the algorithm has it.

    >>> recipe_from("c45", confidence=0.1).prune
    ErrorBased(confidence=0.1, raising=True)
    """
    recipe = recipe_named(algorithm)
    pruning = recipe.prune if prune == "default" else _named("pruning", prune, PRUNINGS)
    if confidence is not None and not isinstance(pruning, ErrorBased):
        raise PureTreeError("confidence belongs to error-based pruning; choose that, or drop it")
    for name in _given(alpha=alpha, se=se) if not isinstance(pruning, CostComplexity) else ():
        raise PureTreeError(f"{name} belongs to cost-complexity pruning; choose that, or drop it")
    if alpha is not None and se is not None:
        raise PureTreeError("se guides the choice of alpha, and alpha is given; drop one of them")
    if isinstance(pruning, ErrorBased):
        pruning = evolve(pruning, **_given(confidence=confidence))
    if isinstance(pruning, CostComplexity):
        pruning = evolve(pruning, **_given(alpha=alpha, se=se, seed=seed))
    measure = None if impurity is None else _named("impurity", impurity, IMPURITIES)
    least = _given(min_leaf=min_leaf, min_split=min_split, min_gain=min_gain)
    most = _given(max_depth=max_depth, max_leaves=max_leaves, order=order)
    return recipe.replace(prune=pruning, **_given(impurity=measure), **least, **most)


def recipe_named(algorithm: str | Recipe) -> Recipe:
    """The recipe of this name, or a recipe as it is."""
    recipe = _named("algorithm", algorithm, RECIPES) if isinstance(algorithm, str) else algorithm
    check_kinds((recipe, Recipe))
    return recipe


def _named[T](what: str, name: str, options: Mapping[str, T]) -> T:
    if name not in options:
        raise unknown(what, name, options)
    return options[name]


def _given(**settings: object) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if value is not None}
