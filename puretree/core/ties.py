"""The one tolerance, and the rule that the first of the best wins."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from puretree.core.arrays import Floats, Ints

T = TypeVar("T")

# Scores that are equal on paper can differ in their last bits, by about 1e-16.
TOLERANCE = 1e-12


def tied_best(options: Sequence[T], scores: Sequence[float]) -> list[T]:
    """The options that score within the tolerance of the best, in their own order.

    >>> tied_best("abc", [0.3, 0.1, 0.1 + 0.2])
    ['a', 'c']
    """
    if len(options) < 2:
        return list(options)
    floor = max(scores) - TOLERANCE
    return [option for option, score in zip(options, scores) if score >= floor]


def majority(weights: Sequence[float]) -> int:
    """The position of the heaviest class; the first wins a tie.

    >>> majority([0.3, 0.1 + 0.2])
    0
    """
    floor = max(weights) - TOLERANCE * sum(weights)
    position = 0
    while weights[position] < floor:
        position += 1
    return position


def first_best(scores: Floats) -> Ints:
    """For each row of scores, the position of the first that ties with the row's best."""
    tied = scores >= np.maximum.reduce(scores, axis=-1, keepdims=True) - TOLERANCE
    positions: Ints = tied.argmax(axis=-1)
    return positions


def least_allowed(limit: Floats | float, total: Floats) -> Floats:
    """The least weight that counts as reaching a limit, at nodes of this total weight."""
    return limit - TOLERANCE * total
