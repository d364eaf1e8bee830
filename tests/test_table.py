"""Making a table, and getting its cells back."""

import copy
import math
import pickle
from collections import Counter
from datetime import datetime
from decimal import Decimal

import attrs
import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given

import puretree as pt
from puretree.testing.strategies import recipes
from tests.generators import any_tables
from tests.known import table_of


def test_order_is_declared_or_sorted():
    assert table_of("ba", x=["q", "p"]).classes == ("a", "b")
    table = pt.Table.from_columns(
        {"x": ["q", "q"]}, ["a", "b"], classes="cba", categories={"x": "rq"}
    )
    assert (table.columns[0].categories, pt.grow(table).root.label) == (("r", "q"), "b")


def test_numbers_can_be_declared_categories():
    table = pt.Table.from_columns({"zip": np.array([30, 10, 20])}, list("aba"), categorical=["zip"])
    assert pt.to_nested(pt.grow(table))["branches"] == {10: "b", 20: "a", 30: "a"}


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
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        pt.grow(table).root.label = "b"


def test_a_declared_order_survives_rows_being_left_out():
    kinds = pd.Categorical(["q", "p", "p"], ["q", "p"])
    table = table_of(["a", None, "b"], kind=kinds, x=np.array([1.0, 2.0, 3.0]))
    assert (table.columns[0].categories, table.column("x")) == (("q", "p"), [1, 3])


def test_a_part_that_stands_alone_keeps_its_names_and_weights():
    table = table_of("abab", [5, 1, 2, 3], x=[1, 2, 3, 4]).part(np.array([3, 1])).alone()
    assert (table.row_names, table.source.weight) == ((4, 2), 4)


def test_a_tree_keeps_the_targets_name_and_numbers_sort_as_numbers():
    tree = pt.grow(pt.Table.from_columns({"x": [1, 2]}, [10, 9], target="grade"))
    assert (tree.target, tree.classes) == ("grade", (9, 10))


def test_dates_come_back_out_of_a_table():
    days = [datetime(2024, 3, 1, 8), None]
    assert table_of("ab", day=days).column("day") == days


def test_the_limits_themselves_are_allowed():
    assert len(pt.Table.from_columns({}, range(2000)).classes) == 2000
    assert table_of("ab", [1e-100, 1e100], x=[1, 2]).class_weights == (1e-100, 1e100)


@given(any_tables(), recipes())
def test_inputs_are_never_changed(table, recipe):
    given = table.to_columns(), table.labels, table.weights.copy()
    before = copy.deepcopy(given)
    fresh = pt.Table.from_columns(*given)
    pt.predict(pt.post_prune(pt.fit(fresh, recipe), fresh), given[0])
    assert given[:2] == before[:2]
    assert Counter(given[2]) == Counter(before[2])
    assert given[2].flags.writeable
    assert fresh == table


def mutable_parts(value, seen):
    """Whatever could be changed, among all that can be reached from a value."""
    if id(value) in seen or callable(value):
        return
    seen[id(value)] = value
    inside = []
    if isinstance(value, list | dict | set) or (
        isinstance(value, np.ndarray) and value.flags.writeable
    ):
        yield value
    elif attrs.has(type(value)):
        slots = (name for cls in type(value).__mro__ for name in getattr(cls, "__slots__", ()))
        inside = [getattr(value, name) for name in slots if name != "__weakref__"]
    elif isinstance(value, tuple | frozendict):
        inside = value if isinstance(value, tuple) else value.values()
    for part in inside:
        yield from mutable_parts(part, seen)


@given(any_tables(), recipes())
def test_everything_reachable_is_immutable_in_copies_too(table, recipe):
    tree = pt.fit(table, recipe)
    values = table, table.alone(), tree, pt.explain(pt.grow(table, recipe), table, recipe)
    values += (*pt.candidates(table, recipe), pt.best_split(table, recipe))
    for twin in values, pickle.loads(pickle.dumps(values)), copy.deepcopy(values):
        assert twin == values
        assert list(mutable_parts(twin, {})) == []


def test_part_leaves_the_callers_arrays_alone():
    positions, weights = np.array([1, 0]), np.array([2.0, 3.0])
    part = table_of("ab", x=[1, 2]).part(positions, weights)
    positions[:], weights[:] = 0, 9
    assert (part.labels, part.weights.tolist()) == (["b", "a"], [2, 3])


def test_the_blank_of_pandas_is_a_blank_outside_frames_too():
    for cells in [1, pd.NA], np.array([1, pd.NA]):
        assert pt.Table.from_columns({"x": cells}, [*"ab"]).column("x") == [1, None]
    assert pt.classify(pt.grow(table_of("abb", x=[1, 2, 3])), {"x": pd.NA}) == "b"


def test_a_column_whose_name_is_a_number_is_found_by_it():
    tree = pt.grow(pt.Table.from_columns(pd.DataFrame([[1], [2]]), [*"ab"], categorical=[0]))
    assert (tree.root.test, pt.classify(tree, {0: 2})) == (pt.Multiway("0", (1, 2)), "b")


def test_a_tree_on_intervals_is_saved_with_their_ranking():
    rows = {"x": pd.cut([1, 9], 2)}
    tree = pt.from_json(pt.to_json(pt.grow(pt.Table.from_columns(rows, [*"ab"]))))
    assert (pt.predict(tree, rows), tree.columns[0].ordered) == (["a", "b"], True)
    assert not table_of("ab", x=pd.Categorical([*"pq"])).columns[0].ordered


@pytest.mark.parametrize("values", [[True, False], ["true", "false"]])
def test_one_and_zero_match_booleans(values):
    assert pt.predict(pt.grow(table_of("ab", x=values)), {"x": [1, 0]}) == ["a", "b"]


def test_measurements_as_text_are_refused_unless_they_are_categories():
    rows = {"x": ["1.5", "2", ""]}
    with pytest.raises(pt.PureTreeError, match=r"numbers as text, such as '1\.5'"):
        pt.Table.from_columns(rows, [*"aba"])
    assert pt.Table.from_columns(rows, [*"aba"], categorical=["x"]).column("x") == rows["x"]


NANOSECONDS = np.array([1, 2], dtype="M8[ns]")


@pytest.mark.parametrize(
    "cells",
    [
        [Decimal("0.1"), Decimal("0.10000000000000000001")],
        NANOSECONDS,
        list(NANOSECONDS),
        pd.Series(NANOSECONDS),
        pl.Series(NANOSECONDS),
    ],
)
def test_distinct_values_never_merge(cells):
    with pytest.raises(pt.PureTreeError, match="differ by less than"):
        pt.Table.from_columns({"x": cells}, [*"ab"])
