"""CART for regression, by squared error (Breiman, Friedman, Olshen and Stone, 1984).

The mean stands for the majority, and variance for entropy.

>>> import puretree as pt
>>> tree = pt.grow(pt.Table.from_columns({"x": [1, 2, 3]}, [0.5, 0.5, 8.0]), REGRESSION)
>>> pt.predict(tree, {"x": [0, 10, None]})
[0.5, 8.0, 3.0]
"""

from math import frexp, ldexp, sqrt, ulp
from typing import Any

import numpy as np
from attrs import frozen

from puretree.algorithms.subsets import two_sets
from puretree.data.arrays import Floats, average
from puretree.data.summaries import Summary
from puretree.data.table import Table
from puretree.data.targets import Numbers
from puretree.pruning.cross_validation import CostComplexity
from puretree.textbook.recipe import Recipe


def variance(moments: Any) -> float:
    """The mean squared error of answering with the mean."""
    return float(moments.deviation / moments.unit) ** 2


@frozen
class Moments(Summary):
    """Some rows' weight, mean and standard deviation.

    >>> moments = Moments(4.0, 2.5, 0.5)
    >>> sum(moments), moments.mean, variance(moments)
    (4.0, 2.5, 0.25)
    """

    power = 2
    impurity = staticmethod(variance)
    centre_name, deviation_name, loss_name = "mean", "deviation", "squared error"
    is_ranked_by_centre = True

    @property
    def mean(self) -> float:
        """The answer of least squared error."""
        return self.centre

    @staticmethod
    def measure(numbers: Floats, weights: Floats | None) -> tuple[float, float, float]:
        """These are worked out from the least value and on the values' own scale.

        So no offset or unit costs any digits, and equal values have exactly that mean.

        >>> Moments.measure(np.array([0.1] * 7), None), Moments.measure(1e9 + np.arange(2), None)
        ((0.1, 0.0, 0.0), (1000000000.5, 0.5, 0.0))
        """
        # In order, the values give the same sums however the rows were arranged.
        values = np.sort(numbers) if weights is None else numbers
        ends = (0, -1) if weights is None else (values.argmin(), values.argmax())
        least, most = map(values.item, ends)
        if least == most:
            return least, 0.0, 0.0
        exponent = frexp(most - least)[1]
        scaled = np.ldexp(values - least, -exponent)
        middle = average(scaled, weights)
        scaled -= middle
        spread = sqrt(average(scaled * scaled, weights))
        mean = least + (above := ldexp(middle, exponent))
        return mean, max(ldexp(spread, exponent), ulp(0.0)), (least - mean) + above


REGRESSION = Recipe(
    "regression", variance, categorical=two_sets, prune=CostComplexity(), kind=Numbers(Moments())
)


def as_numbers(table: Table) -> Table:
    """The same rows, with the target read as numbers."""
    read: Table = REGRESSION.kind.read(table)
    return read
