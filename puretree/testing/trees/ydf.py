"""A model of YDF's `CartLearner`. It works in float32, and fills each column's blanks first."""

from typing import Any

import numpy as np

from puretree.algorithms.regression import as_numbers
from puretree.data.errors import PureTreeError
from puretree.data.table import Table
from puretree.testing.trees.forms import Estimate, Fork, cut_at, one_side
from puretree.testing.trees.plain import (
    FLOAT32,
    View,
    as_float32,
    check_task,
    sorting_library,
    to_float32,
    with_columns,
)
from puretree.testing.trees.printed import value_printed_as
from puretree.textbook.recipe import Recipe

RANDOM_SETS = 300


def is_ydf_model(model: object) -> bool:
    """Whether this is one of YDF's models of trees."""
    return hasattr(model, "get_tree") and hasattr(model, "data_spec")


def ydf_view(model: Any, table: Table, recipe: Recipe) -> View:
    """The tree's nodes, and the table as YDF learnt from it."""
    task, is_one_tree = model.task().name, (model.name(), model.num_trees()) == ("RANDOM_FOREST", 1)
    if not is_one_tree or task not in ("CLASSIFICATION", "REGRESSION"):
        raise PureTreeError("only the one tree of a CartLearner, of classes or numbers, is judged")
    check_task(is_regressor := task == "REGRESSION", recipe)
    root, specs = model.get_tree(0).root, model.data_spec().columns
    if abs(root.value.num_examples - table.weight) > 1e-4 * table.weight:
        raise PureTreeError("it was grown on only some rows; train with validation_ratio=0.0")
    used = [specs[feature.column_idx] for feature in model.input_features()]
    seen = with_columns(table, {spec.name: _as_seen(spec, table) for spec in used})
    if is_regressor:
        target = to_float32(as_numbers(table).numbers)
        seen = as_numbers(Table.from_columns(seen.to_columns(), target, table.weights))
    if len(seen.classes) > 2 and any(len(column.categories) > 2 for column in seen.columns):
        raise PureTreeError("with more than two classes, YDF does not try every set of categories")
    if any(len(spec.categorical.items) >= RANDOM_SETS for spec in used):
        raise PureTreeError(f"with {RANDOM_SETS} categories or more, YDF tries sets at random")
    labels = () if is_regressor else model.label_classes()
    classes = [value_printed_as(label, table.classes) for label in labels]

    def plain(node: Any) -> Any:
        if node.is_leaf and is_regressor:
            return Estimate(node.value.value, FLOAT32 * abs(node.value.value))
        if node.is_leaf:
            return classes[np.argmax(node.value.probability)]
        condition, spec = node.condition, specs[node.condition.attribute]
        column = seen.source[spec.name].column
        children = [plain(node.neg_child), plain(node.pos_child)]
        if hasattr(condition, "mask"):
            words = spec.categorical.items.items()
            chosen = [word for word, item in words if item.index in condition.mask]
            return Fork(one_side(column, chosen), children[::-1])
        if type(condition).__name__ not in ("NumericalHigherThanCondition", "IsTrueCondition"):
            raise PureTreeError(f"its {type(condition).__name__} belongs to none of the recipes")
        return Fork(cut_at(column, getattr(condition, "threshold", 0.5), strict=True), children)

    notes = ("values are compared as float32, and blanks are filled in, as YDF does",)
    library = sorting_library(seen, recipe, tolerance=FLOAT32 * is_regressor)
    return View(plain(root), seen, recipe, notes=notes, hides_its_limits=True, library=library)


def _as_seen(spec: Any, table: Table) -> list[Any]:
    """A blank is the column's mean or its commonest value. Rare categories are all one."""
    if spec.HasField("categorical"):
        words = {item.index: word for word, item in spec.categorical.items.items()}
        known = {value_printed_as(word, table.values(spec.name)): word for word in words.values()}
        known[None] = words[spec.categorical.most_frequent_value]
        return [known.get(cell, words[0]) for cell in table.column(spec.name)]
    usual = spec.numerical.mean
    if spec.HasField("boolean"):
        usual = spec.boolean.count_true >= spec.boolean.count_false
    values = as_float32(spec.name, table)
    return list(np.where(np.isnan(values), float(np.float32(usual)), values))
