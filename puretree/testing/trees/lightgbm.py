"""The first tree of a LightGBM booster. It bins each column, and shrinks its leaves to the mean."""

import re
from collections.abc import Mapping
from math import isclose, sqrt
from typing import Any

import numpy as np

from puretree.algorithms.regression import as_numbers
from puretree.data.errors import PureTreeError, some
from puretree.data.table import Table
from puretree.testing.trees.forms import Estimate, Fork, one_side
from puretree.testing.trees.plain import (
    FLOAT32,
    Library,
    View,
    check_task,
    to_float32,
    with_blanks_to_one_side,
)
from puretree.textbook.questions import Test, Threshold
from puretree.textbook.recipe import Recipe

# Under any other values, a leaf is not drawn from the mean of all its rows.
PLAIN = {
    "lambda_l1": 0,
    "lambda_l2": 0,
    "max_delta_step": 0,
    "path_smooth": 0,
    "linear_tree": 0,
    "use_quantized_grad": 0,
}
EXHAUSTIVE = {
    "min_data_in_bin": 1,
    "feature_pre_filter": 0,
    "feature_fraction": 1,
    "feature_fraction_bynode": 1,
    "extra_trees": 0,
    "cegb_penalty_split": 0,
    "zero_as_missing": 0,
    "use_missing": 1,
}
RESTRAINTS = (
    "monotone_constraints",
    "interaction_constraints",
    "feature_contri",
    "forcedsplits_filename",
    "forcedbins_filename",
    "max_bin_by_feature",
)


def is_lightgbm(model: object) -> bool:
    """Whether this is a booster, an estimator that holds one, or what `dump_model` gives."""
    is_dump = isinstance(model, Mapping) and {"tree_info", "feature_names"} <= model.keys()
    return is_dump or hasattr(getattr(model, "booster_", model), "dump_model")


def lightgbm_view(model: Any, table: Table, recipe: Recipe) -> View:
    """The first tree with its leaves unshrunk, and the table as LightGBM learnt from it."""
    model, settings = getattr(model, "booster_", model), {}
    if not isinstance(model, Mapping):
        settings = dict(re.findall(r"(?m)^\[(\w+): (.*)\]$", model.model_to_string(1)))
        model = model.dump_model(1)
    if model.get("objective") != "regression" or model.get("average_output"):
        raise PureTreeError(
            f"its objective is {model.get('objective')}, and only boosted squared error is judged"
        )
    check_task(True, recipe)
    if odd := _differing(settings, PLAIN):
        raise PureTreeError(f"with {some(odd)} its leaves are not means; refit without")
    try:
        seen = _as_seen(model, table)
        root = _root(model, seen, settings)
    except (LookupError, TypeError, AttributeError, ZeroDivisionError) as error:
        raise PureTreeError(f"this is not what LightGBM's dump_model gives: {error!r}") from None

    notes = ["only the first tree is judged, with the target as float32, as LightGBM sees it"]
    library, early = Library(splits_pure_nodes=True, tolerance=FLOAT32), False
    if settings and _is_exhaustive(settings, seen):
        depth = max(int(settings["max_depth"]), 0) or None
        recipe = recipe.replace(max_leaves=int(settings["num_leaves"]), max_depth=depth)
        least_fall = float(settings["min_gain_to_split"])
        early = seen.source.has_blanks or least_fall > FLOAT32 * seen.class_weights.deviation**2
        notes += ["where the tree stops is not judged"] * early
    else:
        notes.append("its search is not known to be exhaustive, so a shortfall does not fail it")
        library = library._replace(offers={"numeric": _none, "categorical": _none})
    view = View(root, seen, recipe, early, tuple(notes), library=library)
    return with_blanks_to_one_side(view) if seen.source.has_blanks else view


def _none(table: Table, column: str, min_leaf: float) -> list[Test]:
    """Its bins are not in the model, so no test is sure to have been tried."""
    return []


def _differing(settings: Mapping[str, str], wanted: Mapping[str, float]) -> list[str]:
    return [name for name, value in wanted.items() if float(settings.get(name, value)) != value]


def _is_exhaustive(settings: Mapping[str, str], table: Table) -> bool:
    """With categories or weights it can miss the best test whatever its settings."""
    return bool(
        not _differing(settings, EXHAUSTIVE)
        and not any(map(settings.get, RESTRAINTS))
        and int(settings["min_data_in_leaf"]) <= 1
        and float(settings["min_sum_hessian_in_leaf"]) < 1
        and int(settings["max_bin"]) > 2 * table.source.n_values.max() + 2
        and len(table) <= int(settings["bin_construct_sample_cnt"])
        and table.row_weights is None
        and not len(table.source.categorical)
    )


def _as_seen(dump: Mapping[str, Any], table: Table) -> Table:
    """The booster's columns, and the target as it comes back from float32 residuals."""
    names = {column.name.replace(" ", "_"): column.name for column in table.columns}
    names = {f"Column_{n}": column.name for n, column in enumerate(table.columns)} | names
    used = {names.get(name, name): name for name in dump["feature_names"]}
    infos = dump["feature_infos"]
    coded = [name for name, own in used.items() if infos.get(own, {}).get("values")]
    coded += [name for name in used if table.source[name].column.kind == "categorical"]
    target = to_float32(as_numbers(table).numbers)
    mean = np.average(target, weights=table.weights)
    columns = {name: table.column(name) for name in used}
    target = mean + to_float32(target - mean)
    return as_numbers(Table.from_columns(columns, target, table.weights, categorical=coded))


def _root(dump: Mapping[str, Any], table: Table, settings: Mapping[str, str]) -> Any:
    """A dump does not hold the learning rate, so there it is read off the farthest leaf."""
    top, mean = dump["tree_info"][0]["tree_structure"], table.majority
    noise = FLOAT32 * float(np.abs(table.numbers - mean).max()) + 1e-12 * abs(mean)
    if not isclose(top.get("internal_value", mean), mean, rel_tol=1e-5, abs_tol=noise):
        raise PureTreeError(
            "it does not start from this table's mean, so it is a later round or another table's"
        )
    categorical = [column.name for column in table.columns if column.kind == "categorical"]
    named = dict(zip(categorical, dump.get("pandas_categorical") or ()))
    leaves: list[tuple[float, float]] = []

    def plain(node: Mapping[str, Any], rows: Table, rate: float, penalty: float = 0) -> Any:
        if "leaf_value" in node:
            leaves.append((rows.majority - mean, node["leaf_value"] - mean))
            stretch = 1 + penalty / rows.weight
            return Estimate(mean + (node["leaf_value"] - mean) * stretch / rate, noise)
        column, cut = table.columns[node["split_feature"]], node["threshold"]
        if node["decision_type"] == "==":
            codes = list(map(int, str(cut).split("||")))
            names = named.get(column.name)
            test: Any = one_side(column, [names[code] for code in codes] if names else codes)
        else:
            test = Threshold(column.name, cut)
        side = int(not node["default_left"] if node["missing_type"] == "NaN" else False)
        ways = rows.branches(test)
        low, high = (rows.where((np.where(ways < 0, side, ways) == n).nonzero()[0]) for n in (0, 1))
        _check_split(node, low, high, noise, gain_too=not settings)
        penalty = _cat_l2(dump, node, settings)
        sides = (node["left_child"], low), (node["right_child"], high)
        return Fork(test, [plain(child, part, rate, penalty) for child, part in sides], side)

    if settings:
        return plain(top, table, float(settings["learning_rate"]))
    plain(top, table, 1)
    true, shrunk = max(leaves, key=lambda leaf: abs(leaf[0]))
    return plain(top, table, shrunk / true if abs(true) > noise and shrunk / true > 0 else 1)


def _cat_l2(dump: Mapping[str, Any], node: Mapping[str, Any], settings: Mapping[str, str]) -> float:
    """A test of a column with many categories shrinks its leaves, as if by so many average rows."""
    if not settings:
        return 0
    bins = dump["feature_infos"][dump["feature_names"][node["split_feature"]]]["values"]
    return float(settings["cat_l2"]) if len(bins) > int(settings["max_cat_to_onehot"]) else 0


def _check_split(
    node: Mapping[str, Any], low: Table, high: Table, noise: float, gain_too: bool
) -> None:
    """Sampled rows show in a node's count. A dump's penalties show only in its gains."""
    if node["internal_count"] != len(low) + len(high) or not (len(low) and len(high)):
        raise PureTreeError("it was grown on other rows than these, or on a sample of them")
    gap = sqrt(abs(node["split_gain"]) * (1 / low.weight + 1 / high.weight))
    if gain_too and not isclose(
        gap, abs(low.majority - high.majority), rel_tol=1e-4, abs_tol=noise
    ):
        raise PureTreeError("its gains show a penalty, such as cat_l2; give the booster itself")
