"""The shortcuts for large nodes never change an answer."""

from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import puretree as pt
from puretree.core.impurity import mass
from puretree.core.routing import sending
from puretree.core.scoring import node, shortcut
from puretree.core.scoring.bounds import LEAST_LOSS
from puretree.core.scoring.tally import tally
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
    return pt.Table.from_columns(
        x, y, random.uniform(0.1, 3, n_rows) if draw(st.booleans()) else None
    )


@given(larger_tables() | any_tables(), RECIPES, st.sampled_from([0.3, 1, 2]))
def test_the_bound_never_changes_a_tree(table, recipe, blocks):
    recipe = recipe.replace(max_depth=5)
    with patch.multiple(shortcut, FEWEST_CELLS=0, BLOCKS_PER_ROOT_ROW=blocks):
        quick = pt.grow(table, recipe)
    with patch.object(node, "shortcut_applies", return_value=False):
        assert quick == pt.grow(table, recipe)


@pytest.mark.parametrize("recipe", [pt.ID3, pt.GINI])
def test_the_bound_rules_out_most_values(recipe):
    x = np.random.default_rng(0).normal(size=(5000, 4))
    table, every = pt.Table.from_columns(x, x[:, 0] + x[:, 1] > 0), np.arange(4)
    assert (
        len(shortcut.tally_near_best(table, every, recipe).cells)
        < len(tally(table, every).cells) / 10
    )
    assert {c.position for c in node.contenders(table, recipe)} <= {0, 1}


def test_the_bound_is_used_only_where_it_is_proved():

    others = pt.GAIN_RATIO, pt.C45, pt.ID3.replace(impurity=lambda weights: pt.gini(weights))
    assert [shortcut.shortcut_applies(r) for r in (pt.ID3, *others)] == [
        True,
        False,
        False,
        False,
    ]


@given(any_tables(), RECIPES)
def test_batches_of_columns_never_change_a_tree(table, recipe):
    whole = pt.grow(table, recipe)
    with patch.multiple(node, BATCH=1, SMALL_BATCH=1):
        assert pt.grow(table, recipe) == whole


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
    assert pt.best_split(table, recipe.replace(min_leaf=5000)).test.value == 4999.5


@pytest.mark.parametrize("impurity", [pt.entropy, pt.gini])
@given(st.lists(st.tuples(*[st.integers(0, 9)] * 3), min_size=2, max_size=4))
def test_rows_that_join_a_side_add_at_least_their_least_loss(impurity, classes):
    side, joining, others = np.array(classes, dtype=float).T
    assume(joining.any())
    added = mass(side + joining, impurity) - mass(side, impurity)
    assert joining @ LEAST_LOSS[impurity](side, joining + others) <= added + 1e-12


def test_a_cut_that_is_a_hair_ahead_does_not_beat_an_earlier_column():
    table = hard_table("tie_different_tables")
    for order in "AB", "BA":
        assert pt.best_split(table.alone(order)).test.column == order[0]
    close = table_of("abab", [1, 1, 1e-13, 1e-13], p=[0, 1, 1, 0], q=[0, 1, 0, 1])
    assert pt.best_split(close, pt.GINI).test.column == "p"
