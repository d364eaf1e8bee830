"""CART for classification (Breiman, Friedman, Olshen and Stone, 1984)."""

from puretree.core.impurity import gini
from puretree.core.pruning.choosing_alpha import CostComplexity
from puretree.core.recipe import Recipe
from puretree.core.scoring.subsets import best_subset

CART = Recipe("cart", impurity=gini, categorical=best_subset, prune=CostComplexity())
