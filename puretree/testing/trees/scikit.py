"""A fitted scikit-learn tree. It rounds values to float32, and sends blanks to one side."""

import math
import sys
from itertools import compress
from typing import Any

import numpy as np

from puretree.data.errors import PureTreeError, some
from puretree.data.table import Table
from puretree.data.values import plain
from puretree.testing.trees.forms import Fork, one_side, respelt
from puretree.testing.trees.plain import View, check_task, in_float32, sorting_library
from puretree.textbook.questions import Test, Threshold
from puretree.textbook.recipe import Recipe

STOPPING_SETTINGS = "ccp_alpha", "min_impurity_decrease"
LOSSES = {"squared_error": "regression", "absolute_error": "absolute-error"}


def is_scikit_tree(model: object) -> bool:
    """Whether this is one of scikit-learn's fitted trees, or is built like one."""
    return hasattr(getattr(model, "tree_", None), "children_left")


def scikit_view(model: Any, table: Table, recipe: Recipe) -> View:
    """The tree's nodes, the table in float32, and the recipe with the estimator's own limits."""
    check_task(is_regressor := not hasattr(model, "classes_"), recipe)
    if model.n_outputs_ != 1:
        raise PureTreeError("only a tree with one output can be judged")
    if is_regressor and model.criterion != recipe.kind.figure_name.replace(" ", "_"):
        name = LOSSES.get(model.criterion)
        advice = f"judge it as {name}" if name else "only squared and absolute error are judged"
        raise PureTreeError(f"its criterion is {model.criterion}; {advice}")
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
    categories = _categories(model, names)
    seen = in_float32(table, names, coded=categories)
    limits = _limits(model, table)
    early = [name for name in STOPPING_SETTINGS if getattr(model, name)]
    if model.min_samples_split != 2 and (table.weights != 1).any():  # It counts rows, not weight.
        early.append("min_samples_split")
    notes = ["values are compared as float32, as scikit-learn sees them"]
    notes += [f"{name}={value:g} is taken from the estimator" for name, value in limits.items()]
    notes += [f"where the tree stops is not judged, because of {some(early)}"] * bool(early)
    root, library = _root(model, seen, categories), sorting_library(seen, recipe)
    return View(root, seen, recipe.replace(**limits), bool(early), tuple(notes), library=library)


def _limits(model: Any, table: Table) -> dict[str, Any]:
    by_weight = model.min_weight_fraction_leaf * table.weight
    limits = {
        "max_depth": model.max_depth,
        "min_leaf": max(_rows(model, "min_samples_leaf", 1, table), by_weight),
        "min_split": (table.weights == 1).all() and _rows(model, "min_samples_split", 2, table),
        "max_leaves": model.max_leaf_nodes,
    }
    return {name: value for name, value in limits.items() if value}


def _rows(model: Any, setting: str, usual: int, table: Table) -> int:
    """A limit that counts rows, or 0 if it stops nothing."""
    if isinstance(rows := getattr(model, setting), float):
        # The share is of all the rows given, but the table has lost those of no weight.
        if any("weight" in notice for notice in table.notices):
            raise PureTreeError(f"{setting} is a share of rows, and some have no weight")
        rows = math.ceil(rows * len(table))
    if rows > usual and (table.weights != 1).any():
        raise PureTreeError(f"{setting} counts rows, which says nothing about weighted rows")
    return int(rows) if rows > usual else 0


def _categories(model: Any, names: list[str]) -> dict[str, Any]:
    """For each column that the tree takes as categories, those in the order of their codes."""
    if (flags := getattr(model, "is_categorical_", None)) is None:
        return {}
    if (encoder := getattr(model, "_categorical_encoder", None)) is None:
        raise PureTreeError("the tree does not hold the names of its categories")
    return dict(zip(compress(names, flags), encoder.categories_))


def _root(model: Any, table: Table, categories: dict[str, Any]) -> Any:
    nodes, values, made = model.tree_.__getstate__()["nodes"], model.tree_.value[:, 0], {}
    labels = model.classes_[values.argmax(axis=1)] if hasattr(model, "classes_") else values[:, 0]
    for i, node in reversed(list(enumerate(nodes))):  # Children are numbered after their parents.
        if node["left_child"] < 0:
            made[i] = plain(labels[i])
            continue
        column = table.columns[node["feature"]]
        test: Test = Threshold(column.name, min(float(node["threshold"]), sys.float_info.max))
        if column.name in categories:
            bits = np.unpackbits(node["left_cat_bitset"].view(np.uint8), bitorder="little")
            left = compress(categories[column.name], bits)
            test = one_side(column, [respelt(plain(value), column) for value in left])
        children = [made.pop(node["left_child"]), made.pop(node["right_child"])]
        made[i] = Fork(test, children, blanks=0 if node["missing_go_to_left"] else 1)
    return made[0]
