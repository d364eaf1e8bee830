"""The one tolerance, and the rule that the first of the best wins."""

from collections.abc import Sequence

from puretree.data.arrays import Floats, Ints

# Scores that are equal on paper can differ in their last bits, by about 1e-16.
TOLERANCE = 1e-12


def tied_best[T](
    options: Sequence[T], scores: Sequence[float], within: float = TOLERANCE
) -> list[T]:
    """The options that tie for the highest score, in their own order.

    >>> tied_best("abc", [0.3, 0.1, 0.1 + 0.2])
    ['a', 'c']
    """
    if len(options) < 2:
        return list(options)
    floor = max(scores) - within
    return [option for option, score in zip(options, scores) if score >= floor]


def majority[T](options: Sequence[T], weights: Sequence[float]) -> T:
    """The heaviest option, or the first of several.

    >>> majority(["yes", "no"], [8, 9])
    'no'
    """
    return tied_best(options, weights, TOLERANCE * sum(weights))[0]


def first_best(shares: Floats) -> Ints:
    """`majority` for many lines of class shares at once, as positions."""
    positions: Ints = (shares >= shares.max(axis=-1, keepdims=True) - TOLERANCE).argmax(axis=-1)
    return positions
