"""The audit of oblique trees, and of trees with a budget of leaves."""

from functools import partial
from itertools import cycle, islice

import pytest

import puretree as pt
from puretree.testing import Supports, audit, check_learner
from puretree.testing.exercises import exercise
from puretree.testing.tables import seeded_tables
from tests.known import table_of
from tests.testing.test_audit import cut, kinds
from tests.testing.test_check import ours

SLOPE = table_of("AAABBB", p=[0, 2, 1, 1, 3, 2], q=[2, 0, 1, 3, 1, 2])
AWKWARD = Supports(blanks=True, weights=True, extreme_numbers=True)


def by_sum(threshold, **terms):
    return {"sum": terms, "threshold": threshold, "branches": {"<=": "A", ">": "B"}}


def test_our_oblique_trees_pass():
    for table in islice(seeded_tables(AWKWARD, 0), 25):
        assert kinds(pt.to_nested(pt.grow(table, pt.OBLIQUE)), table, pt.OBLIQUE) == []


def test_a_sum_is_held_to_the_columns_and_to_its_own_thresholds():
    assert "no direction is known" in str(audit(by_sum(3, p=1, q=1), SLOPE, pt.OBLIQUE))
    assert kinds(by_sum(3, p=1, q=1), SLOPE, pt.OBLIQUE) == []
    assert kinds(by_sum(2.1, p=1, q=1.2), SLOPE, pt.OBLIQUE)[0] == "worse"
    assert kinds(by_sum(-1, p=1, q=-1), SLOPE, pt.OBLIQUE)[0] == "worse"
    assert kinds(by_sum(3, p=1, q=1), SLOPE, pt.ID3) == ["wrong_test"]
    assert kinds(by_sum(3, p=1, q="one"), SLOPE, pt.OBLIQUE) == ["malformed"]


def test_an_oblique_learner_is_checked():
    class Model:
        def __init__(self, columns, labels):
            self.tree_ = ours(columns, labels, recipe=pt.OBLIQUE)
            self.predict = partial(pt.predict, self.tree_)

    assert check_learner(Model, pt.OBLIQUE, examples=15).ok


def test_what_is_not_offered_is_said():
    with pytest.raises(pt.PureTreeError, match="only for classes"):
        exercise("1", pt.REGRESSION)
    assert not audit("A", SLOPE, pt.OBLIQUE, pruned="post", validation=SLOPE).judged


def test_our_trees_pass_within_a_budget():
    recipes = cycle([pt.ID3, pt.CART, pt.C45, pt.OBLIQUE, pt.GAIN_RATIO])
    settings = zip(recipes, cycle(["best", "breadth", "depth"]), cycle([3, 4, 1, 6]))
    for table, (recipe, order, budget) in zip(islice(seeded_tables(AWKWARD, 1), 30), settings):
        recipe = recipe.replace(max_leaves=budget, order=order)
        assert kinds(pt.grow(table, recipe), table, recipe) == []


def test_a_budget_must_be_kept_spent_and_spent_in_order():
    table = table_of([0, 4, 20, 20, 23, 23], x=range(1, 7))
    found = partial(kinds, table=table, recipe=pt.REGRESSION.replace(max_leaves=3))
    low, high = cut("x", 1.5, 0, 4), cut("x", 4.5, 20, 23)
    assert found(cut("x", 2.5, 2, high)) == []
    assert found(cut("x", 2.5, low, high)) == ["should_stop"]
    assert found(cut("x", 2.5, low, 21.5)) == ["should_split"]
    assert found(cut("x", 2.5, 2, 21.5)) == ["should_split"] * 2
