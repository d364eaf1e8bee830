import json

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import puretree as pt
from puretree.testing import Conventions, audit
from tests.known import BOOK, CRITERIA, RECIPES, book_table, by_id, table_of
from tests.test_hard_cases import hard_table

TWINS = table_of("AABB", p=[1, 2, 3, 4], q=[1, 2, 3, 4])
KINDS = pt.Table.from_columns({"k": list("uuvw")}, list("AABB"), categories={"k": "uvwz"})
XOR = table_of("ABBA", p=[0, 0, 1, 1], q=[0, 1, 0, 1])
BY_KIND = {"k": {"u": "A", "v": "B", "w": "B"}}


def cut(column, threshold, left="A", right="B"):
    return {"attribute": column, "threshold": threshold, "branches": {"<=": left, ">": right}}


def kinds(*arguments, **options):
    return [fault.kind for fault in audit(*arguments, **options).faults]


@pytest.mark.parametrize(**by_id(BOOK["trees"]))
def test_the_books_trees_pass(case):
    conventions = case["conventions"]
    recipe, pruned = CRITERIA[conventions["criterion"]], conventions["pruning"] != "none"
    pinned = Conventions(ties="first", threshold="midpoint", empty_branches="kept")
    assert kinds(case["tree"], book_table(case), recipe, pruned=pruned, conventions=pinned) == []


def test_a_tie_passes_and_a_worse_split_says_by_how_much():
    assert audit(cut("q", 2.5), TWINS, pt.GINI).nodes[0].kind == "tied"
    report = audit(cut("p", 1.5, "A", cut("p", 2.5)), TWINS, pt.GINI)
    [fault] = report.faults
    assert (fault.kind, len(fault.path), fault.gap) == ("worse", 0, pytest.approx(1 / 2 - 1 / 6))
    assert [score.gain for score in fault.scores] == [0.5, 0.5]
    assert "At the root: p <= 1.5 has gain 0.166667" in str(report)
    assert json.loads(json.dumps(report.to_dict()))["faults"][0]["kind"] == "worse"


def test_a_threshold_is_printed_as_it_was_written():
    report = audit({"p": {"<2": "A", ">=2": "B"}}, TWINS)
    assert "At the root: p < 2 has gain" in str(report)
    assert "At p >= 2: the leaf" in str(report)


def test_a_node_may_say_where_it_sends_blanks():
    table = table_of("AABBB", x=[1, 2, 3, 4, None])
    assert kinds({**cut("x", 2.5), "blanks": ">"}, table) == []
    assert kinds({**cut("x", 2.5), "blanks": "<="}, table)[0] == "worse"


def test_a_near_tie_is_told_from_a_tie():
    tree = cut("B", 0.5, "no", "no")
    near, tied = (audit(tree, hard_table(f"near_tie_{g}"), pruned=True) for g in ("1e-9", "1e-17"))
    assert (near.nodes[0].kind, tied.nodes[0].kind) == ("worse", "tied")
    assert near.nodes[0].gap == pytest.approx(4.26e-9, rel=1e-3)


@pytest.mark.parametrize(
    ("tree", "table", "recipe", "expected"),
    [
        ("A", TWINS, pt.ID3, ["should_split"]),
        ("B", TWINS, pt.ID3.replace(max_depth=0), []),
        ("A", TWINS, pt.ID3.replace(min_leaf=3), []),
        ("A", TWINS, pt.GINI.replace(min_gain=0.6), []),
        ("A", TWINS, pt.GINI.replace(min_gain=0.4), ["should_split"]),
        ("C", TWINS, pt.ID3, ["should_split", "wrong_label"]),
        (cut("p", 2), TWINS, pt.ID3, []),
        (cut("p", 3), TWINS, pt.ID3, ["worse", "should_split"]),
        (cut("p", 9, cut("p", 2), "A"), TWINS, pt.ID3, ["wrong_test"]),
        (cut("p", 2, "B"), TWINS, pt.ID3, ["wrong_label"]),
        (cut("p", 2, cut("q", 1, "A", "A")), TWINS, pt.ID3, ["should_stop"]),
        (cut("p", 2), TWINS, pt.ID3.replace(max_depth=0), ["should_stop"]),
        (cut("p", 2), TWINS, pt.ID3.replace(min_leaf=3), ["should_stop"]),
        (cut("p", 2), TWINS, pt.GINI.replace(min_gain=0.6), ["should_stop"]),
        (cut("p", 0, cut("q", 0), cut("q", 0, "B", "A")), XOR, pt.C45, ["should_stop"] * 3),
        ({"p": {1: "A", 2: "A", 3: "B", 4: "B"}}, TWINS, pt.ID3, ["wrong_test"]),
        ({"p": {"0": {"q": {0: "A", 1: "B"}}, "1": {"q": {0: "B", 1: "A"}}}}, XOR, pt.ID3, []),
        ({"p": {"<3": "A", ">=3": "B"}}, TWINS, pt.ID3, []),
        ({"p<=2.5": {"否": "B", "是": "A"}}, TWINS, pt.ID3, []),
        ({"p > 2": {True: "B", False: "A"}}, TWINS, pt.ID3, []),
        ({"p": {"<=2": "A"}}, TWINS, pt.ID3, ["unreached"]),
        ({"p": {"<=2": "A", ">3": "B"}}, TWINS, pt.ID3, ["malformed"]),
        (cut("r", 2), TWINS, pt.ID3, ["malformed"]),
        (np.array([1, 2]), TWINS, pt.ID3, ["cannot_judge"]),
        (object(), TWINS, pt.ID3, ["cannot_judge"]),
        (cut("p", 2, object()), TWINS, pt.ID3, ["cannot_judge"]),
        ("a tree\nof words", TWINS, pt.ID3, ["cannot_judge"]),
        (cut("p", "two"), TWINS, pt.ID3, ["malformed"]),
        (cut("k", 2), KINDS, pt.ID3, ["malformed"]),
        (BY_KIND, KINDS, pt.ID3, []),
        (BY_KIND, KINDS, pt.CART, ["wrong_test"]),
        ({"k": {"u": "A", "v": "B"}}, KINDS, pt.ID3, ["unreached"]),
        ({"k": {**BY_KIND["k"], "z": None}}, KINDS, pt.ID3, ["wrong_label"]),
        (
            {"attribute": "k", "subset": ["w", "v"], "branches": {"in": "B", "not in": "A"}},
            KINDS,
            pt.CART,
            [],
        ),
        (
            {"attribute": "k", "subset": ["u"], "branches": {"in": "A", "not in": "B"}},
            KINDS,
            pt.ID3,
            ["wrong_test"],
        ),
    ],
)
def test_verdicts(tree, table, recipe, expected):
    assert kinds(tree, table, recipe) == expected


@pytest.mark.parametrize(
    ("tree", "table", "keeps", "breaks"),
    [
        (cut("p", 2), TWINS, {"threshold": "lower", "ties": "first"}, {"threshold": "midpoint"}),
        (cut("q", 2.5), TWINS, {"threshold": "midpoint"}, {"threshold": "lower"}),
        (cut("q", 2.5), TWINS, {}, {"ties": "first"}),
        ("B", XOR, {"zero_gain": "stop"}, {"ties": "first"}),
        ("A", XOR, {"ties": "first"}, {"zero_gain": "split"}),
        (pt.grow(XOR), XOR, {"zero_gain": "split"}, {"zero_gain": "stop"}),
        (BY_KIND, KINDS, {"empty_branches": "omitted"}, {"empty_branches": "kept"}),
        (pt.grow(KINDS), KINDS, {"empty_branches": "kept"}, {"empty_branches": "omitted"}),
        ({"k": {"u": "A"}}, table_of("AB", k=["u", "u"]), {}, {"zero_gain": "split"}),
    ],
)
def test_conventions_can_be_pinned(tree, table, keeps, breaks):
    assert kinds(tree, table) == kinds(tree, table, conventions=Conventions(**keeps)) == []
    assert kinds(tree, table, conventions=Conventions(**breaks)) == ["convention"]


def test_a_failure_names_the_recipes_that_the_tree_does_satisfy():
    melons = pt.datasets.load("watermelon-3.0")
    assert audit(pt.grow(melons, pt.GAIN_RATIO), melons).satisfies == ("gain-ratio",)
    assert audit("否", melons).satisfies == ("id3, if it is pruned",)


def test_blanks_may_count_as_a_branch_in_the_gain_ratio():
    table = table_of("AAACB", p=list("aacba"), q=list("aaaba"), r=["a", "a", None, "e", "e"])
    tree = {"p": {"a": {"r": {"a": "A", "e": "B"}}, "b": "C", "c": "A"}}
    assert kinds(tree, table, pt.GAIN_RATIO) == []
    assert kinds(tree, table, pt.GAIN_RATIO, conventions=Conventions(ties="first")) == ["worse"]


def test_a_tree_that_holds_itself_ends():
    tree = {"k": {}}
    tree["k"]["u"] = tree
    assert kinds(tree, table_of("AB", k=["u", "u"])) == ["malformed"]


def test_a_recipe_of_ones_own_is_judged_by_its_own_parts():
    golf = pt.datasets.load("golf")
    by_errors = pt.ID3.replace(impurity=lambda weights: 1 - max(weights) / sum(weights))
    last_column = pt.ID3.replace(choose=lambda candidates, table: list(candidates)[-1:])
    first_cut = pt.ID3.replace(numeric=lambda *given: pt.ID3.numeric(*given)[:1])
    for recipe in by_errors, last_column, first_cut:
        assert kinds(pt.grow(golf, recipe), golf, recipe) == []
    assert kinds(pt.grow(golf), golf, last_column)[0] == "worse"
    assert kinds(cut("p", 2), TWINS, first_cut) == ["wrong_test"]
    peaked = table_of("AAAABAAAA", x=range(9))
    assert audit(cut("x", 0, "A", "A"), peaked, by_errors, pruned=True).ok
    assert not audit(cut("x", 0, "A", "A"), peaked, pt.ID3, pruned=True).ok


@pytest.mark.parametrize(
    "settings", [{}, {"max_depth": 2}, {"min_samples_leaf": 9}, {"ccp_alpha": 0.05}]
)
@pytest.mark.parametrize("blanks", [0, 0.1])
def test_scikit_learn_passes_on_ordinary_values(settings, blanks):
    X, y = load_wine(return_X_y=True, as_frame=True)
    X = X.mask(np.random.default_rng(0).random(X.shape) < blanks)
    model = DecisionTreeClassifier(random_state=0, **settings).fit(X, y)
    assert kinds(model, pt.Table.from_columns(X.iloc[:, ::-1], y), pt.CART) == []


def test_scikit_learn_is_judged_in_float32():
    def audited(x):
        model = DecisionTreeClassifier().fit(pd.DataFrame({"x": x}), ["a", "b"])
        return model.get_n_leaves(), kinds(model, table_of("ab", x=x), pt.CART)

    assert audited([1_700_000_000, 1_700_000_030]) == (1, [])
    # Float32 tells these apart. Some releases split them, and some skip gaps under 1e-7.
    assert audited([0, 1e-9]) in [(2, []), (1, ["should_split"])]


def test_what_cannot_be_judged_is_said():
    X, y = [[0], [1]], [0, 1]
    assert kinds(DecisionTreeRegressor().fit(X, y), table_of(y, x=[0, 1])) == ["cannot_judge"]
    assert kinds(DecisionTreeClassifier().fit(X, y), table_of(y, x=["p", "q"])) == ["cannot_judge"]


def test_our_trees_pass_on_real_tables(arff):
    table = pt.read_table(arff)
    recipe = RECIPES[len(arff.stem) % len(RECIPES)]
    table = table.part(np.arange(0, len(table), len(table) // 300 + 1)).alone()
    assert kinds(pt.grow(table, recipe), table, recipe) == []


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
