"""The audit of trees with a user's own tests, and with other losses and limits."""

from itertools import combinations, islice

import pytest
from attrs import frozen

import puretree as pt
from puretree.testing import Supports, audit
from puretree.testing.tables import seeded_tables
from tests.known import table_of
from tests.testing.test_audit import cut, kinds


@frozen
class Between(pt.Test):
    column: str
    low: float
    high: float

    def branch(self, value):
        return int(not self.low <= value <= self.high)

    def answer(self, branch):
        return f"{('in', 'not in')[branch]} [{self.low}, {self.high}]"


@frozen
class Compared(pt.Test):
    """It reads two columns, and has no answer where they are equal."""

    one: str
    other: str

    @property
    def column(self):
        return f"{self.one} - {self.other}"

    @property
    def columns(self):
        return self.one, self.other

    def branch(self, one, other):
        return None if one == other else int(one > other)

    def answer(self, branch):
        return ("< 0", "> 0")[branch]


def each_interval(table, column, min_leaf):
    values = table.values(column)
    return [Between(column, low, high) for low in values[1:] for high in values if low <= high]


def each_comparison(table, column, min_leaf):
    pairs = combinations([each.name for each in table.columns], 2)
    tests = [Compared(*pair) for pair in pairs if pair[0] == column]
    return [test for test in tests if len(table.sizes(test)) == 2]


INTERVALS = pt.Recipe("intervals", numeric=each_interval)
COMPARISONS = pt.Recipe("comparisons", numeric=each_comparison)


@pytest.mark.parametrize(
    "recipe",
    [INTERVALS, COMPARISONS, pt.ABSOLUTE_ERROR.replace(max_depth=2), pt.CART.replace(min_split=5)],
    ids=repr,
)
def test_our_own_trees_pass(recipe):
    labels = "text" if recipe.kind.has_classes else "numbers"
    supports = Supports(
        blanks=True, weights=True, labels_as=labels, categorical=recipe != COMPARISONS
    )
    for table in islice(seeded_tables(supports, 0), 24):
        assert kinds(pt.grow(table, recipe), table, recipe) == []


def test_a_users_test_is_held_to_the_recipes_others():
    table = table_of("abba", x=[1, 2, 3, 4])
    best = pt.grow(table, INTERVALS)
    assert best.root.test == Between("x", 2, 3)
    assert kinds(best, table, pt.ID3) == ["wrong_test"]
    assert (
        kinds(pt.grow(table_of("abaa", x=[1, 2, 3, 4]), INTERVALS), table, INTERVALS)[0] == "worse"
    )
    assert kinds(cut("x", 1.5, "a", "b"), table, INTERVALS)[0] == "worse"
    assert kinds("a", table, INTERVALS) == ["should_split"]


@pytest.mark.parametrize(
    ("label", "is_right"), [(0.999, False), (1, True), (2, True), (4, True), (4.001, False)]
)
def test_any_number_between_the_middle_two_is_a_median(label, is_right):
    report = audit(label, table_of([0, 1, 4, 100], x=[0] * 4), pt.ABSOLUTE_ERROR)
    assert report.ok == is_right
    assert is_right or "the median is 2.5" in str(report)


def test_absolute_error_chooses_another_cut_than_squared_error():
    # Cutting off the 16 leaves squares of 36 against 66.7, but distances of 12 against 10.
    table = table_of([0, 0, 6, 6, 16], x=range(5))
    stump = pt.ABSOLUTE_ERROR.replace(max_depth=1)
    assert kinds(cut("x", 1.5, 0, 6), table, stump) == []
    assert kinds(cut("x", 3.5, 3, 16), table, stump) == ["worse"]


def test_min_split_stops_a_node_and_only_below_it():
    table, tree = table_of("aab", x=[1, 2, 3]), cut("x", 2.5, "a", "b")
    found = [
        [kinds(each, table, pt.ID3.replace(min_split=n)) for each in (tree, "a")] for n in (3, 4)
    ]
    assert found == [[[], ["should_split"]], [["should_stop"], []]]
