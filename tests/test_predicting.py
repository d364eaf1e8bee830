"""From a tree and rows to labels."""

import enum
import math
from datetime import UTC, date, datetime, timedelta, timezone

import numpy as np
import pytest

import puretree as pt
from tests.known import table_of


def test_values_compare_exactly_whatever_their_type():
    tree = pt.grow(table_of("ab", x=[0.0, 0.2]))
    assert pt.classify(tree, {"x": np.float32(0.1)}) == "a"  # It prints as 0.1.
    assert pt.predict(tree, {"x": np.float32([0.1])}) == ["a"]
    assert pt.predict(tree, {"x": [10**400]}) == ["b"]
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


@pytest.mark.parametrize("value", [None, math.nan, "unseen"])
def test_a_blank_or_unseen_value_blends_the_branches(value):
    tree = pt.grow(table_of("AAABBBBBB", x=list("uuuuuvvvv")))
    assert pt.predict_proba(tree, {"x": [value]})[0] == pytest.approx([3 / 9, 6 / 9])
    assert pt.classify(tree, {"x": value}) == "B"


def test_labels_come_back_as_they_went_in():
    Colour = enum.Enum("Colour", ["RED", "GREEN"])
    for labels in [True, False], [7, 10**30], [(1, 2), (3, 4)], list(Colour), [date.min, date.max]:
        predicted = pt.predict(pt.grow(table_of(labels, x=[1, 2])), {"x": [1, 2]})
        assert [(type(label), label) for label in predicted] == [
            (type(label), label) for label in labels
        ]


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


def test_odd_values_in_prediction():
    tree = pt.grow(table_of("abb", x=[0.0, 1.0, 2.0]))
    assert pt.classify(tree, {"x": float("nan")}) == "b"
    assert pt.predict_proba(tree, {"x": [float("nan"), None]})[:, 0] == pytest.approx([1 / 3] * 2)
    assert pt.predict(tree, {"x": [-(10**400), 0.5]}) == ["a", "a"]
    words = pt.grow(pt.Table.from_columns({"w": ["False", "True"]}, ["a", "b"]))
    assert pt.predict(words, {"w": [True, False]}) == ["b", "a"]
    with pytest.raises(pt.PureTreeError, match="needs categories"):
        pt.predict(words, {"w": [2]})


def test_a_blank_or_unknown_boolean_blends():
    assert pt.classify(pt.grow(table_of("aab", x=[0.0, 1.0, 2.0])), {"x": float("nan")}) == "a"
    tree = pt.grow(pt.Table.from_columns({"w": ["true"]}, ["a"]))
    assert tree.columns[0].read(False) == "false"
