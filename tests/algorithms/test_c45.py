"""Each of C4.5's rules, on a table small enough to work by hand."""

from math import log2

import numpy as np
import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree.pruning.error_based import estimated_errors
from puretree.testing import audit
from tests.known import table_of, tables_at_nodes
from tests.oracle import assert_follows_the_rules


def test_a_threshold_pays_for_the_cuts_tried_and_is_a_value_of_the_table():
    table = table_of("aaaabbbb", x=[1, 2, 3, 4, 10, 11, 12, 13])
    choice = pt.best_split(table, pt.C45)
    assert (choice.test, choice.gain) == (pt.Threshold("x", 4), pytest.approx(1 - log2(5) / 8))


def test_a_threshold_may_be_a_value_from_another_node():
    table = table_of("aabbcccc", g=list("uuuuvvvv"), x=[0, 0, 10, 10, 5, 6, 0, 10])
    assert pt.grow(table, pt.C45).root.children[0].test == pt.Threshold("x", 5)


@pytest.mark.parametrize(("weight", "least"), [(1, 2), (20, 10), (100, 25)])
def test_a_side_needs_a_tenth_of_the_mean_class_within_bounds(weight, least):
    def cuts_off(size):
        table = table_of("ab", [size, 10 * weight - size], x=[0, 1])
        return pt.best_split(table, pt.C45) is not None

    assert (cuts_off(least), cuts_off(least - 0.01)) == (True, False)


def test_blanks_are_one_more_branch_in_the_split_information():
    [candidate] = pt.candidates(table_of("aabbaaaa", x=[*"uuvv", *[None] * 4]), pt.C45)
    assert (candidate.gain, candidate.split_info) == pytest.approx((0.5, 1.5))


def test_two_heavy_branches_are_enough():
    table = table_of("aabbb", x=list("uuvvw"))
    assert pt.grow(table, pt.C45).n_leaves == 3
    assert pt.grow(table, pt.ID3.replace(min_leaf=2)).root.reason == "min_leaf"


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        (table_of("abb", x=[1, 2, 3]), "min_leaf"),
        (table_of("abbb", x=list("uvvv")), "min_leaf"),
        (table_of("abab", x=list("uuvv")), "no_gain"),
        (table_of("abab", x=list("uuuu")), "exhausted"),
    ],
)
def test_a_leaf_says_why(table, reason):
    assert pt.grow(table, pt.C45).root.reason == reason


def test_a_many_valued_column_stays_out_of_the_mean():
    table = table_of("aaaabbbb", many=list("ppqqrrss"), few=list("uuuuuvvv"))
    assert pt.best_split(table, pt.C45).test.column == "few"
    assert pt.best_split(table, pt.GAIN_RATIO).test.column == "many"


@pytest.mark.parametrize(
    ("weights", "expected"),
    # From Weka's Stats.addErrs at confidence 0.25, plus the errors themselves.
    [
        ([0, 0], 0),
        ([6.0, 0.0], 1.2377968440954012),
        ([0.4, 0.0], 0.3875),
        ([5.0, 0.5], 1.7523085134544536),
        ([15.0, 1.0], 2.4757146318372634),
        ([9.0, 5.0], 6.7611198072729675),
        ([100.0, 40.0], 44.209630934559456),
        ([0.8, 0.4], 0.9732142110189229),
    ],
)
def test_estimated_errors(weights, expected):
    assert estimated_errors(weights, 0.25) == pytest.approx(expected, abs=1e-9)


def test_collapse_removes_a_split_that_gets_no_more_right():
    tree = pt.collapse(pt.grow(table_of("aaaaab", x=list("uuuvvv")), pt.C45))
    assert tree.root == pt.Leaf("a", (5, 1), "pruned")
    assert [(len(d.path), d.figure, d.before, d.after, d.verdict) for d in tree.decisions] == [
        (0, "errors", 1, 1, "pruned")
    ]


def noisy_table(seed):
    random = np.random.default_rng(seed)
    x = random.integers(0, 4, (80, 4))
    labels = (x[:, 0] + x[:, 1] + random.integers(0, 4, 80)) // 4
    columns = {"a": x[:, 0], "b": x[:, 1].astype(str), "c": x[:, 2].astype(str), "d": x[:, 3]}
    if seed % 2:
        columns["a"] = np.where(random.random(80) < 0.2, np.nan, columns["a"])
    return pt.Table.from_columns(columns, labels)


def estimate(node, table):
    """The estimated errors of a subtree's leaves on some rows, by sending them all down."""
    at_nodes = tables_at_nodes(node, table)
    return sum(
        estimated_errors(p.class_weights, 0.25) for n, p in at_nodes if isinstance(n, pt.Leaf)
    )


@pytest.mark.parametrize("seed", range(30))
def test_no_pruning_step_is_left_to_take(seed):
    table = noisy_table(seed)
    tree = pt.fit(table, pt.C45)
    assert audit(tree, table, pt.C45, pruned=True).faults == ()
    for node, part in tables_at_nodes(tree, table):
        assert node.weights == pytest.approx(part.class_weights)
        if isinstance(node, pt.Branch):
            heaviest = max(reversed(node.children), key=lambda child: round(sum(child.weights), 9))
            simpler = min(estimate(heaviest, part), estimated_errors(node.weights, 0.25))
            assert simpler > estimate(node, part) + 0.1


def test_raising_can_be_turned_off():
    def verdicts(recipe):
        return {
            d.verdict for seed in range(10) for d in pt.fit(noisy_table(seed), recipe).decisions
        }

    assert verdicts(pt.C45) == {"kept", "pruned", "raised"}
    assert verdicts(pt.C45.replace(prune=pt.ErrorBased(raising=False))) == {"kept", "pruned"}


def test_a_lower_confidence_prunes_more():
    table = noisy_table(0)
    sizes = [pt.fit(table, pt.C45.replace(prune=pt.ErrorBased(cf))).n_nodes for cf in (0.5, 0.001)]
    assert sizes[0] > sizes[1]


@given(st.integers(0, 10_000))
def test_the_oracle_agrees_on_larger_tables(seed):
    table = noisy_table(seed)
    assert_follows_the_rules(pt.grow(table, pt.C45), table, pt.C45)


def test_c45_stops_under_twice_the_minimum_even_with_no_test_to_make():
    assert pt.grow(table_of("abb", x=[1, 1, 1]), pt.C45).root.reason == "min_leaf"


@pytest.mark.parametrize(("n_rows", "winner"), [(10, "few"), (11, "many")])
def test_many_values_means_three_for_every_ten_rows(n_rows, winner):
    weights = [n_rows / 8] * 8
    table = table_of("aaaabbbb", weights, many=list("ppqqrrrr"), few=list("uuuuvvvu"))
    gains = {c.test.column: c for c in pt.candidates(table, pt.C45.replace(min_leaf=1))}
    modest = evolve(gains["few"], gain=0.5, sizes=(7.9, 0.1))
    assert pt.C45.choose([gains["many"], modest], table)[0].test.column == winner
