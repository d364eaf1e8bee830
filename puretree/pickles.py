"""How trees and recipes are pickled, and how the pickles of earlier releases open.

A pickle names this module alone, and gives fields by name. So code may move, and a class may gain
a field with a default, without breaking what users have stored.
"""

import copyreg
import sys
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from attrs import fields, fields_dict

from puretree.algorithms import absolute_error, c45, oblique, regression, subsets
from puretree.data.columns import Column
from puretree.data.reading import Reading
from puretree.data.targets import Classes, Numbers
from puretree.data.trees import assemble, flatten, forks
from puretree.pruning import collapsing
from puretree.pruning.cross_validation import CostComplexity
from puretree.pruning.error_based import ErrorBased
from puretree.textbook import impurity, questions, recipe
from puretree.textbook.recipe import Recipe
from puretree.textbook.tree import Branch, Leaf, Stop, Tree

CLASSES: tuple[Any, ...] = (
    *(Tree, Leaf, Column, Reading, Classes, Numbers, regression.Moments, absolute_error.Medians),
    *(questions.Multiway, questions.Threshold, subsets.Subset, oblique.Oblique),
    *(Recipe, c45.C45Recipe, oblique.ObliqueRecipe, CostComplexity, ErrorBased),
)
FUNCTIONS: tuple[Any, ...] = (
    *(impurity.entropy, impurity.gini, regression.variance, absolute_error.absolute_deviation),
    *(questions.each_category, questions.each_midpoint, subsets.two_sets, oblique.fisher),
    *(recipe.highest_gain, recipe.highest_ratio, recipe.at_most_one_row, collapsing.collapse_only),
    *(c45.heavy_midpoints, c45.two_heavy_categories),
    *(c45.highest_positive_ratio, c45.under_twice_min_leaf),
)
NAMED = frozendict({thing.__name__: thing for thing in (*CLASSES, *FUNCTIONS, Stop)})


def restore(name: str, given: dict[str, Any]) -> Any:
    """A value of one of our classes."""
    return NAMED[name](**given)


def restore_branch(flat: Any, gains: Any = None) -> Any:
    """A branch from its nodes in a row, since pickle cannot go as deep as a tree can."""
    return assemble(flat, gains or [None] * len(flat), Branch)


def restore_function(name: str) -> Any:
    """One of our functions."""
    return NAMED[name]


class _Function(NamedTuple):
    """Stands in for a function, which pickle would name by its module."""

    name: str

    def __reduce__(self) -> tuple[Any, ...]:
        return restore_function, (self.name,)


def _reduce(value: Any) -> tuple[Any, ...]:
    given = {f.name: getattr(value, f.name) for f in fields(type(value)) if f.init}
    if isinstance(value, Tree):
        # A recipe or an impurity of the user's own may hold a lambda, which cannot be pickled.
        del given["recipe"], given["shortcuts"], given["decisions"]
        given["impurity"] = value.impurity if value.impurity in FUNCTIONS else None
        given["columns"] = value.saved_columns
    for name, part in given.items():
        if isinstance(part, FunctionType) and part in FUNCTIONS:
            given[name] = _Function(part.__name__)
    return restore, (type(value).__name__, given)


for _class in CLASSES:
    copyreg.pickle(_class, _reduce)
copyreg.pickle(Stop, lambda stop: (restore, ("Stop", {"value": stop.value})))
copyreg.pickle(Branch, lambda b: (restore_branch, (flatten(b), [n.gain for n in forks(b)])))


# The rest opens the pickles of releases 0.1 and 0.2, which name the modules of their day.


class RegressionRecipe(Recipe):
    """Marks an old recipe as one for numbers, until it has its state."""

    __slots__ = ()


def _old_tree(*given: Any) -> Tree:
    return Tree(*given[:4], **dict(zip(("decisions", "reading", "impurity"), given[4:])))


def _take_state(value: Any, state: dict[str, Any]) -> None:
    """Make a value afresh from its old fields, so that it gets the defaults of the new."""
    cls = type(value)
    if cls is RegressionRecipe:
        cls, state["kind"] = Recipe, regression.REGRESSION.kind
    elif cls is c45.C45Recipe and state["numeric"] is questions.each_midpoint:
        state["numeric"] = c45.heavy_midpoints
    elif cls is Recipe and state["numeric"] is c45.heavy_midpoints:
        cls = c45.C45Recipe
    object.__setattr__(value, "__class__", cls)
    cls.__init__(value, **{name: state[name] for name in state.keys() & fields_dict(cls)})


_OLD_NAMES = {
    **NAMED,
    "Tree": _old_tree,
    "assemble": restore_branch,
    "best_subset": subsets.two_sets,
    "best_threshold": questions.each_midpoint,
    "penalised_threshold": c45.heavy_midpoints,
}
_OLD_MODULES = (
    *("core.tree", "core.questions", "core.impurity", "core.recipe", "core.c45"),
    *("core.data.columns", "core.pruning.choosing_alpha", "core.pruning.error_based"),
    *("core.scoring.categories", "core.scoring.subsets", "core.scoring.thresholds"),
    *("tree", "questions", "impurity", "recipe", "subsets", "variance", "pruning.choosing_alpha"),
)

for _name in _OLD_MODULES:
    _module = sys.modules[f"puretree.{_name}"] = ModuleType(f"puretree.{_name}")
    vars(_module).update(_OLD_NAMES)
vars(regression)["RegressionRecipe"] = RegressionRecipe
for _class in Recipe, c45.C45Recipe, oblique.ObliqueRecipe, CostComplexity, Reading:
    _class.__setstate__ = _take_state  # type: ignore[union-attr]
