"""How mixed a set of rows is, from the weight of each class, such as (8, 9)."""

from collections.abc import Callable, Sequence
from math import fsum, log2

type Weights = Sequence[float]
type Impurity = Callable[[Weights], float]


def entropy(weights: Weights) -> float:
    """Ent(D) = -sum of p log2 p, in bits (equation 4.1).

    >>> round(entropy((8, 9)), 3)
    0.998
    """
    return 0.0 - fsum([p * log2(p) for p in shares(weights) if p > 0])  # A bare minus gives -0.0.


def gini(weights: Weights) -> float:
    """Gini(D): the chance that two rows drawn at random differ in class (equation 4.5).

    >>> gini((1, 1))
    0.5
    """
    return fsum([p * (1 - p) for p in shares(weights)])


def shares(weights: Weights) -> list[float]:
    """Each class's share p of the weight."""
    total = fsum(weights) or 1  # With no rows, every share is 0.
    return [weight / total for weight in weights]


def impurity_removed(whole: Weights, parts: Sequence[Weights], impurity: Impurity) -> float:
    """Ent(D) - sum of |Dv| / |D| * Ent(Dv), for any impurity in place of Ent (equation 4.2).

    >>> round(impurity_removed((8, 9), [(7, 2), (1, 4), (0, 3)], entropy), 3)
    0.381
    """
    total = sum(whole)
    return impurity(whole) - sum([sum(part) / total * impurity(part) for part in parts])
