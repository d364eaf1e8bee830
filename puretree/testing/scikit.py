"""A fitted scikit-learn tree, and a table as that tree sees it.

scikit-learn rounds values to float32, and sends all the blanks at a node to whichever side
scores better. So a column with blanks is seen as two: one where they are the lowest value,
and one where they are the highest.
"""

import math
import sys
from typing import Any, NamedTuple

import numpy as np

from puretree.data.values import plain
from puretree.questions import Threshold
from puretree.recipe import Recipe
from puretree.support.errors import PureTreeError, some
from puretree.table import Table
from puretree.testing.forms import Fork

STOPPING_SETTINGS = {
    "ccp_alpha": 0,
    "max_leaf_nodes": None,
    "min_impurity_decrease": 0,
    "min_samples_split": 2,
}


class View(NamedTuple):
    """What to audit in place of the estimator."""

    root: Any
    table: Table
    recipe: Recipe
    pruned: bool
    notes: tuple[str, ...]


def is_scikit_tree(model: object) -> bool:
    """Whether this is a fitted `DecisionTreeClassifier`, or is built like one."""
    return hasattr(getattr(model, "tree_", None), "children_left")


def scikit_view(model: Any, table: Table, recipe: Recipe) -> View:
    """The tree's nodes, the table in float32, and the recipe with the estimator's own limits."""
    if not hasattr(model, "classes_") or model.n_outputs_ != 1:
        raise PureTreeError("only a classifier with one output can be judged")
    if model.class_weight is not None:
        raise PureTreeError("the tree has a class_weight; give the weights with the table instead")
    names = list(getattr(model, "feature_names_in_", [column.name for column in table.columns]))
    if len(names) != model.n_features_in_:
        raise PureTreeError(
            f"the tree has {model.n_features_in_} columns and the table {len(names)}"
        )
    columns, sides = {}, []
    for name in names:
        values = _as_float32(name, table)
        low, high = (f"{name} (blanks {side})" for side in ("low", "high"))
        if not np.isnan(values).any():
            low = high = name
        columns[low], columns[high] = (
            np.nan_to_num(values, nan=end) for end in (-math.inf, math.inf)
        )
        sides.append((high, low))
    seen = Table.from_columns(columns, table.labels, table.weights, table.classes)

    limits = _limits(model, table)
    early = [name for name, usual in STOPPING_SETTINGS.items() if getattr(model, name) != usual]
    notes = ["values are compared as float32, as scikit-learn sees them"]
    notes += [f"{name}={value:g} is taken from the estimator" for name, value in limits.items()]
    notes += [f"where the tree stops is not judged, because of {some(early)}"] * bool(early)
    return View(_root(model, sides), seen, recipe.replace(**limits), bool(early), tuple(notes))


def _as_float32(name: str, table: Table) -> Any:
    values = table.column(name)
    if not all(isinstance(value, int | float | None) for value in values):
        raise PureTreeError(
            f"column {name!r} is not numbers; give the table that the tree was fitted on"
        )
    with np.errstate(over="ignore"):
        return np.array(values, dtype=float).astype(np.float32).astype(float)


def _limits(model: Any, table: Table) -> dict[str, Any]:
    rows = model.min_samples_leaf
    rows = math.ceil(rows * len(table)) if isinstance(rows, float) else rows
    if rows > 1 and (table.weights != 1).any():
        raise PureTreeError("min_samples_leaf counts rows, which says nothing about weighted rows")
    min_leaf = max(rows if rows > 1 else 0, model.min_weight_fraction_leaf * table.weight)
    limits = {"max_depth": model.max_depth, "min_leaf": min_leaf}
    return {name: value for name, value in limits.items() if value}


def _root(model: Any, sides: list[tuple[str, str]]) -> Any:
    arrays, nodes = model.tree_, {}
    left, right, feature = arrays.children_left, arrays.children_right, arrays.feature
    thresholds, goes_left, best = (
        arrays.threshold,
        arrays.missing_go_to_left,
        arrays.value[:, 0].argmax(axis=1),
    )
    for i in reversed(range(arrays.node_count)):  # Children are numbered after their parents.
        if left[i] < 0:
            nodes[i] = plain(model.classes_[best[i]])
        else:
            test = Threshold(
                sides[feature[i]][goes_left[i]], min(float(thresholds[i]), sys.float_info.max)
            )
            nodes[i] = Fork(test, [nodes.pop(left[i]), nodes.pop(right[i])])
    return nodes[0]
