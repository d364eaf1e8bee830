"""Exported Python, SQL and rules, run and compared with `predict`."""

import math
import os
import sqlite3
import subprocess
from contextlib import closing
from datetime import date, datetime
from decimal import Decimal

import duckdb
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree.render.rules import OneOf
from puretree.render.sql_literals import literal
from tests.generators import awkward_tables, trees_with_rows
from tests.known import table_of

DUCKDB = duckdb.connect()
TYPES = {str: "TEXT", bool: "BOOLEAN", int: "BIGINT", float: "DOUBLE", date: "DATE"}


def in_python(tree, rows, plain=False):
    module = {}
    exec(pt.to_python(tree, plain=plain), module)
    return list(map(module["predict"], rows))


def in_sql(connection, tree, rows, plain=False):
    def declared(column):
        kinds = [type(row[column.name]) for row in rows if row[column.name] is not None]
        kind = (
            float if float in kinds else next(iter([*kinds, *map(type, column.categories)]), float)
        )
        return '"{}" {}'.format(column.name.replace('"', '""'), TYPES[kind])

    with closing(connection):
        connection.execute(
            f"CREATE TEMP TABLE t (row_number INT, {', '.join(map(declared, tree.columns))})"
        )
        cells = [[i, *(row[column.name] for column in tree.columns)] for i, row in enumerate(rows)]
        connection.executemany(f"INSERT INTO t VALUES (?{', ?' * len(tree.columns)})", cells)
        found = connection.execute(
            f"SELECT {pt.to_sql(tree, plain=plain)} FROM t ORDER BY row_number"
        )
        return [label for (label,) in found.fetchall()]


def assert_exports_agree(tree, rows):
    expected = pt.predict(tree, rows)
    assert in_python(tree, rows) == expected
    assert in_sql(sqlite3.connect(":memory:"), tree, rows) == expected
    assert in_sql(DUCKDB.cursor(), tree, rows) == expected
    assert_plain_exports_agree(tree, rows)


def assert_plain_exports_agree(tree, rows):
    """They answer only a row that goes one way."""
    found = [pt.explain_row(tree, row) for row in rows]
    expected = [
        one.label if all(step.status in ("known", "leaf") for step in one.steps) else None
        for one in found
    ]
    assert in_python(tree, rows, plain=True) == expected
    assert in_sql(sqlite3.connect(":memory:"), tree, rows, plain=True) == expected
    assert in_sql(DUCKDB.cursor(), tree, rows, plain=True) == expected


@given(trees_with_rows())
def test_python_and_sql_give_predicts_label(case):
    assert_exports_agree(*case)


@given(awkward_tables())
def test_awkward_text_stays_text(table):
    [column] = table.columns
    assert_exports_agree(
        pt.grow(table), [{column.name: value} for value in (*column.categories, None)]
    )


@pytest.mark.parametrize("values", [[False, True], [date(2024, 1, 1), date(2024, 1, 2)]])
def test_booleans_and_dates(values, monkeypatch):
    monkeypatch.setitem(sqlite3.adapters, (date, sqlite3.PrepareProtocol), str)
    assert_exports_agree(
        pt.grow(table_of("ab", [1, 2], p0=values)), [{"p0": v} for v in (*values, None)]
    )


def test_exported_python_takes_what_classify_takes():
    tree = pt.grow(table_of("abcc", w=["false", "true", "true", "true"], x=[0, 0, 0.2, 0.2]))
    rows = [{"w": True, "x": np.float32(0.1)}, {"w": np.False_, "x": math.nan}, {"w": True, "x": 0}]
    assert in_python(tree, rows) == [pt.classify(tree, row) for row in rows]
    tree = pt.grow(table_of("ab", x=[datetime(2024, 1, 1), datetime(2024, 1, 3)]))
    assert in_python(
        tree, [{"x": np.datetime64("2024-01-02T01", "ns")}, {"x": date(2024, 1, 2)}]
    ) == ["b", "a"]


@given(st.floats(allow_nan=False) | st.integers(0, 10**7).map(lambda n: n / 10**6))
def test_sql_reads_a_float_back_exactly(value):
    for connection in sqlite3.connect(":memory:"), DUCKDB.cursor():
        with closing(connection):
            assert connection.execute(f"SELECT {literal(value)}").fetchone() == (value,)


def run_in(engine, script, query):
    if engine == "postgres":
        if not (server := os.environ.get("PURETREE_POSTGRES")):
            pytest.skip("set PURETREE_POSTGRES to a connection string for psql")
        command = [
            "psql",
            server,
            "-qAtX",
            "-Pnull=-",
            "-c",
            "SET TIME ZONE 'Asia/Tokyo'",
            "-c",
            script,
        ]
        return subprocess.check_output([*command, "-c", query], text=True).split()
    with closing(sqlite3.connect(":memory:") if engine == "sqlite" else duckdb.connect()) as base:
        if engine == "duckdb":
            base.execute("SET TimeZone = 'Asia/Tokyo'")
        for statement in script.split(";"):
            base.execute(statement)
        return [label for (label,) in base.execute(query).fetchall()]


def labels_in(engine, tree, kind, cells, name="x", plain=False):
    rows = ", ".join(f"({i}, {cell})" for i, cell in enumerate(cells))
    script = f"CREATE TEMP TABLE t (i INT, {name} {kind}); INSERT INTO t VALUES {rows}"
    return run_in(engine, script, f"SELECT {pt.to_sql(tree, plain=plain)} FROM t ORDER BY i")


HOURS = [datetime(2024, 3, 2, 8), datetime(2024, 3, 2, 10)]


@pytest.mark.parametrize("engine", ["sqlite", "duckdb", "postgres"])
@pytest.mark.parametrize(
    ("values", "kind", "cells"),
    [
        (["false", "true"], "BOOLEAN", ["FALSE", "TRUE", "NULL"]),
        (["false", "true"], "INT", [0, 1, "NULL"]),
        ([False, True], "TEXT", ["'FALSE'", "'true'", "''"]),
        ([0.05, 0.15], "REAL", [0.1, 0.11, "NULL"]),
        ([0.05, 0.15], "DOUBLE PRECISION", [0.1, 0.1000000001, "'NaN'"]),
        ([9, 12], "TEXT", ["'9'", "'100'", "''"]),
        ([-math.inf, 0], "DOUBLE PRECISION", [literal(-math.inf), -1e300, "NULL"]),
        (["p", "q"], "TEXT", ["'p'", "'q'", "'r'"]),
        (HOURS, "TIMESTAMP", ["'2024-03-02 09:00:00'", "'2024-03-02 09:00:01'", "NULL"]),
        (HOURS, "DATE", ["'2024-03-02'", "'2024-03-03'", "NULL"]),
    ],
)
def test_sql_with_the_engines_own_types(engine, values, kind, cells):
    assert labels_in(engine, pt.grow(table_of("ab", [2, 1], x=values)), kind, cells) == [*"aba"]


@pytest.mark.parametrize("engine", ["sqlite", "duckdb", "postgres"])
@pytest.mark.parametrize(
    ("values", "kind", "cells"),
    [
        (["false", "true"], "BOOLEAN", ["FALSE", "TRUE", "NULL"]),
        ([0.05, 0.15], "DOUBLE PRECISION", [0.1, 0.1000000001, "'NaN'"]),
        ([9, 12], "INT", [10, 11, "NULL"]),
        (["p", "q"], "TEXT", ["'p'", "'q'", "'r'"]),
        (HOURS, "TIMESTAMP", ["'2024-03-02 09:00:00'", "'2024-03-02 09:00:01'", "NULL"]),
    ],
)
def test_plain_sql_gives_a_blank_no_label(engine, values, kind, cells):
    labels = labels_in(engine, pt.grow(table_of("ab", x=values)), kind, cells, plain=True)
    assert labels in (["a", "b", None], ["a", "b", "-"])  # The second is how psql shows NULL.


@pytest.mark.parametrize("recipe", [pt.ID3, pt.OBLIQUE])
def test_plain_sql_gives_no_label_to_the_empty_text_that_sqlite_imports_a_blank_as(recipe):
    tree = pt.grow(table_of("aabb", x=[0, 3, 1, 4], z=[3, 0, 4, 1]), recipe)
    rows = [{"x": 0.0, "z": 3.0}, {"x": "", "z": 3.0}, {"x": 4.0, "z": 1.0}]
    assert in_sql(sqlite3.connect(":memory:"), tree, rows, plain=True) == ["a", None, "b"]


def test_plain_sql_reads_as_it_would_be_written_and_suits_duckdbs_floats():
    tree = pt.grow(table_of("ab", x=[0.05, 0.15]))
    assert """WHEN "x" > 0.1 THEN 'b'""" in pt.to_sql(tree, plain=True)
    assert labels_in("duckdb", tree, "FLOAT", [0.1, 0.1000001], plain=True) == ["a", "b"]


def test_plain_python_takes_a_frames_blanks_and_refuses_a_deep_tree(deep):
    rows = [{"x": x} for x in (pd.NA, math.nan, Decimal("0.3"), np.float32(0.3), 0.31)]
    tree = pt.grow(table_of("ab", x=[0.2, 0.4]))
    assert in_python(tree, rows, plain=True) == [None, None, "a", "a", "b"]
    with pytest.raises(pt.PureTreeError, match="cannot nest 5,000 ifs"):
        pt.to_python(deep[1], plain=True)


@pytest.mark.parametrize("plain", [False, True])
def test_intervals_are_exported_as_their_text(plain):
    bins = pd.cut(pd.Series([1, 7]), [0, 5, 10])
    tree = pt.grow(pt.Table.from_columns({"x": bins}, ["a", "b"]))
    assert in_python(tree, [{"x": bins[1]}, {"x": "(0, 5]"}], plain) == ["b", "a"]
    assert labels_in("sqlite", tree, "TEXT", ["'(5, 10]'", "'(0, 5]'"], plain=plain) == ["b", "a"]


@pytest.mark.parametrize("engine", ["duckdb", "postgres"])
def test_sql_compares_timestamps_with_a_zone_in_utc(engine):
    cells = ["'2024-03-02 11:00:00+02:00'", "'2024-03-02 05:00:00-05:00'"]
    assert labels_in(engine, pt.grow(table_of("ab", x=HOURS)), "TIMESTAMPTZ", cells) == [*"ab"]


@pytest.mark.parametrize(
    ("values", "name", "cell"),
    [([1, 2], "z", 1), (["p", "q"], "z", "'p'"), (HOURS, "x", "'2024-03-02T11:00:00+02:00'")],
)
def test_sqlite_stops_at_a_missing_column_or_a_date_that_it_cannot_compare(values, name, cell):
    with pytest.raises(sqlite3.OperationalError, match="overflow"):
        labels_in("sqlite", pt.grow(table_of("ab", x=values)), "TEXT", [cell], name)


def test_text_lists_only_the_categories_that_can_reach_a_node():
    tree = pt.grow(table_of("abc", [1, 1, 5], x=["elm", "fir", "oak"]), pt.CART)
    assert pt.to_text(tree).count("oak") == 1


def test_it_is_clear_where_a_category_ends():
    tree = pt.grow(table_of("aab", x=["green", "red, blue", "red"]), pt.CART)
    assert all('{green, "red, blue"}' in text for text in (pt.to_text(tree), pt.to_rules(tree)))


def test_the_deepest_tree_that_sql_takes():
    tree = pt.grow(table_of("ab" * 25 + "a", x=range(51)))
    assert tree.depth == 50
    assert_exports_agree(tree, [{"x": x} for x in (0, 49, 50, None)])


def test_the_deep_tree_runs_as_python(deep):
    assert in_python(deep[1], [{"x": 4999}, {"x": None}]) == ["yes", "no"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (table_of("ab" * 26, x=range(52)), "51 levels, and the limit is 50"),
        (table_of("ab" * 300, x=map(str, range(600))), "600 branches at one node"),
        (table_of("ab" * 200, x=map(str, range(400))), "characters or more of SQL"),
        (table_of("abc", x=[0, 0, 1], X=[0, 1, 0]), "differ only in case"),
        (table_of("ab", x=["p", "q\0"]), "NUL"),
    ],
)
def test_sql_refuses_what_an_engine_cannot_take(table, message):
    with pytest.raises(pt.PureTreeError, match=message):
        pt.to_sql(pt.grow(table))


@given(trees_with_rows())
def test_a_complete_row_matches_exactly_one_rule(case):
    def holds(term, value):
        if isinstance(term, OneOf):
            return value in term.values
        return (term.above is None or value > term.above) and (
            term.at_most is None or value <= term.at_most
        )

    tree, rows = case
    for row in rows:
        row = {
            c.name: row[c.name]
            if row[c.name] not in (None, "unseen")
            else next(iter(c.categories), 0)
            for c in tree.columns
        }
        matched = [r for r in pt.rules(tree) if all(holds(t, row[t.column]) for t in r.terms)]
        assert [rule.leaf.label for rule in matched] == [pt.classify(tree, row)]


def test_rules_merge_intervals_and_give_support():
    table = table_of("abcccd", [9, 5, 1, 1, 1, 1], age=[10, 30, 40, 40, 40, 60])
    rule = "if 35 < age <= 50 then class = c  (n = 3, 17% of rows, 100% sure)"
    assert rule in pt.to_rules(pt.grow(table)).splitlines()
    rule = "if true then class = a  (n = 3, 100% of rows, 67% sure)"
    assert pt.to_rules(pt.grow(table_of("aab", x=[0] * 3))) == rule


@pytest.mark.parametrize("recipe", [pt.OBLIQUE, pt.REGRESSION])
@pytest.mark.parametrize("seed", range(3))
def test_sums_and_means_are_exported(recipe, seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=(120, 3)).round(2)
    y = np.digitize(x @ [1, -2, 0.5] + random.normal(size=120) / 2, [-1, 1])
    x[random.random(x.shape) < 0.1] = np.nan
    table = pt.Table.from_columns(dict(zip(['6" pipe', "p0", "Joe's"], x.T)), y)
    tree, columns = pt.grow(table, recipe.replace(max_depth=4)), table.to_columns()
    rows = [dict(zip(columns, row)) for row in zip(*columns.values())]
    expected = pytest.approx(pt.predict(tree, rows))
    assert in_python(tree, rows) == expected
    assert in_sql(sqlite3.connect(":memory:"), tree, rows) == expected
    assert in_sql(DUCKDB.cursor(), tree, rows) == expected
    assert_plain_exports_agree(tree, rows)
    assert [pt.explain_row(tree, row).label for row in rows] == expected
    assert len(pt.to_rules(tree).splitlines()) == tree.n_leaves == pt.to_dot(tree).count("rounded")
