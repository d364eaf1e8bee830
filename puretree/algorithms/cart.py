"""CART for classification (Breiman, Friedman, Olshen and Stone, 1984)."""

from puretree.impurity import gini
from puretree.pruning.choosing_alpha import CostComplexity
from puretree.recipe import Recipe
from puretree.subsets import two_sets

CART = Recipe("cart", impurity=gini, categorical=two_sets, prune=CostComplexity())
