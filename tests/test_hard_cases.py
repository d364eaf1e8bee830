"""Tables on which tree learners tend to go wrong."""

# ruff: noqa: B023 (each lambda is called within its own turn of the loop)

import json
from itertools import permutations

import numpy as np
import pytest

import puretree as pt
from tests.known import CRITERIA, HARD_CASES, accuracy, rearranged, shape

SPECIAL = {"true_one_and_text_one", *(name for name in HARD_CASES if name.startswith("deep"))}

# These keys describe a case, or are an input to the check of another key.
NOT_CLAIMS = {"words", "criteria", "probe"}


def hard_table(name):
    case = HARD_CASES[name]
    counts = case.get("generate", {}).get("counts", 1)
    rows = np.repeat(range(len(case["labels"])), counts)
    columns = {
        name: [float(cells[i]) if cells[i] in ("inf", "-inf") else cells[i] for i in rows]
        for name, cells in case["columns"].items()
    }
    return pt.Table.from_columns(columns, [case["labels"][i] for i in rows], case.get("weights"))


def root_column(table, recipe):
    root = pt.grow(table, recipe).root
    return root.test.column if isinstance(root, pt.Branch) else None


def counts(table, column):
    """The rows of each class, for each value of a column."""
    pairs = list(zip(table.column(column), table.labels))
    return [[pairs.count((x, y)) for y in table.classes] for x in table.values(column)]


def in_every_row_order(name, recipe):
    table = hard_table(name)
    orders = permutations(range(len(table)))
    trees = [pt.grow(rearranged(table, list(rows)), recipe) for rows in orders]
    return all(shape(tree) == shape(trees[0]) for tree in trees)


def weights_equal_repeats(name, recipe):
    case = HARD_CASES[name]
    unweighted = pt.Table.from_columns(case["columns"], case["labels"])
    repeats = rearranged(unweighted, np.repeat(range(len(unweighted)), case["weights"]))
    return pt.grow(hard_table(name), recipe) == pt.grow(repeats, recipe)


INVARIANTS = {"row_order": in_every_row_order, "weights_equal_repeats": weights_equal_repeats}
OPERATIONS = {"text": pt.to_text, "dot": pt.to_dot}


@pytest.mark.parametrize("name", sorted(HARD_CASES.keys() - SPECIAL))
def test_hard_case(name):
    expect, table = HARD_CASES[name]["expect"], hard_table(name)
    backwards = table.alone([column.name for column in reversed(table.columns)])
    for criterion in expect.get("criteria", CRITERIA):
        recipe = CRITERIA[criterion]
        tree = pt.grow(table, recipe)
        threshold = getattr(getattr(tree.root, "test", None), "value", None)
        checks = {
            "root_column": lambda value: (
                root_column(table, recipe) == root_column(backwards, recipe) == value
            ),
            "root_column_if_first_wins": lambda value: (
                root_column(table, recipe) == value != root_column(backwards, recipe)
            ),
            "root_column_by_gain_ratio": lambda value: root_column(table, pt.GAIN_RATIO) == value,
            "best_root_columns": lambda value: root_column(table, recipe) in value,
            "best_root_columns_by_gain": lambda value: root_column(table, pt.ID3) in value,
            "best_thresholds": lambda value: threshold in value,
            "count_tables": lambda value: {name: counts(table, name) for name in value} == value,
            "invariant": lambda value: INVARIANTS[value](name, recipe),
            "operations": lambda value: all(OPERATIONS[each](tree) for each in value),
            "root_gain": lambda value: pt.best_split(table, recipe).gain == value,
            "threshold": lambda value: threshold == value,
            "threshold_if_lowest_wins": lambda value: threshold == value,
            "threshold_at_least": lambda value: threshold >= value,
            "threshold_below": lambda value: threshold < value,
            "n_leaves": lambda value: tree.n_leaves == value,
            "train_accuracy": lambda value: accuracy(tree, table) == value,
            "train_accuracy_fraction": lambda value: accuracy(tree, table) == value[0] / value[1],
            "train_predictions": lambda value: pt.predict(tree, table) == value,
            "probe_majority": lambda value: pt.predict(tree, expect["probe"]) == value,
        }
        assert [key for key in expect.keys() - NOT_CLAIMS if not checks[key](expect[key])] == []
        assert pt.from_json(pt.to_json(tree)) == tree
        json.loads(pt.to_json(tree), parse_constant=pytest.fail)


@pytest.mark.parametrize(
    ("name", "label"), [("row_order_tied_leaf", "a"), ("row_order_fractional_weights", "no")]
)
def test_a_tied_leaf_answers_with_the_first_class(name, label):
    assert pt.classify(pt.grow(hard_table(name)), {"x": 0}) == label


def test_a_mixed_column_is_refused_by_name():
    with pytest.raises(
        pt.PureTreeError, match=r"'v' mixes boolean \(True\) and number \(1\) and text"
    ):
        hard_table("true_one_and_text_one")
