"""Names for the kinds of array that the core passes round, and a few general moves on them."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Bools: TypeAlias = NDArray[np.bool_]
Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.signedinteger[Any]]


IN_CACHE = 2**15  # So many cells fit in the processor's cache.


def read_only(array: Array) -> Array:
    """Lock an array of our own against writing, and return it."""
    array.setflags(False)  # type: ignore[call-arg]  # By name, `write` costs twice as much.
    return array


def narrowest(span: int) -> Any:
    """The type for whole numbers below `span`. The narrower one sorts about twice as fast."""
    return np.int32 if span <= 2**31 else np.int64


def run_starts(values: Array) -> Bools:
    """Mark each entry that differs from the one before it.

    >>> run_starts(np.array([3, 3, 5, 7, 7])).tolist()
    [True, False, True, True, False]
    """
    starts = np.empty(len(values), dtype=bool)
    starts[:1] = True
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def run_edges(values: Array, also: Ints | int = -1) -> Ints:
    """Where each run of equal entries starts, and where the last ends. `also` adds more edges.

    >>> run_edges(np.array([3, 3, 5, 7, 7])).tolist()
    [0, 2, 3, 5]
    """
    is_edge = np.concatenate((run_starts(values), [True]))
    is_edge[also] = True
    return is_edge.nonzero()[0]


def edges_of(sizes: Ints) -> Ints:
    """Where stretches of these sizes start, if they lie end to end, and where the last ends.

    >>> edges_of(np.array([2, 1, 2])).tolist()
    [0, 2, 3, 5]
    """
    edges = np.empty(len(sizes) + 1, dtype=np.int64)
    edges[0] = 0
    np.add.accumulate(sizes, out=edges[1:], dtype=np.int64)
    return edges


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """So many positions from each start, end to end.

    >>> ranges(np.array([7, 2]), np.array([2, 3])).tolist()
    [7, 8, 2, 3, 4]
    """
    edges = edges_of(sizes)
    positions: Ints = np.arange(edges[-1]) + (starts - edges[:-1]).repeat(sizes)
    return positions


def either_side(amounts: Ints, starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Within each stretch of the last axis, the sum up to each entry and the sum after it.

    The running total may overflow on its way, but its differences still come out right.

    >>> up_to, after = either_side(np.array([1, 2, 4, 5, 5]), np.array([0, 3]), np.array([3, 2]))
    >>> up_to.tolist(), after.tolist()
    ([1, 3, 7, 5, 10], [6, 4, 0, 5, 0])
    """
    running = np.add.accumulate(amounts, axis=-1)
    after = running.take(starts + counts - 1, axis=-1).repeat(counts, axis=-1)
    after -= running
    running -= (running.take(starts, axis=-1) - amounts.take(starts, axis=-1)).repeat(counts, -1)
    return running, after


def slices(total: int, step: int) -> list[slice]:
    """Cut a length into slices of so many items, and at least one."""
    step = max(step, 1)
    return [slice(start, start + step) for start in range(0, total, step)]


def portions(sizes: Iterable[int], most: int) -> Iterator[slice]:
    """Cut a sequence into slices whose sizes add up to at most so much, or that hold one item.

    >>> [[5, 1, 2, 2][portion] for portion in portions([5, 1, 2, 2], most=3)]
    [[5], [1, 2], [2]]
    """
    totals, start = [0, *accumulate(sizes)], 0
    while start < len(totals) - 1:
        end = max(bisect_right(totals, totals[start] + most) - 1, start + 1)
        yield slice(start, end)
        start = end
