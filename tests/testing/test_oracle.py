"""The oracle on its own, against figures worked by hand."""

import math
from decimal import Decimal

import numpy as np
import pytest

import puretree as pt
from puretree.testing import audit, oracle
from puretree.testing.case import rows_of
from tests.known import table_of


def test_the_definitions_to_forty_places():
    one, three = Decimal(1), Decimal(3)
    with oracle.precisely():
        exact = Decimal("0.8112781244591328639096957920391376184301")  # 2 - 3/4 log2 3
        assert abs(oracle.entropy([one, three]) - exact) < Decimal("1e-40")
        assert len(str(one / three)) == 52
        assert oracle.gini([one, three]) == Decimal("0.375")
        assert oracle.gain([[2 * one, 0], [0, 2 * one], [0, 0]], 5, oracle.gini) == Decimal("0.4")


@pytest.mark.parametrize(
    ("low", "high", "middle"),
    [
        (0.36, 0.403, 0.3815),
        (0.1 + 0.7, 0.8, 0.1 + 0.7),
        (0, 5e-324, 0),
        (1, math.inf, 1),
        (-math.inf, math.inf, -math.inf),
        ("a", "b", "a"),
        (2**53 + 1, 2**53 + 2, 2**53 + 1),
    ],
)
def test_between(low, high, middle):
    with oracle.precisely():
        assert oracle.between(low, high) == middle


def test_rows_with_no_known_value_share_equally():
    parts = oracle.send_down(rows_of(table_of("a", x=[None])), pt.Multiway("x", "pqrs"))
    assert [row.weight for [row] in parts] == [Decimal("0.25")] * 4


def test_ordered_subsets_go_by_share_and_heaviest_class_first():
    def firsts(groups, **options):
        return ["".join(test.first) for test, _ in oracle.ordered_subsets("x", groups, **options)]

    assert firsts({"p": [9.0, 1.0], "q": [2.0, 8.0], "r": [20.0, 30.0]}) == ["q", "qr"]
    three = {"p": [1.0, 2.0, 7.0], "q": [3.0, 1.0, 6.0], "r": [2.0, 5.0, 3.0]}
    assert firsts(three) == ["r", "rq", "q", "qp", "p", "pr"]
    assert firsts(three, most=1) == ["r", "rq"]


@pytest.mark.parametrize(("weight", "least"), [(1, 2), (20, 10), (100, 25)])
def test_c45s_least_side(weight, least):
    tree = {"x": {"<=0": "a", ">0": "b"}}
    passes = [
        audit(tree, table_of("ab", [size, 10 * weight - size], x=[0, 1]), pt.C45).ok
        for size in (least, least - 0.01)
    ]
    assert passes == [True, False]
    assert audit({"k": {"u": "a", "v": "b"}}, table_of("ab", [2, 998], k=list("uv")), pt.C45).ok


def test_a_plateau_of_tied_cuts():
    table = table_of("ab" * 80, x=np.arange(160) // 2)
    root = audit(pt.grow(table, pt.ID3.replace(max_depth=1)), table, pruned=True).nodes[0]
    assert (root.kind, root.reason.count("x <=")) == ("tied", 5)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("n_values", [12, 14])
def test_a_subset_that_is_not_the_best_fails(seed, n_values):
    random = np.random.default_rng(seed)
    table = table_of(random.integers(0, 3, 150), x=random.integers(0, n_values, 150).astype(str))
    tree = pt.grow(table, pt.CART.replace(max_depth=1))
    nested = pt.to_nested(tree)
    assert audit(nested, table, pt.CART, pruned=True).ok
    nested["subset"] = nested["subset"][:1]
    gap = audit(nested, table, pt.CART, pruned=True).nodes[0].gap
    alone = pt.split(
        table, pt.Subset("x", nested["subset"], set(table.column("x")) - {*nested["subset"]})
    )
    own = (
        pt.gini(table.class_weights) - sum(p.weight * pt.gini(p.class_weights) for p in alone) / 150
    )
    assert gap == pytest.approx(pt.best_split(table, pt.CART).gain - own)


def test_only_an_impurity_can_be_defined():
    table = table_of("ab", x=[1, 2])
    own_choice = pt.ID3.replace(choose=lambda candidates, table: candidates[:1])
    own_impurity = pt.ID3.replace(impurity=lambda weights: pt.gini(weights) ** 0.5)
    assert (
        audit("a", table, own_choice, definitions={"<lambda>": sum})
        .nodes[0]
        .reason.endswith("choose '<lambda>'")
    )
    assert audit("a", table, own_impurity).nodes[0].reason.endswith("give one in definitions")
    definitions = {"<lambda>": lambda weights: math.sqrt(pt.gini(weights))}
    assert audit(pt.grow(table), table, own_impurity, definitions=definitions).ok
