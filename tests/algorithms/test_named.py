"""Recipes from plain options."""

import puretree as pt
from puretree.algorithms.named import recipe_from
from tests.algorithms.test_c45 import noisy_table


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
