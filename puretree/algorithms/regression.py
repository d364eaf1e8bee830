"""CART for regression, by squared error (Breiman, Friedman, Olshen and Stone, 1984)."""

from typing import ClassVar

from attrs import frozen

from puretree.algorithms.subsets import two_sets
from puretree.algorithms.variance import Moments, as_numbers, variance
from puretree.data.table import Table
from puretree.pruning.cross_validation import CostComplexity
from puretree.textbook.impurity import Weights
from puretree.textbook.recipe import Recipe


@frozen(repr=False)
class RegressionRecipe(Recipe):
    """A recipe that reads the target as numbers. Its impurity is a function of `Moments`.

    >>> import puretree as pt
    >>> tree = pt.grow(pt.Table.from_columns({"x": [1, 2, 3]}, [0.5, 0.5, 8.0]), REGRESSION)
    >>> pt.predict(tree, {"x": [0, 10, None]})
    [0.5, 8.0, 3.0]
    """

    pure_and_mixed: ClassVar[tuple[Weights, Weights]] = Moments(2, 1, 0), Moments(2, 1, 1)

    def read_target(self, table: Table) -> Table:
        return as_numbers(table)


REGRESSION = RegressionRecipe("regression", variance, categorical=two_sets, prune=CostComplexity())
