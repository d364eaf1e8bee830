"""Room for plain recursion: a tree can be as deep as its table is long."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

MOST_CALLS = 10_000_000

_lock = Lock()
_limits: list[int] = []  # One entry for each call under way. The first is the limit to go back to.


@contextmanager
def any_depth() -> Iterator[None]:
    """Lift Python's recursion limit until the last of the threads that need it is done.

    Plain calls and list comprehensions use only memory, so no stack can overflow.

    >>> def count_down(n):
    ...     return 1 + count_down(n - 1) if n else 0
    >>> with any_depth():
    ...     count_down(10_000)
    10000
    """
    with _lock:
        _limits.append(sys.getrecursionlimit())
        sys.setrecursionlimit(max(MOST_CALLS, _limits[0]))
    try:
        yield
    finally:
        with _lock:
            sys.setrecursionlimit(_limits.pop())
