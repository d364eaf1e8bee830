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
_MIXER = np.uint64(0x9E37_79B9_7F4A_7C15)  # Knuth's multiplier for hashing.
_POWERS_OF_TEN = np.array([float(10**power) for power in range(23)])  # All that are exact.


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


def numbered(values: Array) -> tuple[Array, Ints]:
    """The distinct values in the order that they appear, and which of them each value is.

    >>> [each.tolist() for each in numbered(np.array([b"pea", b"bean", b"pea"], "S8"))]
    [[b'pea', b'bean'], [0, 1, 0]]
    """
    if values.dtype.kind == "S" and values.itemsize % 8 == 0:
        # Numbers sort much faster than bytes, so try one number for each value, and then check.
        parts = values.view(np.uint64).reshape(len(values), values.itemsize // 8)
        firsts, picks = _firsts(parts @ np.full(parts.shape[1], _MIXER).cumprod())
        if values[firsts][picks].tobytes() == values.tobytes():
            return values[firsts], picks
    firsts, picks = _firsts(values)
    return values[firsts], picks


def _firsts(keys: Array) -> tuple[Ints, Ints]:
    in_order = np.sort(keys)
    distinct = in_order[run_starts(in_order)]
    places, firsts = distinct.searchsorted(keys), np.full(len(distinct), len(keys))
    np.minimum.at(firsts, places, np.arange(len(keys)))
    order = firsts.argsort()
    return firsts[order], order.argsort().astype(np.int32).take(places)


def as_printed(values: Array) -> Floats:
    """Floats of four bytes or two, as the decimals that they print as.

    >>> as_printed(np.float32([0.6, 1e-30])).tolist(), np.float32([0.6]).tolist()
    ([0.6, 1e-30], [0.6000000238418579])
    """
    wide = values.astype(float)
    # Printing is slow. In this range, rounding to the fewest digits that read back is the same.
    is_usual = (abs(wide) > 1e-13) & (abs(wide) < 1e6) & (values.dtype.itemsize == 4)
    exponents = np.floor(np.log10(np.where(is_usual, abs(wide), 1))).astype(int)
    printed = wide.copy()
    for digits in 9, 8, 7, 6:
        scale = _POWERS_OF_TEN.take(digits - 1 - exponents)
        rounded = np.rint(wide * scale) / scale
        np.copyto(printed, rounded, where=rounded.astype(values.dtype) == values)
    others = ~is_usual & np.isfinite(wide) & (wide != 0)
    printed[others] = [float(np.format_float_scientific(value)) for value in values[others]]
    return printed


def slices(total: int, step: int) -> list[slice]:
    """Cut a length into slices of so many items, and at least one."""
    step = max(step, 1)
    return [slice(start, start + step) for start in range(0, total, step)]


def average(values: Floats, weights: Floats | None) -> float:
    """The mean, weighted if there are weights."""
    if weights is None:
        return float(np.add.reduce(values)) / len(values)
    return float(np.add.reduce(values * weights) / np.add.reduce(weights))
