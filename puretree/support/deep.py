"""Plain recursion at any depth.

A tree can be as deep as its table is long, and Python's stack holds only some hundreds of calls.
Each thread has a stack of its own, so a deep recursion goes on in a new thread while the old one
waits. Only one of them runs at a time.
"""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextvars import copy_context
from functools import partial, wraps

LEVELS_PER_STACK = 64


class _Stack(threading.local):
    levels = 0
    abandoned: threading.Event | None = None  # Set once the first thread has stopped waiting.


_stack = _Stack()


def any_depth[**P, T](function: Callable[P, T]) -> Callable[P, T]:
    """Let a function call itself to any depth.

    >>> @any_depth
    ... def count_down(n):
    ...     return 1 + count_down(n - 1) if n else 0
    >>> count_down(10_000)
    10000
    """

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        levels, abandoned = _stack.levels, _stack.abandoned
        if abandoned and abandoned.is_set():
            raise CancelledError
        if levels == LEVELS_PER_STACK:
            return _on_a_new_stack(partial(call, *args, **kwargs))
        try:
            _stack.levels = levels + 1
            return function(*args, **kwargs)
        finally:
            _stack.levels = levels

    return call


def _on_a_new_stack[T](work: Callable[[], T]) -> T:
    abandoned, context = _stack.abandoned or threading.Event(), copy_context()

    def go_on() -> T:
        _stack.abandoned = abandoned
        return context.run(work)

    with ThreadPoolExecutor(1) as thread:
        try:
            future = thread.submit(go_on)
            # An endless wait would not hear Ctrl-C on Windows, or once Polars has been imported.
            while not wait([future], timeout=0.1).done:
                pass
            return future.result()
        except BaseException:  # Ctrl-C reaches only the main thread, which must tell the others.
            abandoned.set()
            raise
