"""Close estimates of impurity for many sets of rows at once. They serve only to rule tests out.

A set's mass is |D| times its impurity, so a test's gain is the mass that it removes, over |D|.
Entropy and Gini both make a mass from the set's weight and a sum of one term for each class.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from puretree.algorithms.regression import variance
from puretree.data.arrays import Array, Floats
from puretree.textbook.impurity import Impurity, entropy, gini

TINY = 1e-300  # Added to a zero, it makes 0 log 0 and 0 / 0 come out as 0.
MOST_PAIRED = 256  # The mass of two classes is looked up whole, for fewer rows than this.
MOST_COUNTED = 2**17  # Whole numbers below this are kept as such, and their terms looked up.


class Criterion(NamedTuple):
    """An impurity, taken apart."""

    term: Callable[[Array], Array]
    combine: Callable[[Array, Array], Floats]  # The mass, from the weight and the sum of terms.

    def mass(self, weights: Array) -> Floats:
        """The mass of each set, from class weights that run along the first axis."""
        terms = self.term(weights)
        if len(weights) == 2:  # NumPy takes longer to set up a sum than to add two arrays.
            return self.combine(weights[0] + weights[1], terms[0] + terms[1])
        return self.combine(np.add.reduce(weights), np.add.reduce(terms))


def x_log_x(x: Array) -> Floats:
    """x log2 x, which is 0 at 0."""
    terms: Floats = x * np.log2(x + TINY) if x.dtype.kind == "f" else _whole_x_log_x().take(x)
    return terms


@cache
def _whole_x_log_x() -> Floats:
    return x_log_x(np.arange(MOST_COUNTED, dtype=float))


@cache
def paired_masses(criterion: Criterion) -> Floats:
    """The mass of a rows of one class and b of another, at place a * MOST_PAIRED + b."""
    return criterion.mass(np.indices((MOST_PAIRED, MOST_PAIRED)).reshape(2, -1))


_ENTROPY = Criterion(x_log_x, lambda size, terms: x_log_x(size) - terms)
_GINI = Criterion(np.square, lambda size, terms: size - terms / (size + TINY))


class _Variance(Criterion):
    """From a set's weight and its sum. The sum of squares is left out, as no split changes it."""

    def mass(self, weights: Array) -> Floats:
        return self.combine(weights[0], self.term(weights[1]))


_VARIANCE = _Variance(np.square, lambda size, squared_sum: -squared_sum / (size + TINY))


def criterion_for(impurity: Impurity) -> Criterion | None:
    """How to estimate an impurity, if it is one that is known here."""
    known = (entropy, _ENTROPY), (gini, _GINI), (variance, _VARIANCE)
    for function, criterion in known:
        if impurity is function:
            return criterion
    return None
