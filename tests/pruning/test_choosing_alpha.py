"""Cross-validation, and its folds."""

import numpy as np
import pytest

import puretree as pt
from puretree.pruning.folds import folds_to_prune, folds_to_score
from tests.known import accuracy, fold_tables, noisy, table_of


def test_cross_validation_prunes_noise_away():
    table = noisy(400, 0)
    assert (pt.grow(table, pt.CART).n_leaves > 40, pt.fit(table, pt.CART).n_leaves) == (True, 2)


@pytest.mark.parametrize("seed", range(4))
def test_the_chosen_alpha_is_the_best_on_the_folds(seed):
    table = noisy(60, seed)
    tree = pt.grow(table, pt.CART)
    alphas = [stage.alpha for stage in pt.cost_complexity_path(tree)]
    middles = [*np.sqrt(np.multiply(alphas[:-1], alphas[1:])), 1]
    folds = [
        (pt.grow(learn, pt.CART), held)
        for learn, held in fold_tables(table, folds_to_prune(table, 7, seed))
    ]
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
    for learn, held in fold_tables(table, folds_to_prune(table, 10, seed)):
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


def test_a_pattern_that_is_repeated_row_by_row_is_kept():
    xor = table_of("abba" * 25, p=[0, 0, 1, 1] * 25, q=[0, 1, 0, 1] * 25)
    assert pt.fit(xor, pt.CART).n_leaves == 4


def test_each_row_is_held_out_once_with_its_whole_weight():
    table = table_of("ab" * 6, [500, *range(1, 12)], x=range(12))
    folds = fold_tables(table, folds_to_prune(table, 10, 0))
    held = sorted(pair for _, rows in folds for pair in zip(rows.column("x"), rows.weights))
    assert held == [(0, 500), *((n, n) for n in range(1, 12))]


def test_heavy_weights_do_not_switch_pruning_off():
    rows = noisy(100, 0)
    table = pt.Table.from_columns(rows, rows.labels, np.random.default_rng(0).integers(20, 60, 100))
    assert pt.fit(table, pt.CART).n_leaves <= 4 < 10 < pt.grow(table, pt.CART).n_leaves


@pytest.mark.parametrize("seed", range(3))
def test_the_standard_error_is_that_of_the_rows_held_out_losses(seed):
    random = np.random.default_rng(seed)
    x, weights = random.random(50), random.integers(1, 4, 50)
    table = pt.Table.from_columns({"x": x}, 3 * x + random.normal(0, 0.4, 50), weights)
    tree = pt.grow(table, pt.REGRESSION)
    alphas = [stage.alpha for stage in pt.cost_complexity_path(tree)]
    folds = fold_tables(table, folds_to_prune(table, 10, 0))
    grown, means, errors = [pt.grow(learn, pt.REGRESSION) for learn, _ in folds], [], []
    for alpha in [*np.sqrt(np.multiply(alphas[:-1], alphas[1:])), 1e9]:
        losses = []
        for own, (_, held) in zip(grown, folds):
            misses = np.subtract(
                pt.predict(pt.cost_complexity_prune(own, alpha), held), held.labels
            )
            losses += np.repeat(misses**2, held.weights.astype(int)).tolist()
        means.append(np.mean(losses))
        errors.append(np.std(losses) / np.sqrt(len(losses)))
    best = np.argmin(means)
    for se in 0.5, 1, 2:
        expected = max(a for a, m in zip(alphas, means) if m <= means[best] + se * errors[best])
        assert pt.choose_alpha(tree, table, pt.REGRESSION, se=se) == expected
        pruned = pt.fit(table, pt.REGRESSION.replace(prune=pt.CostComplexity(se=se)))
        assert pruned == pt.cost_complexity_prune(tree, expected)


def test_folds_are_stratified_and_hide_the_held_out_values():
    table = table_of("a" * 10 + "b" * 20, x=range(30))
    folds = fold_tables(table, folds_to_score(table, 5, 0))
    assert sorted(x for _, held in folds for x in held.column("x")) == list(range(30))
    for learn, held in folds:
        assert (learn.class_weights, held.class_weights) == ((8, 16), (2, 4))
        assert set(learn.source.values[0]) == set(range(30)) - set(held.column("x"))
    assert fold_tables(table, folds_to_score(table, 5, 1)) != folds


def test_folds_are_grown_by_the_recipe():
    table, used = noisy(30, 1), []

    def spy(candidates, table):
        used.append(len(table.source.weights))
        return pt.CART.choose(candidates, table)

    pt.choose_alpha(pt.grow(table, pt.CART), table, pt.CART.replace(choose=spy))
    assert set(used) == {27}
