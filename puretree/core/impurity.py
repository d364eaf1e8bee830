"""How mixed a set of rows is, from the weight of each class.

Classes run along the first axis, so one call can score many sets of rows.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from puretree.core.arrays import Array, Floats
from puretree.core.errors import PureTreeError

Impurity: TypeAlias = Callable[[Floats], Any]

TINY = 2.3e-308  # Stands in for zero under a logarithm, which makes 0 log 0 come out as 0.


def entropy(weights: ArrayLike) -> Any:
    """Ent(D) = -sum of p log2 p, in bits (Zhou, equation 4.1).

    >>> round(entropy([8, 9]), 3)
    0.998
    """
    p = shares(weights)
    return 0.0 - sum_classes(p * np.log2(p + TINY))


def gini(weights: ArrayLike) -> Any:
    """Gini(D) = sum of p (1 - p), the chance that two rows differ in class (equation 4.5).

    >>> gini([1, 1])
    0.5
    """
    p = shares(weights)
    return sum_classes(p * (1 - p))


def shares(weights: ArrayLike) -> Floats:
    """Each class's share p of the weight; all zero where there is no weight."""
    weights = np.asarray(weights, dtype=float)
    if weights.ndim == 1 and not all(0 <= weight < np.inf for weight in weights.tolist()):
        raise PureTreeError(f"class weights must be finite and not negative, got {weights}")
    p: Floats = weights / (sum_classes(weights) + TINY)
    return p


def sum_classes(terms: Array) -> Any:
    """Add up over the classes: a float for one set of rows, an array for many."""
    total = np.add.reduce(terms)
    return total if terms.ndim > 1 else float(total)


def mass(weights: Floats, impurity: Impurity) -> Floats:
    """|D| times the impurity of D. A split gains what it takes off this, divided by |D|."""
    masses: Floats = sum_classes(weights) * impurity(weights)
    return masses
