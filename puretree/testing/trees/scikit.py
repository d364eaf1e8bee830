"""A fitted scikit-learn tree. It rounds values to float32, and sends blanks to one side."""

import math
import sys
from typing import Any

import numpy as np

from puretree.data.errors import PureTreeError, some
from puretree.data.table import Table
from puretree.data.values import plain
from puretree.testing.trees.forms import Fork
from puretree.testing.trees.plain import View, check_task, in_float32
from puretree.textbook.questions import Threshold
from puretree.textbook.recipe import Recipe

STOPPING_SETTINGS = {
    "ccp_alpha": 0,
    "min_impurity_decrease": 0,
    "min_samples_split": 2,
}


def is_scikit_tree(model: object) -> bool:
    """Whether this is one of scikit-learn's fitted trees, or is built like one."""
    return hasattr(getattr(model, "tree_", None), "children_left")


def scikit_view(model: Any, table: Table, recipe: Recipe) -> View:
    """The tree's nodes, the table in float32, and the recipe with the estimator's own limits."""
    check_task(is_regressor := not hasattr(model, "classes_"), recipe)
    if model.n_outputs_ != 1:
        raise PureTreeError("only a tree with one output can be judged")
    if is_regressor and model.criterion != "squared_error":
        raise PureTreeError(f"its criterion is {model.criterion}, and only squared error is judged")
    if model.class_weight is not None:
        raise PureTreeError("the tree has a class_weight; give the weights with the table instead")
    names = list(getattr(model, "feature_names_in_", [column.name for column in table.columns]))
    if len(names) != model.n_features_in_:
        raise PureTreeError(
            f"the tree has {model.n_features_in_} columns and the table {len(names)}"
        )
    chancy = {
        "splitter": model.splitter != "best",
        "max_features": model.max_features_ < model.n_features_in_,
        "monotonic_cst": np.any(getattr(model, "monotonic_cst", None)),
    }
    for setting in filter(chancy.get, chancy):
        raise PureTreeError(
            f"with its {setting} the tree need not take the best test; refit without"
        )
    seen = in_float32(table, names)
    limits = _limits(model, table)
    early = [name for name, usual in STOPPING_SETTINGS.items() if getattr(model, name) != usual]
    notes = ["values are compared as float32, as scikit-learn sees them"]
    notes += [f"{name}={value:g} is taken from the estimator" for name, value in limits.items()]
    notes += [f"where the tree stops is not judged, because of {some(early)}"] * bool(early)
    return View(_root(model, names), seen, recipe.replace(**limits), bool(early), tuple(notes))


def _limits(model: Any, table: Table) -> dict[str, Any]:
    rows = model.min_samples_leaf
    if isinstance(rows, float):
        # The share is of all the rows given, but the table has lost those of no weight.
        if any("weight" in notice for notice in table.notices):
            raise PureTreeError("min_samples_leaf is a share of rows, and some have no weight")
        rows = math.ceil(rows * len(table))
    if rows > 1 and (table.weights != 1).any():
        raise PureTreeError("min_samples_leaf counts rows, which says nothing about weighted rows")
    min_leaf = max(rows if rows > 1 else 0, model.min_weight_fraction_leaf * table.weight)
    limits = {
        "max_depth": model.max_depth,
        "min_leaf": min_leaf,
        "max_leaves": model.max_leaf_nodes,
    }
    return {name: value for name, value in limits.items() if value}


def _root(model: Any, names: list[str]) -> Any:
    arrays, nodes = model.tree_, {}
    left, right, feature = arrays.children_left, arrays.children_right, arrays.feature
    thresholds, goes_left, values = arrays.threshold, arrays.missing_go_to_left, arrays.value[:, 0]
    labels = model.classes_[values.argmax(axis=1)] if hasattr(model, "classes_") else values[:, 0]
    for i in reversed(range(arrays.node_count)):  # Children are numbered after their parents.
        if left[i] < 0:
            nodes[i] = plain(labels[i])
        else:
            test = Threshold(names[feature[i]], min(float(thresholds[i]), sys.float_info.max))
            children = [nodes.pop(left[i]), nodes.pop(right[i])]
            nodes[i] = Fork(test, children, blanks=0 if goes_left[i] else 1)
    return nodes[0]
