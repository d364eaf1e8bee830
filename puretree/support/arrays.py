"""Names for the kinds of array that are passed round, and a few general moves on them."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Bools: TypeAlias = NDArray[np.bool_]
Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.signedinteger[Any]]


def read_only(array: Array) -> Array:
    """Lock an array of our own against writing, and return it."""
    array.setflags(False)  # type: ignore[call-arg]  # By name, `write` costs three times as much.
    return array


def run_starts(values: Array) -> Bools:
    """Mark each entry that differs from the one before it.

    >>> run_starts(np.array([3, 3, 5, 7, 7])).tolist()
    [True, False, True, True, False]
    """
    starts = np.empty(len(values), dtype=bool)
    starts[:1] = True
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def slices(total: int, step: int) -> list[slice]:
    """Cut a length into slices of so many items, and at least one."""
    step = max(step, 1)
    return [slice(start, start + step) for start in range(0, total, step)]
