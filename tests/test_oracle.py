"""The exact oracle against figures worked by hand, and the learner and the audit against it."""

from decimal import Decimal, localcontext

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree.testing import Conventions, audit
from puretree.testing.strategies import recipes
from tests import oracle
from tests.generators import any_tables, regression_tables
from tests.known import RECIPES, shortcuts_above, table_of
from tests.oracle import assert_follows_the_rules
from tests.test_hard_cases import hard_table

PINNED = Conventions(ties="first", zero_gain="split", empty_branches="kept")


def test_the_definitions_to_forty_places():
    weights = Decimal(1), Decimal(3)
    with localcontext(oracle.DIGITS):
        exact = Decimal("0.8112781244591328639096957920391376184301")  # 2 - 3/4 log2 3
        assert abs(oracle.entropy(weights) - exact) < Decimal("1e-40")
        assert oracle.gini(weights) == Decimal("0.375")


@pytest.mark.parametrize(
    ("name", "gap"),
    [("near_tie_1e-9", 4.26e-9), ("near_tie_1e-17", 1.116e-17), ("near_tie_4e-18", 4.278e-18)],
)
def test_the_oracle_sees_gaps_that_floats_cannot(name, gap):
    with localcontext(oracle.DIGITS):
        exact = oracle.Oracle(hard_table(name), "id3")
        [a], [b] = (exact.options(column, exact.rows) for column in "AB")
    assert float(a.gain - b.gain) == pytest.approx(gap, rel=1e-3, abs=0)


@given(any_tables(), recipes(limits=True))
def test_every_recipe_follows_the_rules(table, recipe):
    assert_follows_the_rules(pt.grow(table, recipe), table, recipe)


@given(regression_tables(), st.sampled_from([0, 0, 2]), st.sampled_from([0, 100]))
def test_regression_follows_the_rules(table, min_leaf, n_rows):
    recipe = pt.REGRESSION.replace(min_leaf=min_leaf)
    with shortcuts_above(n_rows):
        assert_follows_the_rules(pt.grow(table, recipe), table, recipe)


@given(any_tables(), recipes(limits=True), recipes(limits=True))
def test_the_audit_passes_just_the_trees_that_the_oracle_passes(table, grown_by, judged_as):
    for recipe in grown_by, judged_as:
        tree = pt.grow(table, recipe)
        try:
            assert_follows_the_rules(tree, table, judged_as)
        except AssertionError:
            # The audit goes by the parts that a test makes, and lets slivers of blanks be split.
            assert table.source.has_blanks or not audit(tree, table, judged_as, conventions=PINNED)
        else:
            assert audit(tree, table, judged_as, conventions=PINNED).faults == ()


@pytest.mark.parametrize(("n_classes", "n_values"), [(2, 13), (3, 13), (20, 30)])
@pytest.mark.parametrize("seed", range(2))
def test_many_categories_are_ordered_by_each_heavy_class(n_classes, n_values, seed):
    random, recipe = np.random.default_rng(seed), pt.CART.replace(max_depth=1)
    labels = np.minimum(random.geometric(min(2 / n_classes, 0.5), 300), n_classes)
    table = table_of(labels, x=random.integers(0, n_values, 300).astype(str))
    assert_follows_the_rules(pt.grow(table, recipe), table, recipe)


def test_our_trees_follow_the_rules_on_real_tables(arff):
    table, recipe = pt.read_table(arff), RECIPES[len(arff.stem) % len(RECIPES)]
    few = [column.name for column in table.columns if len(column.categories) <= 8][:10]
    table = table.part(np.arange(0, len(table), len(table) // 60 + 1)).alone(few)
    assert_follows_the_rules(pt.grow(table, recipe), table, recipe)
