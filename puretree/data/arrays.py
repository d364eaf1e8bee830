"""Names for the kinds of array that are passed round, and a few general moves on them."""

from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[Any]
type Bools = NDArray[np.bool_]
type Floats = NDArray[np.float64]
type Ints = NDArray[np.signedinteger[Any]]

_NOWHERE = np.empty(0, dtype=np.intp)


def read_only(array: Array) -> Array:
    """Lock an array of our own against writing, and return it."""
    array.setflags(write=False)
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


def positions_of_each(codes: Array, n_codes: int) -> list[Ints]:
    """Where the codes are -1, where they are 0, and so on. Booleans count as 0 and 1.

    >>> [each.tolist() for each in positions_of_each(np.array([1, -1, 1, 0]), n_codes=3)]
    [[1], [3], [0, 2], []]
    """
    if codes.dtype.kind == "b":
        return [_NOWHERE, (~codes).nonzero()[0], codes.nonzero()[0]]
    order = codes.astype(np.min_scalar_type(-n_codes)).argsort(kind="stable")
    ends = accumulate(np.bincount(codes + 1, minlength=n_codes + 1).tolist(), initial=0)
    return [order[start:end] if start < end else _NOWHERE for start, end in pairwise(ends)]


def slices(total: int, step: int) -> list[slice]:
    """Cut a length into slices of so many items, and at least one."""
    step = max(step, 1)
    return [slice(start, start + step) for start in range(0, total, step)]


def average(values: Floats, weights: Floats | None) -> float:
    """The mean, weighted if there are weights."""
    if weights is None:
        return float(np.add.reduce(values)) / len(values)
    return float(np.add.reduce(values * weights) / np.add.reduce(weights))
