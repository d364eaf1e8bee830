"""CART for regression, by absolute error: the median stands for the majority.

>>> import puretree as pt
>>> table = pt.Table.from_columns({"x": [1, 2, 3, 4, 5]}, [0, 0, 6, 6, 16])
>>> tree = pt.grow(table, ABSOLUTE_ERROR.replace(max_depth=1))
>>> print(tree.root.test, pt.predict(tree, {"x": [1, 5]}))
x <= 2.5 [0.0, 6.0]
"""

from math import ulp
from typing import Any

from attrs import frozen

from puretree.algorithms.regression import REGRESSION
from puretree.data.arrays import Floats, average
from puretree.data.summaries import Summary
from puretree.data.targets import Numbers
from puretree.data.ties import TOLERANCE


def absolute_deviation(medians: Any) -> float:
    """The mean absolute error of answering with the median."""
    return float(medians.deviation / medians.unit)


@frozen
class Medians(Summary):
    """Some rows' weight, their median, and their mean distance from it."""

    power = 1
    impurity = staticmethod(absolute_deviation)
    centre_name, deviation_name, loss_name = "median", "mean distance", "absolute error"
    is_ranked_by_centre = False

    @property
    def median(self) -> float:
        """The answer of least absolute error."""
        return self.centre

    @staticmethod
    def measure(numbers: Floats, weights: Floats | None) -> tuple[float, float, float]:
        """Where half of the weight lies on each side of a gap, the median is the gap's middle."""
        order = numbers.argsort()
        values = numbers[order]
        if weights is None:
            shares, middle = None, [(len(values) - 1) // 2, len(values) // 2]
        else:
            up_to = (shares := weights[order] / weights.sum()).cumsum()
            middle = up_to.searchsorted([0.5 - TOLERANCE, 0.5 + TOLERANCE]).tolist()
        low, high = map(values.item, middle)
        if values[0] == values[-1]:
            return low, 0.0, 0.0
        # Every point of the gap has the same error, and the distances from its end are exact.
        median, deviation = low + (high - low) / 2, average(abs(values - low), shares)
        return median, max(deviation, ulp(0.0)), (low - median) + (high - low) / 2


ABSOLUTE_ERROR = REGRESSION.replace(
    name="absolute-error", impurity=absolute_deviation, kind=Numbers(Medians())
)
