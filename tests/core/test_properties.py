"""What holds for every table."""

import copy
import pickle
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree.testing import Conventions, audit
from puretree.testing.strategies import recipes
from tests.generators import any_tables, trees, trees_with_rows, unlimited_recipes
from tests.known import rearranged, shape, tables_at_nodes


@given(any_tables(), unlimited_recipes())
def test_gain_is_non_negative(table, recipe):
    for _, part in tables_at_nodes(pt.grow(table, recipe), table):
        assert all(c.gain >= -pt.TOLERANCE for c in pt.candidates(part, recipe))


@given(any_tables(), recipes())
def test_partitions_are_exhaustive(table, recipe):
    for candidate in pt.candidates(table, recipe):
        parts = pt.split(table, candidate.test)
        pieces = [dict(zip(part.row_names, part.weights)) for part in parts]
        assert sum(map(len, pieces)) == sum(map(len, parts))
        for name, weight, value in zip(
            table.row_names, table.weights, table.column(candidate.test.column)
        ):
            found = [piece[name] for piece in pieces if name in piece]
            assert sum(found) == pytest.approx(weight, rel=1e-12)
            assert value is None or found == [weight]


@given(any_tables(), unlimited_recipes())
def test_leaves_are_pure_or_exhausted(table, recipe):
    whole = dict(zip(table.row_names, table.weights))
    for node, part in tables_at_nodes(pt.grow(table, recipe), table):
        pure = len(set(part.labels)) == 1
        n_rows = sum(weight / whole[name] for name, weight in zip(part.row_names, part.weights))
        varies = any(len(set(cells) - {None}) > 1 for cells in part.to_columns().values())
        reason = "empty" if not len(part) else "pure" if pure else "exhausted"
        if not len(part) or pure or not varies or n_rows <= 1 + pt.TOLERANCE:
            assert node == pt.Leaf(node.label, part.class_weights, reason)
        else:
            assert isinstance(node, pt.Branch)


@given(any_tables(blanks=False), unlimited_recipes())
def test_conflict_free_rows_are_fitted_exactly(table, recipe):
    rows = list(zip(*table.to_columns().values()))
    table = rearranged(table, [rows.index(row) for row in rows])
    assert pt.predict(pt.grow(table, recipe), table) == table.labels


@given(any_tables(), recipes(limits=True))
def test_the_oracle_agrees(table, recipe):
    pinned = Conventions(ties="first", zero_gain="split", empty_branches="kept")
    assert audit(pt.grow(table, recipe), table, recipe, conventions=pinned).faults == ()


@given(any_tables(), recipes(limits=True), st.randoms())
def test_row_order_does_not_matter(table, recipe, random):
    shuffled = rearranged(table, random.sample(range(len(table)), len(table)))
    one, other = pt.fit(table, recipe), pt.fit(shuffled, recipe)
    assert shape(one) == shape(other)
    if not table.source.has_blanks and not (table.weights % 1).any():
        assert one == other


@given(any_tables(blanks=False, weights=False), recipes(limits=True), st.data())
def test_weight_k_equals_k_copies(table, recipe, data):
    weights = [1, *(data.draw(st.sampled_from([0, 1, 2, 3, 12])) for _ in range(len(table) - 1))]
    copies = np.repeat(range(len(table)), weights)
    weighted = rearranged(table, list(range(len(table))), weights)
    assert pt.fit(weighted, recipe) == pt.fit(rearranged(table, copies), recipe)


@given(any_tables(categorical=False), recipes(limits=True))
def test_an_increasing_transform_keeps_the_partition(table, recipe):
    def stretched(cells):
        order = sorted(set(cells) - {None})
        return [None if cell is None else (order.index(cell) - 2.5) ** 3 for cell in cells]

    columns = {name: stretched(cells) for name, cells in table.to_columns().items()}
    other = pt.Table.from_columns(columns, table.labels, table.weights)
    assert partition(table, recipe) == partition(other, recipe)


@given(any_tables(categorical=False, extreme_numbers=False))
def test_c45_does_not_depend_on_the_unit(table):
    nanometres = {
        name: [None if cell is None else cell * 1e9 for cell in cells]
        for name, cells in table.to_columns().items()
    }
    other = pt.Table.from_columns(nanometres, table.labels, table.weights)
    assert partition(table, pt.C45) == partition(other, pt.C45)


def partition(table, recipe):
    return [part.row_names for _, part in tables_at_nodes(pt.grow(table, recipe), table)]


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


@given(trees())
def test_json_and_pickle_round_trip(tree):
    pt.predict(tree, [])
    for twin in (
        pt.from_json(pt.to_json(tree)),
        pickle.loads(pickle.dumps(tree)),
        copy.deepcopy(tree),
    ):
        assert (twin, hash(twin), pt.to_json(twin)) == (tree, hash(tree), pt.to_json(tree))


@given(trees_with_rows())
def test_one_row_and_many_agree(case):
    tree, rows = case
    assert pt.predict(tree, rows) == [pt.classify(tree, row) for row in rows]
    singly = [pt.explain_row(tree, row).probabilities for row in rows]
    assert pt.predict_proba(tree, rows) == pytest.approx(np.array(singly), abs=1e-12)
    assert np.sum(singly, axis=1) == pytest.approx(1)
