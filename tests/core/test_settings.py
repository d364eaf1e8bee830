"""Every setting reaches the function that uses it, and every figure that is reported is right."""

import pickle
from datetime import datetime

import numpy as np
import pandas as pd
import pytest
from attrs import evolve

import puretree as pt
from puretree.core.algorithms import recipe_from
from puretree.core.folds import distinct_row_folds, row_folds
from puretree.core.pruning.error_based import estimated_errors
from puretree.core.questions import describe
from puretree.core.scoring.candidate import gain_ratios
from puretree.testing import audit
from tests.core.test_c45 import estimate, noisy_table
from tests.core.test_pruning import noisy
from tests.known import accuracy, table_of, tables_at_nodes


def test_plain_options_make_the_recipe():
    limits = {"max_depth": 3, "min_leaf": 4, "min_gain": 0.5}
    assert recipe_from() == pt.ID3
    assert recipe_from(pt.C45, confidence=0.1) == pt.C45.replace(prune=pt.ErrorBased(0.1))
    assert recipe_from("c45", prune="none", **limits) == pt.C45.replace(prune=None, **limits)
    assert recipe_from("cart", impurity="entropy", alpha=0.2, seed=7) == pt.CART.replace(
        impurity=pt.entropy, prune=pt.CostComplexity(0.2, seed=7)
    )
    table = noisy_table(0)
    assert pt.fit(table, recipe_from("c45", prune="collapse")) == pt.collapse(
        pt.grow(table, pt.C45)
    )


@pytest.mark.parametrize("seed", range(6))
def test_alpha_is_chosen_with_the_recipes_impurity_weights_and_seed(seed):
    rows = noisy(50, seed)
    table = pt.Table.from_columns(rows, rows.labels, 1 + np.arange(50) % 7)
    recipe = pt.CART.replace(impurity=pt.entropy, min_leaf=3)
    tree = pt.grow(table, recipe)
    alphas = [stage.alpha for stage in pt.cost_complexity_path(tree, pt.entropy)]
    middles = [*np.sqrt(np.multiply(alphas[:-1], alphas[1:])), 9]
    right = np.zeros(len(alphas))
    for learn, held in distinct_row_folds(table, 10, seed):
        grown = pt.grow(learn, recipe)
        right += [
            round(accuracy(pt.cost_complexity_prune(grown, a, pt.entropy), held) * held.weight)
            for a in middles
        ]
    best = max(zip(right, alphas))[1]
    assert pt.choose_alpha(tree, table, recipe, **({"seed": seed} if seed else {})) == best
    for pruning, alpha in (pt.CostComplexity(seed=seed), best), (pt.CostComplexity(0.02), 0.02):
        assert pt.fit(table, recipe.replace(prune=pruning)) == pt.cost_complexity_prune(
            tree, alpha, pt.entropy
        )


def test_a_lone_useless_split_is_pruned():
    assert pt.fit(table_of("aaaaaaab", x=[0, 1, 2, 3, 4, 5, 6, 7]), pt.CART).n_leaves == 1


def test_evaluation_pools_the_folds():
    table, recipe = noisy(40, 0), pt.ID3.replace(max_depth=3)
    trees = [(pt.grow(learn, recipe), held) for learn, held in row_folds(table, 10, 0)]
    result = pt.evaluate(table, recipe)
    assert result.accuracy == pytest.approx(np.mean([accuracy(*pair) for pair in trees]))
    assert (result.n_nodes, result.n_leaves) == tuple(
        np.mean([(t.n_nodes, t.n_leaves) for t, _ in trees], axis=0)
    )
    assert pt.evaluate(table_of("aab", x=[0, 0, 0]), folds=3).baseline == pytest.approx(2 / 3)


def test_a_row_is_heavy_by_both_its_copies_and_its_share():
    def n_folds_holding(weight, others):
        table = table_of("ab" + "a" * 10, [weight, others, *[1] * 10], x=range(12))
        return sum(0 in held.column("x") for _, held in distinct_row_folds(table, 10, 0))

    assert [n_folds_holding(*case) for case in ((10, 1), (9, 1), (10, 979), (10, 980))] == [
        10,
        1,
        10,
        1,
    ]


def test_importances():
    table = table_of("aabc", p=[0, 0, 1, 1], q=[0, 0, 0, 1], idle=[0] * 4)
    assert pt.importances(pt.grow(table)) == pytest.approx({"p": 2 / 3, "q": 1 / 3, "idle": 0})
    assert pt.importances(pt.grow(table_of("abba", p=[0, 0, 1, 1], q=[0, 1, 0, 1]))) == {
        "p": 0,
        "q": 1,
    }
    assert pt.importances(pt.grow(table_of("a", x=[0]))) == {"x": 0}


@pytest.mark.parametrize("seed", range(20))
def test_error_pruning_reports_its_figures(seed):
    table = noisy_table(seed)
    tree = pt.error_prune(pt.grow(table, pt.C45), table)
    last = {decision.path: decision for decision in tree.decisions}
    assert {decision.figure for decision in tree.decisions} == {"estimated errors"}
    for (path, _), (node, part) in zip(pt.walk(tree), tables_at_nodes(tree, table)):
        as_leaf = estimated_errors(node.weights, 0.25)
        if isinstance(node, pt.Branch):
            heaviest = max(reversed(node.children), key=lambda child: round(sum(child.weights), 9))
            expected = estimate(node, part), min(as_leaf, estimate(heaviest, part))
            assert (last[path].before, last[path].after) == pytest.approx(expected)
        elif node.reason != "pruned":
            assert (node.reason == "empty") == (not len(part))
            assert node.reason != "pure" or part.is_pure
    for decision in tree.decisions:
        assert (decision.after <= decision.before + 0.1) == (decision.verdict != "kept")
    assert tree == pt.error_prune(pt.grow(table, pt.C45), table, 0.25, raising=True)


def test_decisions_name_their_node():
    tree = pt.grow(table_of("aab", x=[1, 2, 3]))
    for pruned in (
        pt.cost_complexity_prune(tree, 1),
        pt.error_prune(tree, table_of("aab", x=[1, 2, 3])),
    ):
        assert [str(decision.path) for decision in pruned.decisions] == ["the root"]


def test_a_class_that_the_tree_lacks_is_always_wrong():
    tree = pt.grow(table_of("ab", x=[1, 2]))
    assert pt.post_prune(tree, table_of("az", x=[1, 2])).decisions[0].before == 0.5


def test_a_subsets_split_information():
    found = pt.candidates(table_of("aabb", p=list("uuvv"), q=list("uvvv")), pt.CART)
    assert [c.split_info for c in found] == pytest.approx([1, pt.entropy([1, 3])])


def test_c45_stops_under_twice_the_minimum_even_with_no_test_to_make():
    assert pt.grow(table_of("abb", x=[1, 1, 1]), pt.C45).root.reason == "min_leaf"


@pytest.mark.parametrize(("n_rows", "winner"), [(10, "few"), (11, "many")])
def test_many_values_means_three_for_every_ten_rows(n_rows, winner):
    weights = [n_rows / 8] * 8
    table = table_of("aaaabbbb", weights, many=list("ppqqrrrr"), few=list("uuuuvvvu"))
    gains = {c.test.column: c for c in pt.candidates(table, pt.C45.replace(min_leaf=1))}
    few = gains["few"]
    modest = few._replace(
        gain=0.5, proposals=evolve(few.proposals, sizes=np.array([2, 2, 4, 7.9, 0.1]))
    )
    assert pt.C45.choose([gains["many"], modest], table)[0].test.column == winner


def test_a_declared_order_survives_rows_being_left_out():
    kinds = pd.Categorical(["q", "p", "p"], ["q", "p"])
    table = table_of(["a", None, "b"], kind=kinds, x=np.array([1.0, 2.0, 3.0]))
    assert (table.columns[0].categories, table.column("x")) == (("q", "p"), [1, 3])


def test_odd_values_in_prediction():
    tree = pt.grow(table_of("abb", x=[0.0, 1.0, 2.0]))
    assert pt.classify(tree, {"x": float("nan")}) == "b"
    assert pt.predict_proba(tree, {"x": [float("nan"), None]})[:, 0] == pytest.approx([1 / 3] * 2)
    assert pt.predict(tree, {"x": [-(10**400), 0.5]}) == ["a", "a"]
    words = pt.grow(pt.Table.from_columns({"w": ["False", "True"]}, ["a", "b"]))
    assert pt.predict(words, {"w": [True, False]}) == ["b", "a"]
    with pytest.raises(pt.PureTreeError, match="needs categories"):
        pt.predict(words, {"w": [1]})


def test_paths_trees_and_tables_hash_by_content():
    trees = [pt.grow(table_of(labels, x=[1, 2, 3])) for labels in ("aba", "aab")]
    paths = [path for path, _ in pt.walk(trees[0])]
    tables = table_of("a", x=[1]), table_of("aa", x=[1, 2])
    assert [len(set(map(hash, group))) for group in (trees, paths, tables)] == [2, 5, 2]
    assert (paths[0] != (), [str(c) for c in paths[-1].tail(1)]) == (True, ["x > 2.5"])
    assert "<2 children>" in repr(trees[0])


def test_folds_are_grown_by_the_recipe():
    table, used = noisy(30, 1), []

    def spy(candidates, table):
        used.append(len(table.source.weights))
        return pt.CART.choose(candidates, table)

    pt.choose_alpha(pt.grow(table, pt.CART), table, pt.CART.replace(choose=spy))
    assert set(used) == {27}


def test_a_part_that_stands_alone_keeps_its_names_and_weights():
    table = table_of("abab", [5, 1, 2, 3], x=[1, 2, 3, 4]).part(np.array([3, 1])).alone()
    assert (table.row_names, table.source.weight) == ((4, 2), 4)


def test_a_test_that_gains_nothing_has_ratio_zero():
    table = table_of("abab", [1, 1, 1e-30, 1e-30], x=list("uuvv"))
    assert gain_ratios(pt.candidates(table, pt.ID3)) == [0]


def test_error_pruning_keeps_an_empty_branch_empty():
    table = pt.Table.from_columns({"x": list("pq")}, list("ab"), [9, 9], categories={"x": "pqr"})
    assert pt.error_prune(pt.grow(table), table) == pt.grow(table)


def test_a_blank_or_unknown_boolean_blends():
    assert pt.classify(pt.grow(table_of("aab", x=[0.0, 1.0, 2.0])), {"x": float("nan")}) == "a"
    tree = pt.grow(pt.Table.from_columns({"w": ["true"]}, ["a"]))
    assert tree.columns[0].read(False) == "false"


def test_values_and_tests_are_spelt_as_people_write_them():
    tests = pt.Threshold("x", 84.0), pt.Threshold("x", datetime(2024, 3, 1)), pt.Multiway("x", "ab")
    assert list(map(describe, tests)) == ["x <= 84", "x <= 2024-03-01", "x"]


def test_a_path_keeps_its_length_through_pickling():
    *_, (path, _) = pt.walk(pt.grow(table_of("aba", x=[1, 2, 3])))
    assert len(pickle.loads(pickle.dumps(path))) == 2


@pytest.mark.parametrize(("n_classes", "n_values"), [(3, 13), (20, 30)])
@pytest.mark.parametrize("seed", range(4))
def test_many_categories_are_ordered_by_each_heavy_class(n_classes, n_values, seed):
    random = np.random.default_rng(seed)
    labels = np.minimum(random.geometric(2 / n_classes, 600), n_classes)
    table = table_of(labels, x=random.integers(0, n_values, 600).astype(str))
    tree = pt.grow(table, pt.CART.replace(max_depth=1))
    assert audit(tree, table, pt.CART, pruned=True).ok


def test_a_tree_keeps_the_targets_name_and_numbers_sort_as_numbers():
    tree = pt.grow(pt.Table.from_columns({"x": [1, 2]}, [10, 9], target="grade"))
    assert (tree.target, tree.classes) == ("grade", (9, 10))


def test_dates_come_back_out_of_a_table():
    days = [datetime(2024, 3, 1, 8), None]
    assert table_of("ab", day=days).column("day") == days


def test_the_limits_themselves_are_allowed():
    assert len(pt.Table.from_columns({}, range(2000)).classes) == 2000
    assert table_of("ab", [1e-100, 1e100], x=[1, 2]).class_weights == (1e-100, 1e100)


def test_best_split_chooses_among_the_given_candidates():
    melons = pt.datasets.load("watermelon-2.0")
    others = [c for c in pt.candidates(melons, pt.ID3) if c.test.column != "纹理"]
    choice = pt.best_split(melons, among=others)
    assert (choice.test.column, round(choice.gain, 3)) == ("脐部", 0.289)
    assert pt.best_split(melons, among=[]) is None
