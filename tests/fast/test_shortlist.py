"""The shortlist never changes a tree."""

from unittest.mock import patch

import numpy as np
import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree.fast import ahead, batch, sweep, thresholds
from puretree.fast.shortcuts import Fast
from puretree.fast.shortlist import shortlists
from puretree.testing.strategies import recipes
from puretree.textbook.questions import each_category, each_midpoint
from tests.generators import any_tables, regression_tables
from tests.known import RECIPES, shortcuts_above, table_of
from tests.test_hard_cases import hard_table


def error_rate(weights):
    return 1 - max(weights) / sum(weights)


def every_other_midpoint(table, column, min_leaf):
    return each_midpoint(table, column, min_leaf)[::2]


def one_against_the_rest(table, column, min_leaf):
    values = table.values(column) if each_category(table, column) else []
    return [pt.Subset(column, [v], [other for other in values if other != v]) for v in values]


OWN_RECIPES = (
    pt.ID3.replace(impurity=error_rate),
    pt.CART.replace(impurity=error_rate, min_leaf=2),
    pt.ID3.replace(numeric=every_other_midpoint, categorical=one_against_the_rest),
    pt.ID3.replace(choose=lambda candidates, table: list(candidates)[::-1]),
)


@st.composite
def larger_tables(draw):
    """With a mirrored column, and weights that span many powers of ten."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    n_rows, n_classes = draw(st.integers(20, 130)), draw(st.sampled_from([2, 2, 3, 9]))
    x = random.normal(size=(n_rows, 4)).round(draw(st.integers(0, 2)))
    noise = random.random(n_rows) < draw(st.sampled_from([0.02, 0.3, 1]))
    y = np.where(noise, random.integers(0, n_classes, n_rows), x[:, 0] > x[:, 1] + 1)
    x[:, 2], x[:, 3] = x[:, 2].round(), -x[:, 0]
    x[random.random(x.shape) < draw(st.sampled_from([0, 0, 0.1]))] = np.nan
    weights = None, None, random.uniform(0.1, 3, n_rows), 10.0 ** random.integers(-16, 2, n_rows)
    return pt.Table.from_columns(x, y, draw(st.sampled_from(weights)), categorical=["x2"])


@given(
    any_tables() | larger_tables(), recipes(limits=True) | st.sampled_from(OWN_RECIPES), st.data()
)
def test_the_tree_is_the_same_with_it_on_and_off(table, recipe, data):
    recipe = recipe.replace(max_depth=3) if len(table) > 32 else recipe
    slowly = pt.grow(table, recipe, fast=False)
    # Small tables are made to take the ways that are meant for large ones, too.
    sizes = st.sampled_from([1, 100, 10**6])
    with (
        patch.object(batch, "MOST_CELLS", data.draw(sizes)),
        patch.object(batch, "MOST_COUNTED", data.draw(sizes)),
        patch.object(sweep, "MOST_SIDE_BY_SIDE", data.draw(sizes)),
        patch.object(ahead, "MOST_ROWS", data.draw(sizes)),
        patch.object(ahead, "MOST_KEPT", data.draw(sizes)),
        patch.object(sweep, "IN_CACHE", data.draw(sizes)),
        patch.object(thresholds, "FEWEST_TO_BOUND", data.draw(sizes)),
    ):
        assert pt.grow(evolve(table, shortcuts=Fast()), recipe) == slowly


@given(regression_tables() | larger_tables(), st.sampled_from([0, 0, 3]), st.booleans())
def test_a_regression_tree_is_the_same_with_it_on_and_off(table, min_leaf, is_known):
    recipe = pt.REGRESSION.replace(min_leaf=min_leaf, max_depth=3)
    recipe = recipe if is_known else recipe.replace(impurity=lambda moments: pt.variance(moments))
    assert pt.grow(evolve(table, shortcuts=Fast()), recipe) == pt.grow(table, recipe, fast=False)


@given(any_tables() | larger_tables(), recipes(limits=True))
def test_every_columns_best_is_the_same_with_it_on_and_off(table, recipe):
    with shortcuts_above(0):
        on = pt.candidates(table, recipe)
    with shortcuts_above(10**6):
        off = pt.candidates(table, recipe)
    assert [(c.test, c.n_tried) for c in on] == [(c.test, c.n_tried) for c in off]
    assert [c.gain for c in on] == pytest.approx([c.gain for c in off], abs=1e-14)


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_table_of_the_books_size_never_enters_it(recipe):
    small, large = (table_of(np.arange(n) % 3 == 0, x=np.arange(n) % 7) for n in (32, 33))
    with patch.object(Fast, "shortlist", side_effect=AssertionError("entered")):
        pt.fit(small, recipe)
        pt.fit(large, recipe, fast=False)
        pt.grow(large, recipe, fast=False)
        with pytest.raises(AssertionError, match="entered"):
            pt.grow(large, recipe)


@pytest.mark.parametrize("recipe", [pt.ID3, pt.GINI])
def test_it_drops_nearly_everything(recipe):
    x = np.random.default_rng(0).normal(size=(5000, 8))
    [[[only]]] = shortlists([pt.Table.from_columns(x, x[:, 3] > 0)], recipe)
    assert (only.test.column, only.n_tried) == ("x3", 4999)


def test_it_drops_nothing_for_an_unknown_criterion():
    table = table_of(np.arange(50) % 3, p=range(50), q=np.arange(50) % 5)
    assert list(map(len, shortlists([table], OWN_RECIPES[0])[0])) == [49, 4]


@pytest.mark.parametrize("weight", [1, 0.5])
def test_a_cut_that_is_too_light_rules_out_no_column(weight):
    x = np.random.default_rng(0).normal(size=(5000, 8))
    x[:, 0] = np.arange(5000)
    x[:, 1] = x[:, 0] >= 1500
    x[:, 2] = x[:, 0] >= 1000
    x[500:, 0] = 500  # Now every cut of this column leaves at most 500 rows on one side.
    table = pt.Table.from_columns(x, np.arange(5000) < 400, np.full(5000, weight))
    assert pt.grow(table, pt.ID3.replace(min_leaf=900 * weight)).root.test.column == "x2"


@pytest.mark.parametrize("recipe", [pt.ID3, pt.GINI])
def test_the_best_cut_may_sit_at_the_minimum_weight(recipe):
    x = np.arange(20_000)
    table = pt.Table.from_columns({"x": x}, x < 500)
    assert pt.grow(table, recipe.replace(min_leaf=5000)).root.test.value == 4999.5


def test_codes_too_wide_for_32_bits_are_sorted_in_64():
    x = np.arange(70_000)
    table = pt.Table.from_columns({"x": x}, x >= 69_000, 1 + x % 2)
    assert pt.grow(table).root.test.value == 68_999.5


def test_mirrored_columns_tie_however_many_fractions_are_added():
    x = np.arange(200_000)
    table = pt.Table.from_columns({"up": x, "down": -x}, x % 7 * x > 500_000, np.full(len(x), 0.1))
    up, down = pt.candidates(table, pt.ID3)
    assert up.gain == pytest.approx(down.gain, abs=1e-15)


@pytest.mark.usefixtures("either_way")
def test_a_cut_that_is_a_hair_ahead_does_not_beat_an_earlier_column():
    table, recipe = hard_table("tie_different_tables"), pt.ID3
    for order in "AB", "BA":
        assert pt.grow(table.alone(order), recipe).root.test.column == order[0]
    close = table_of("abab", [1, 1, 1e-13, 1e-13], p=[0, 1, 1, 0], q=[0, 1, 0, 1])
    assert pt.grow(close, recipe.replace(impurity=pt.gini)).root.test.column == "p"


@given(regression_tables() | larger_tables(), st.sampled_from([0, 0, 3]))
def test_a_tree_of_medians_is_the_same_with_it_on_and_off(table, min_leaf):
    recipe = pt.ABSOLUTE_ERROR.replace(min_leaf=min_leaf, max_depth=2)
    assert pt.grow(evolve(table, shortcuts=Fast()), recipe) == pt.grow(table, recipe, fast=False)
