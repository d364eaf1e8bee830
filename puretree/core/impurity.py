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

TINY = 2.3e-308  # Added to a zero, it makes 0 log 0 and 0 / 0 come out as 0. It changes no other.


def entropy(weights: ArrayLike) -> Any:
    """Ent(D) = -sum of p log2 p, in bits (Zhou, equation 4.1).

    >>> round(entropy([8, 9]), 3)
    0.998
    """
    p = shares(weights)
    return 0.0 - sum_classes(x_log_x(p))  # A bare minus would make a pure set's -0.0.


def x_log_x(x: Floats) -> Floats:
    """x log2 x, which is 0 at 0."""
    terms: Floats = x * np.log2(x + TINY)
    return terms


def gini(weights: ArrayLike) -> Any:
    """Gini(D) = 1 - sum of p^2 (equation 4.5), in a form that gives 0 for no rows.

    >>> gini([1, 1])
    0.5
    """
    p = shares(weights)
    return sum_classes(p * (1 - p))


def mass(weights: Floats, impurity: Impurity) -> Floats:
    """|D| times the impurity of D."""
    masses: Floats = sum_classes(weights) * impurity(weights)
    return masses


def gain(before: Floats, after: Floats, weight: Floats | float) -> Floats:
    """Equations 4.2 and 4.12, from the mass of the known rows K before and after a split.

    Gain = |K|/|D| * (Ent(K) - sum of |Kv|/|K| * Ent(Kv)) = (mass(K) - sum of mass(Kv)) / |D|

    >>> before = mass([8, 9], entropy)
    >>> after = mass([7, 2], entropy) + mass([1, 4], entropy) + mass([0, 3], entropy)
    >>> round(gain(before, after, weight=17), 3)
    0.381
    """
    return (before - after) / weight


def shares(weights: ArrayLike) -> Floats:
    """Each class's share p of the weight; all zero where there is no weight."""
    try:
        weights = np.asarray(weights, dtype=float)
    except (TypeError, ValueError):
        raise PureTreeError("give the weight of each class, such as [8, 9], not labels") from None
    if weights.ndim == 1 and not all(0 <= weight < np.inf for weight in weights.tolist()):
        raise PureTreeError(f"class weights must be finite and not negative, got {weights}")
    p: Floats = weights / (sum_classes(weights) + TINY)
    return p


def sum_classes(terms: Array) -> Any:
    """Add up over the classes: a float for one set of rows, an array for many."""
    total = np.add.reduce(terms)
    return total if total.ndim else float(total)


def check_impurity(impurity: Impurity) -> None:
    """Try an impurity on a pure, a lopsided and an even set, together and one by one."""
    sets = np.array([[4.0, 3.0, 1.0], [0.0, 1.0, 1.0]])
    try:
        with np.errstate(all="ignore"):
            together, alone = impurity(sets), [impurity(one) for one in sets.T]
            works = (
                np.shape(together) == (3,) and np.allclose(together, alone) and alone[0] < alone[2]
            )
    except (TypeError, ValueError):
        works = False
    if not works:
        raise PureTreeError(
            "an impurity must add up over axis=0 of a NumPy array, take a class of weight 0, "
            "and be lower for a pure set than for a mixed one"
        )
