"""Rows whose target is a number: their mean stands for the majority, and variance for entropy."""

from math import frexp, ldexp, sqrt, ulp
from typing import Any, Self

import numpy as np
from attrs import evolve, field, frozen

from puretree.data.arrays import Array, Floats
from puretree.data.columns import Column
from puretree.data.errors import PureTreeError, brief
from puretree.data.records import Record
from puretree.data.source import Encoded
from puretree.data.table import Table
from puretree.data.ties import TOLERANCE
from puretree.data.values import kind_of
from puretree.textbook.impurity import Impurity, Weights, entropy, gini

LARGEST = 1e300  # So that differences of targets cannot overflow.


@frozen(slots=False, getstate_setstate=False)
class Moments(Record, tuple[float]):  # type: ignore[override]
    """What stands in place of class weights: as a tuple, it is the one weight of all the rows.

    >>> moments = Moments(weight=4.0, mean=2.5, deviation=0.5)
    >>> sum(moments), variance(moments)
    (4.0, 0.25)
    """

    weight: float
    mean: float
    deviation: float  # The standard deviation.
    unit: float = field(default=1.0, eq=False, repr=False)  # See `unit_for`.

    def __new__(cls, weight: float, *_: float, **__: float) -> Self:
        return super().__new__(cls, (weight,))


def variance(moments: Any) -> float:
    """The mean squared error of answering with the mean."""
    return float(moments.deviation / moments.unit) ** 2


def impurity_for(weights: Weights, impurity: Impurity) -> Impurity:
    """This impurity, unless it is one of classes and the weights are a regression tree's."""
    return variance if isinstance(weights, Moments) and impurity in (entropy, gini) else impurity


def unit_for(deviation: float) -> float:
    """The unit in which variance is measured: 1, unless a float could not hold the square."""
    return 2.0**600 if deviation > 2.0**400 else 2.0**-600 if 0 < deviation < 2.0**-400 else 1.0


def mean_and_deviation(values: Floats, weights: Floats | None) -> tuple[float, float]:
    """Both are worked out from the least value and on the values' own scale.

    So no offset or unit costs any digits, and equal values have exactly that mean.

    >>> mean_and_deviation(np.array([0.1] * 7), None), mean_and_deviation(1e9 + np.arange(2), None)
    ((0.1, 0.0), (1000000000.5, 0.5))
    """
    # In order, the values give the same sums however the rows were arranged.
    values = np.sort(values) if weights is None else values
    ends = (0, -1) if weights is None else (values.argmin(), values.argmax())
    least, most = map(values.item, ends)
    if least == most:
        return least, 0.0
    exponent = frexp(most - least)[1]
    scaled = np.ldexp(values - least, -exponent)
    mean = average(scaled, weights)
    scaled -= mean
    spread = sqrt(average(scaled * scaled, weights))
    return least + ldexp(mean, exponent), max(ldexp(spread, exponent), ulp(0.0))


def average(values: Floats, weights: Floats | None) -> float:
    """The mean, weighted if there are weights."""
    if weights is None:
        return float(np.add.reduce(values)) / len(values)
    return float(np.add.reduce(values * weights) / np.add.reduce(weights))


@frozen(eq=False, repr=False, getstate_setstate=False)
class NumberTable(Table):
    """A table whose target is read as numbers."""

    unit: float | None = None  # A part keeps the unit of its whole, so that the two compare.
    class_weights: Moments = field(init=False)

    @class_weights.default
    def _find_moments(self) -> Moments:
        if not len(self.rows):
            return Moments(0.0, 0.0, 0.0)
        mean, deviation = mean_and_deviation(self.numbers, self.row_weights)
        return Moments(self.weight, mean, deviation, self.unit or unit_for(deviation))

    @property
    def numbers(self) -> Floats:
        """Each row's target."""
        numbers: Floats = self.source.target.values.take(self.y)
        return numbers

    @property
    def is_pure(self) -> bool:
        """Whether all the rows have one value."""
        return not self.class_weights.deviation

    @property
    def majority(self) -> float:
        """The mean, which is the answer of least squared error."""
        return self.class_weights.mean

    @property
    def tolerance(self) -> float:
        """Gains are tied if they differ by so small a share of the variance here."""
        return TOLERANCE * variance(self.class_weights)

    def with_rows(self, rows: Array, weights: Floats | None) -> Self:
        return type(self)(self.source, rows, weights, self.class_weights.unit)


def as_numbers(table: Table) -> NumberTable:
    """The same rows, with the target read as numbers and measured in their own unit."""
    if isinstance(table, NumberTable):
        moments = table.class_weights
        is_ready = moments.unit == unit_for(moments.deviation)
        return table if is_ready else NumberTable(table.source, table.rows, table.row_weights)
    target = table.source.target
    column = Column(table.target, "numeric")
    source = evolve(table.source, target=Encoded(column, _floats(target), target.codes))
    return NumberTable(source, table.rows, table.row_weights)


def _floats(target: Encoded) -> Floats:
    values, problem = target.values, None
    if kind_of(type(values.item(0))) != "number":
        problem = f"{brief(values.item(0))}, which is not a number; predict it as a class instead"
    elif (
        abs(extreme := max(values.item(values.argmin()), values.item(values.argmax()), key=abs))
        > LARGEST
    ):
        problem = (
            f"{brief(extreme)}, but regression takes only numbers within ±1e300; drop or rescale it"
        )
    elif values.dtype != float and len(np.unique(values.astype(float))) < len(values):
        problem = "numbers too close together for a float; subtract a constant from them"
    if problem:
        raise PureTreeError(f"the target {target.column.name!r} holds {problem}")
    return values.astype(float)
