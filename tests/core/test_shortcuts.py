"""The shortcuts never change an answer."""

from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import puretree as pt
from puretree.core import recursion
from puretree.core.impurity import mass
from puretree.core.routing import sending
from puretree.core.scoring import batch, node
from puretree.core.scoring.batch import batch_of
from puretree.core.shortcuts import blocks, contenders, windows
from puretree.core.shortcuts.runs import runs_in
from puretree.core.shortcuts.sweep import MASS_REMOVED, sweep
from puretree.testing.strategies import recipes
from tests.core.test_hard_cases import hard_table
from tests.generators import any_tables, trees_with_rows
from tests.known import table_of

RECIPES = st.builds(
    pt.Recipe.replace,
    st.sampled_from([pt.ID3, pt.GINI, pt.CART]),
    min_leaf=st.sampled_from([0, 0, 2, 15]),
)


@st.composite
def larger_tables(draw):
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    n_rows, n_classes = draw(st.integers(20, 200)), draw(st.sampled_from([2, 2, 3, 9]))
    x = random.normal(size=(n_rows, 4)).round(draw(st.integers(0, 3)))
    noise = random.random(n_rows) < draw(st.sampled_from([0.02, 0.3, 1]))
    y = np.where(noise, random.integers(0, n_classes, n_rows), x[:, 0] > x[:, 1] + 1)
    x[:, 3] = -x[:, 0]
    x[random.random(x.shape) < draw(st.sampled_from([0, 0, 0.1]))] = np.nan
    weights = None, None, random.uniform(0.1, 3, n_rows), 10.0 ** random.integers(-16, 2, n_rows)
    return pt.Table.from_columns(x, y, draw(st.sampled_from(weights)))


TABLES = larger_tables() | any_tables()


def assert_best_split_agrees(table, recipe):
    """`grow` takes every shortcut that it may, and `best_split` on its own takes none."""
    waiting = [(pt.grow(table, recipe.replace(max_depth=5)).root, table)]
    for here, part in waiting:
        if isinstance(here, pt.Branch):
            assert here.test == pt.best_split(part, recipe).test
            waiting += zip(here.children, pt.split(part, here.test))
        elif here.reason in ("no_gain", "min_leaf") and not recipe.stop(part, recipe):
            assert pt.best_split(part, recipe) is None
        elif here.reason == "exhausted" and not recipe.stop(part, recipe):
            assert not pt.candidates(part, recipe)


@given(TABLES, recipes())
def test_scoring_nodes_together_never_changes_a_choice(table, recipe):
    with patch.object(contenders, "FEWEST_WEIGHTS", np.inf):
        assert_best_split_agrees(table, recipe)


@given(TABLES, RECIPES)
def test_windows_never_change_a_choice(table, recipe):
    with patch.object(contenders, "FEWEST_WEIGHTS", -np.inf):
        assert_best_split_agrees(table, recipe)


@given(TABLES, RECIPES)
def test_ruling_out_columns_never_changes_a_choice(table, recipe):
    with patch.multiple(contenders, FEWEST_WEIGHTS=-np.inf, FEWEST_COLUMNS=1, LARGE_NODE=0):
        assert_best_split_agrees(table, recipe)


@given(TABLES, recipes(), st.sampled_from([1, 3]), st.booleans())
def test_the_size_of_a_batch_never_changes_a_tree(table, recipe, most, narrow):
    recipe = recipe.replace(max_depth=4)
    whole = pt.grow(table, recipe)
    with (
        patch.object(recursion, "MOST_REQUESTS", most),
        patch.multiple(batch, MOST_CELLS=20 * most, IN_CACHE=most, LARGE_NODE=5),
        patch.multiple(contenders, FEWEST_WEIGHTS=-np.inf if narrow else np.inf, FEWEST_COLUMNS=1),
        patch.object(node, "IN_CACHE", most),
        patch.object(blocks, "MOST_CELLS", most),
        patch.object(windows, "CELLS_AT_ONCE", most),
    ):
        assert pt.grow(table, recipe) == whole


@pytest.mark.parametrize("impurity", [pt.entropy, pt.gini])
@given(larger_tables())
def test_the_sweep_errs_by_far_less_than_its_margin(impurity, table):
    table = pt.Table.from_columns({"x": range(len(table))}, table.labels, table.weights)
    rows = batch_of([table])
    runs = runs_in(rows, np.array([0]))
    swept = sweep(runs, len(table.classes), scale=rows.unit[0] / table.weight)
    weights = np.eye(len(table.classes))[table.y] * table.weights[:, None] / table.weight
    removed = [
        mass(weights.sum(axis=0), impurity)
        - sum(mass(side.sum(axis=0), impurity) for side in np.split(weights, [end]))
        for end in runs.edges[1:]
    ]
    assert MASS_REMOVED[impurity](swept) == pytest.approx(removed, abs=windows.MARGIN / 10)


@pytest.mark.parametrize("impurity", [pt.entropy, pt.gini])
def test_the_shortcuts_rule_out_most_columns_and_values(impurity):
    x = np.random.default_rng(0).normal(size=(5000, 4))
    rows, every = batch_of([pt.Table.from_columns(x, x[:, 0] + x[:, 1] > 0)]), np.arange(4)
    assert set(blocks.promising_columns(rows, every, impurity, 0)) <= {0, 1}
    [near] = windows.tallies_near_best(rows, every, impurity, 0)
    assert (len(near.columns), len(near.codes) < 50) == (1, True)


def test_grow_takes_the_shortcuts():
    x = np.random.default_rng(0).normal(size=(5000, 8))
    table = pt.Table.from_columns(x, x[:, 0] > 0)
    with patch.object(windows, "runs_in", wraps=runs_in) as sorting:
        [[winner]] = contenders.contenders([table], pt.ID3)
    assert (winner.position, sorting.call_args.args[1].tolist()) == (0, [0])


def test_runs_end_with_their_column_and_give_blanks_no_weight():
    table = table_of("aaba", p=[1, 2, 3, 4], q=[1, None, 3, 2])
    rows = batch_of([table])
    runs = runs_in(rows, np.arange(2))
    assert ((runs.units * rows.unit).tolist(), runs.counts.tolist()) == ([2, 1, 1, 2, 1], [3, 2])


@pytest.mark.parametrize("weight", [1, 0.5])
def test_a_cut_that_is_too_light_rules_out_no_column(weight):
    x = np.random.default_rng(0).normal(size=(5000, 8))
    x[:, 0] = np.arange(5000)
    x[:, 1] = x[:, 0] >= 1500
    x[:, 2] = x[:, 0] >= 1000
    x[500:, 0] = 500  # Now every cut of this column leaves at most 500 rows on one side.
    table = pt.Table.from_columns(x, np.arange(5000) < 400, np.full(5000, weight))
    assert pt.grow(table, pt.ID3.replace(min_leaf=900 * weight)).root.test.column == "x2"


def test_the_bounds_are_used_only_where_they_are_proved():
    others = pt.C45, pt.ID3.replace(impurity=lambda weights: pt.gini(weights))
    assert list(map(contenders.is_proved_for, (pt.ID3, *others))) == [True, False, False]


def test_a_node_too_large_for_one_tally_scores_each_column_as_it_would_alone():
    x = np.random.default_rng(0).integers(0, 5, (100_000, 6))
    table = pt.Table.from_columns(x, x.sum(axis=1) > 11, categorical=["x0", "x2", "x3", "x5"])
    alone = [pt.candidates(table.alone([c.name]), pt.CART)[0] for c in table.columns]
    assert [(c.test, c.gain) for c in pt.candidates(table, pt.CART)] == [
        (c.test, c.gain) for c in alone
    ]


def test_codes_too_wide_for_32_bits_are_sorted_in_64():
    x = np.arange(70_000)
    table = pt.Table.from_columns({"x": x}, x >= 69_000, 1 + x % 2)
    assert pt.grow(table).root.test.value == 68_999.5


@given(trees_with_rows())
def test_batches_of_rows_never_change_a_prediction(case):
    labels, probabilities = pt.predict(*case), pt.predict_proba(*case)
    with patch.object(sending, "ROWS_AT_ONCE", 3):
        assert pt.predict(*case) == labels
        assert pt.predict_proba(*case) == pytest.approx(probabilities, abs=1e-15)


def test_mirrored_columns_tie_however_many_fractions_are_added():
    x = np.arange(200_000)
    table = pt.Table.from_columns({"up": x, "down": -x}, x % 7 * x > 500_000, np.full(len(x), 0.1))
    up, down = pt.candidates(table, pt.ID3)
    assert up.gain == pytest.approx(down.gain, abs=1e-15)


@pytest.mark.parametrize("recipe", [pt.ID3, pt.GINI])
def test_the_bound_respects_a_minimum_weight(recipe):
    x = np.arange(20_000)
    table = pt.Table.from_columns({"x": x}, x < 500)
    assert pt.grow(table, recipe.replace(min_leaf=5000)).root.test.value == 4999.5


@pytest.mark.parametrize("impurity", [pt.entropy, pt.gini])
@given(st.lists(st.tuples(*[st.integers(0, 9)] * 3), min_size=2, max_size=4))
def test_rows_that_join_a_side_add_at_least_their_least_loss(impurity, classes):
    side, joining, others = np.array(classes, dtype=float).T
    assume(joining.any())
    added = mass(side + joining, impurity) - mass(side, impurity)
    assert joining @ blocks.LEAST_LOSS[impurity](side, joining + others) <= added + 1e-12


def test_a_cut_that_is_a_hair_ahead_does_not_beat_an_earlier_column():
    table = hard_table("tie_different_tables")
    for order in "AB", "BA":
        assert pt.grow(table.alone(order)).root.test.column == order[0]
    close = table_of("abab", [1, 1, 1e-13, 1e-13], p=[0, 1, 1, 0], q=[0, 1, 0, 1])
    assert pt.grow(close, pt.GINI).root.test.column == "p"
