"""CART for classification (Breiman, Friedman, Olshen and Stone, 1984)."""

from puretree.algorithms.subsets import two_sets
from puretree.pruning.cross_validation import CostComplexity
from puretree.textbook.impurity import gini
from puretree.textbook.recipe import Recipe

CART = Recipe("cart", impurity=gini, categorical=two_sets, prune=CostComplexity())
