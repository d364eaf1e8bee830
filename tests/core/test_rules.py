"""The stated rules, one small table at a time."""

import decimal
import enum
import math
import pickle
from datetime import UTC, date, datetime, timedelta, timezone

import attrs
import numpy as np
import pytest

import puretree as pt
from tests.known import table_of


def threshold(low, high):
    return pt.grow(table_of("ab", x=[low, high])).root.test.value


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (0.360, 0.403, 0.3815),
        (0.1, 0.2, 0.15),
        (-1, 2, 0.5),
        (0, 5e-324, 0),
        (1e308, 1.7e308, 1.35e308),
        (-math.inf, 3, -math.inf),
        (3, math.inf, 3),
        (2**53, 2**53 + 1, 2**53),
        (2**53 - 2, 2**53 - 1, 2**53 - 2),
        (2**62 + 1, 2**62 + 5, 2**62 + 3),
        (2**64 - 3, 2**64 - 1, 2**64 - 2),
        (-1, 2**63 + 3, 2**62 + 1),
        (10**400, 10**400 + 2, 10**400 + 1),
        (decimal.Decimal("0.1"), decimal.Decimal("0.2"), 0.15),
        (date(2024, 1, 1), date(2024, 1, 4), datetime(2024, 1, 2)),
        (datetime(2024, 1, 1, 8), datetime(2024, 1, 1, 8, 0, 3), datetime(2024, 1, 1, 8, 0, 1)),
        (datetime(1, 1, 1), datetime(1, 1, 1, 0, 0, 0, 3), datetime(1, 1, 1, 0, 0, 0, 1)),
    ],
)
def test_the_threshold_is_the_midpoint_as_written(low, high, expected):
    with decimal.localcontext(prec=2, traps=[decimal.Inexact]):
        assert threshold(low, high) == expected
    tree = pt.from_json(pt.to_json(pt.grow(table_of("ab", x=[low, high]))))
    assert pt.predict(tree, {"x": [low, high, None]}) == ["a", "b", "a"]
    assert [pt.classify(tree, {"x": x}) for x in (low, expected, high)] == ["a", "a", "b"]


def test_values_compare_exactly_whatever_their_type():
    tree = pt.grow(table_of("ab", x=[0.0, 0.2]))
    assert pt.classify(tree, {"x": np.float32(0.1)}) == "b"  # 0.100000001
    assert pt.predict(tree, {"x": np.float32([0.1])}) == pt.predict(tree, {"x": [10**400]}) == ["b"]
    assert table_of("ab", x=[2**53 + 1, 0.5]).column("x") == [2**53 + 1, 0.5]
    assert table_of("ab", x=[2**53 + 1, None]).column("x") == [2**53 + 1, None]


def test_dates_of_any_type_are_one_scale():
    noon = datetime(2024, 1, 1, 12, tzinfo=UTC)
    tree = pt.grow(table_of("ab", x=np.array(["2024-01-01T11", "2024-01-01T13"], "M8[ns]")))
    east = noon.astimezone(timezone(timedelta(hours=8)))
    rows = [east, east + timedelta(microseconds=1), date(2024, 1, 2), np.datetime64("NaT", "s")]
    assert (
        pt.predict(tree, {"x": rows}) == [pt.classify(tree, {"x": x}) for x in rows] == list("abba")
    )


def test_order_is_declared_or_sorted():
    assert table_of("ba", x=["q", "p"]).classes == ("a", "b")
    table = pt.Table.from_columns(
        {"x": ["q", "q"]}, ["a", "b"], classes="cba", categories={"x": "rq"}
    )
    assert (table.columns[0].categories, pt.grow(table).root.label) == (("r", "q"), "b")


def test_numbers_can_be_declared_categories():
    table = pt.Table.from_columns({"zip": np.array([30, 10, 20])}, list("aba"), categorical=["zip"])
    assert pt.to_nested(pt.grow(table))["branches"] == {10: "b", 20: "a", 30: "a"}


def test_an_empty_branch_answers_as_its_parent():
    table = pt.Table.from_columns({"x": list("pqq")}, list("abb"), categories={"x": "pqr"})
    tree = pt.grow(table)
    assert tree.root.children[2] == pt.Leaf("b", (0, 0), "empty")
    assert pt.predict_proba(tree, {"x": ["r"]})[0] == pytest.approx([1 / 3, 2 / 3])


def test_blanks_scale_the_gain_and_go_down_every_branch():
    table = table_of("AABBA", x=["u", "u", "v", "v", math.nan])
    choice = pt.best_split(table)
    assert (choice.gain, [part.weight for part in pt.split(table, choice.test)]) == (
        0.8,
        [2.5, 2.5],
    )


def test_with_no_known_value_the_branches_share_equally():
    table = table_of("ab", x=[None, None])
    assert [part.weight for part in pt.split(table, pt.Multiway("x", "pqrs"))] == [0.5] * 4


@pytest.mark.parametrize("value", [None, math.nan, "unseen"])
def test_a_blank_or_unseen_value_blends_the_branches(value):
    tree = pt.grow(table_of("AAABBBBBB", x=list("uuuuuvvvv")))
    assert pt.predict_proba(tree, {"x": [value]})[0] == pytest.approx([3 / 9, 6 / 9])
    assert pt.classify(tree, {"x": value}) == "B"


@pytest.mark.parametrize(
    ("limit", "reason"),
    [
        ({"max_depth": 0}, "max_depth"),
        ({"min_leaf": 2.01}, "min_leaf"),
        ({"min_gain": 1.01}, "min_gain"),
    ],
)
def test_a_leaf_records_the_limit_that_stopped_it(limit, reason):
    table = table_of("AB", [2, 2], x=[0, 1])
    assert pt.grow(table, pt.ID3.replace(**limit)).root == pt.Leaf("A", (2, 2), reason)
    assert pt.grow(table, pt.ID3.replace(max_depth=1, min_leaf=2, min_gain=1)).n_leaves == 2
    assert pt.grow(table_of("AB", x=[0, None]), pt.ID3.replace(**limit)).root.reason == "exhausted"


def test_a_minimum_weight_counts_known_weight_only():
    table = table_of("abab", x=[0, 1, None, None])
    assert pt.best_split(table, pt.ID3.replace(min_leaf=2)) is None


def test_labels_come_back_as_they_went_in():
    Colour = enum.Enum("Colour", ["RED", "GREEN"])
    for labels in [True, False], [7, 10**30], [(1, 2), (3, 4)], list(Colour), [date.min, date.max]:
        predicted = pt.predict(pt.grow(table_of(labels, x=[1, 2])), {"x": [1, 2]})
        assert [(type(label), label) for label in predicted] == [
            (type(label), label) for label in labels
        ]


def test_rows_with_no_label_or_weight_are_left_out_and_counted():
    table = table_of(["a", None, math.nan, "z", "b"], [1, 1, 0, 0, 1], x=list("pqrst"))
    assert table.notices == ("left out 2 rows with no label", "left out 1 row with zero weight")
    assert (table.classes, table.columns[0].categories, table.row_names) == (
        ("a", "b"),
        ("p", "t"),
        (1, 5),
    )


def test_a_table_shares_no_memory_and_cannot_be_written():
    x, weights = np.array([1.0, 2.0]), np.ones(2)
    table = pt.Table.from_columns({"x": x}, ["a", "b"], weights)
    x[:] = weights[:] = 9
    assert table == table_of("ab", x=[1.0, 2.0]) == pickle.loads(pickle.dumps(table))
    assert table != table_of("ab", x=[1.0, 3.0])
    for part in table, *pt.split(table, pt.Threshold("x", 1)), table.alone():
        arrays = part.rows, part.y, part.weights, part.source.codes, *part.source.values
        assert not any(array.flags.writeable for array in arrays)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        pt.grow(table).root.label = "b"


def test_rows_come_in_many_shapes():
    tree = pt.grow(table_of("ab", unused=[0, 0], x=[1, 2]))
    shapes = (
        {"x": (2, 1), "extra": [0, 0]},
        [{"x": 2}, {"x": 1}],
        np.array([[0, 2], [0, 1]]),
        np.array([(2,), (1,)], [("x", int)]),
    )
    assert [pt.predict(tree, rows) for rows in shapes] == [["b", "a"]] * 4
    assert pt.predict(tree, {"x": np.ma.array([2, 2], mask=[False, True])}) == ["b", "a"]
    assert (pt.predict(tree, []), pt.predict_proba(tree, {"x": []}).shape) == ([], (0, 2))
    leaf = pt.grow(table_of("a", x=[1]))
    assert pt.predict(leaf, {"y": [1, 2]}) == pt.predict(leaf, [{}, {}]) == ["a", "a"]


def test_a_frames_booleans_match_a_files_words():
    tree = pt.grow(table_of("ab", windy=["false", "true"]))
    assert pt.predict(tree, {"windy": [True, False]}) == ["b", "a"]


def test_a_new_criterion_needs_no_change_to_the_core():
    def error_rate(weights):
        return 1 - weights.max(axis=0) / weights.sum(axis=0)

    choice = pt.best_split(table_of("aabab", x=range(5)), pt.ID3.replace(impurity=error_rate))
    assert (choice.test.value, choice.gain) == (1.5, pytest.approx(0.2))


def test_paths_are_values():
    tree = pt.grow(table_of("aba", x=[1, 2, 3]))
    paths = [path for path, _ in pt.walk(tree)]
    assert list(map(str, paths))[::4] == ["the root", "x > 1.5 and x > 2.5"]
    assert (len(set(paths)), pickle.loads(pickle.dumps(paths))) == (5, paths)
