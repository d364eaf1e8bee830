"""Cross-validation, and its folds."""

import numpy as np
import pytest

import puretree as pt
from puretree.pruning.folds import distinct_row_folds, row_folds
from tests.known import accuracy, noisy, table_of


def test_cross_validation_prunes_noise_away():
    table = noisy(400, 0)
    assert (pt.grow(table, pt.CART).n_leaves > 40, pt.fit(table, pt.CART).n_leaves) == (True, 2)


@pytest.mark.parametrize("seed", range(4))
def test_the_chosen_alpha_is_the_best_on_the_folds(seed):
    table = noisy(60, seed)
    tree = pt.grow(table, pt.CART)
    alphas = [stage.alpha for stage in pt.cost_complexity_path(tree)]
    middles = [*np.sqrt(np.multiply(alphas[:-1], alphas[1:])), 1]
    folds = [(pt.grow(learn, pt.CART), held) for learn, held in distinct_row_folds(table, 7, seed)]
    right = [
        sum(
            round(accuracy(pt.cost_complexity_prune(t, alpha), held) * len(held))
            for t, held in folds
        )
        for alpha in middles
    ]
    best = max(zip(right, alphas))[1]
    assert pt.choose_alpha(tree, table, pt.CART, folds=7, seed=seed) == best
    recipe = pt.CART.replace(prune=pt.CostComplexity(folds=7, seed=seed))
    assert pt.fit(table, recipe) == pt.fit(table, recipe.replace(prune=pt.CostComplexity(best)))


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


@pytest.mark.parametrize("copies", [1, 3, 500])
def test_a_few_rows_with_many_copies_keep_their_pattern(copies):
    xor = table_of("abba", [copies] * 4, p=[0, 0, 1, 1], q=[0, 1, 0, 1])
    assert pt.fit(xor, pt.CART).n_leaves == 4


def test_heavy_rows_are_shared_and_other_copies_stay_together():
    table = table_of("a" * 20 + "bbbaab", x=[0] * 20 + [1, 1, 1, 2, 2, 3])
    held = [dict(zip(h.column("x"), h.weights)) for _, h in distinct_row_folds(table, 10, 0)]
    assert [fold.pop(0) for fold in held] == [2] * 10
    assert sorted(pair for fold in held for pair in fold.items()) == [(1, 3), (2, 2), (3, 1)]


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


def test_folds_are_stratified_and_hide_the_held_out_values():
    table = table_of("a" * 10 + "b" * 20, x=range(30))
    folds = list(row_folds(table, 5, 0))
    assert sorted(x for _, held in folds for x in held.column("x")) == list(range(30))
    for learn, held in folds:
        assert (learn.class_weights, held.class_weights) == ((8, 16), (2, 4))
        assert set(learn.source.values[0]) == set(range(30)) - set(held.column("x"))
    assert [held for _, held in row_folds(table, 5, 1)] != [held for _, held in folds]


def test_folds_are_grown_by_the_recipe():
    table, used = noisy(30, 1), []

    def spy(candidates, table):
        used.append(len(table.source.weights))
        return pt.CART.choose(candidates, table)

    pt.choose_alpha(pt.grow(table, pt.CART), table, pt.CART.replace(choose=spy))
    assert set(used) == {27}
