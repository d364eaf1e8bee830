"""Thresholds, gains and splits, one small table at a time."""

import decimal
import math
from datetime import date, datetime

import numpy as np
import pytest

import puretree as pt
from tests.known import table_of


def threshold(low, high):
    return pt.grow(table_of("ab", x=[low, high])).root.test.value


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (0.360, 0.403, 0.3815),
        (0.1, 0.2, 0.15),
        (-1, 2, 0.5),
        (0, 5e-324, 0),
        (1e308, 1.7e308, 1.35e308),
        (-math.inf, 3, -math.inf),
        (3, math.inf, 3),
        (2**53, 2**53 + 1, 2**53),
        (2**53 - 2, 2**53 - 1, 2**53 - 2),
        (2**62 + 1, 2**62 + 5, 2**62 + 3),
        (2**64 - 3, 2**64 - 1, 2**64 - 2),
        (-1, 2**63 + 3, 2**62 + 1),
        (10**400, 10**400 + 2, 10**400 + 1),
        (decimal.Decimal("0.1"), decimal.Decimal("0.2"), 0.15),
        (date(2024, 1, 1), date(2024, 1, 4), datetime(2024, 1, 2)),
        (datetime(2024, 1, 1, 8), datetime(2024, 1, 1, 8, 0, 3), datetime(2024, 1, 1, 8, 0, 1)),
        (datetime(1, 1, 1), datetime(1, 1, 1, 0, 0, 0, 3), datetime(1, 1, 1, 0, 0, 0, 1)),
    ],
)
def test_the_threshold_is_the_midpoint_as_written(low, high, expected):
    with decimal.localcontext(prec=2, traps=[decimal.Inexact]):
        assert threshold(low, high) == expected
    tree = pt.from_json(pt.to_json(pt.grow(table_of("ab", x=[low, high]))))
    assert pt.predict(tree, {"x": [low, high, None]}) == ["a", "b", "a"]
    assert [pt.classify(tree, {"x": x}) for x in (low, expected, high)] == ["a", "a", "b"]


def test_blanks_scale_the_gain_and_go_down_every_branch():
    table = table_of("AABBA", x=["u", "u", "v", "v", math.nan])
    choice = pt.best_split(table)
    assert (choice.gain, [part.weight for part in pt.split(table, choice.test)]) == (
        0.8,
        [2.5, 2.5],
    )


def test_with_no_known_value_the_branches_share_equally():
    table = table_of("ab", x=[None, None])
    assert [part.weight for part in pt.split(table, pt.Multiway("x", "pqrs"))] == [0.5] * 4


def test_a_minimum_weight_counts_known_weight_only():
    table = table_of("abab", x=[0, 1, None, None])
    assert pt.best_split(table, pt.ID3.replace(min_leaf=2)) is None


def test_a_new_criterion_needs_no_change_to_the_core():
    def error_rate(weights):
        return 1 - max(weights) / sum(weights)

    choice = pt.best_split(table_of("aabab", x=range(5)), pt.ID3.replace(impurity=error_rate))
    assert (choice.test.value, choice.gain) == (1.5, pytest.approx(0.2))


def test_a_subsets_split_information():
    found = pt.candidates(table_of("aabb", p=list("uuvv"), q=list("uvvv")), pt.CART)
    assert [c.split_info for c in found] == pytest.approx([1, pt.entropy([1, 3])])


def test_a_test_that_gains_nothing_has_ratio_zero():
    table = table_of("abab", [1, 1, 1e-30, 1e-30], x=list("uuvv"))
    assert [c.ratio for c in pt.candidates(table, pt.ID3)] == [0]


def test_values_and_tests_are_spelt_as_people_write_them():
    tests = pt.Threshold("x", 84.0), pt.Threshold("x", datetime(2024, 3, 1)), pt.Multiway("x", "ab")
    assert list(map(str, tests)) == ["x <= 84", "x <= 2024-03-01", "x"]


def test_gain_is_equation_4_2_and_takes_any_recipe():
    table, test = table_of("AABB", x=[1, 2, 3, 4]), pt.Threshold("x", 1.5)
    assert pt.gain(table, test) == pytest.approx(1 - 3 / 4 * (math.log2(3) - 2 / 3))
    assert pt.gain(table, test, pt.GINI) == pytest.approx(1 / 6)
    assert pt.gain(table_of("AB", x=[None, None]), test) == 0


def test_impurities_take_any_sequence_of_weights():
    assert [pt.entropy(w) for w in ([], (0, 0), (5, 0), np.uint8([200, 200]))] == [0, 0, 0, 1]
    assert [str(pt.gini(w)) for w in ([], (0, 0), (5, 0))] == ["0.0"] * 3
    assert str(pt.entropy((5, 0))) == "0.0"


def test_a_category_that_a_test_does_not_list_is_shared_out_like_a_blank():
    parts = pt.split(table_of("abba", x=list("pqqr")), pt.Multiway("x", "pq"))
    assert [part.weight for part in parts] == pytest.approx([4 / 3, 8 / 3])
    assert pt.gain(parts[0].part([]), pt.Multiway("x", "pq")) == 0


def test_the_least_weight_is_none_by_default_and_has_a_relative_tolerance():
    light = table_of("ab", [0.5, 0.5], n=[1, 2], c=list("pq"))
    assert len(pt.ID3.numeric(light, "n")) == len(pt.ID3.categorical(light, "c")) == 1
    heavy = table_of("ab", [1e6 - 1e-7, 1e6], n=[1, 2])
    assert len(pt.ID3.numeric(heavy, "n", 1e6)) == 1
