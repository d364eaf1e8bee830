"""Recursion that no depth can overflow.

A recursive function is written as a generator. Where it would say
`results = [f(x) for x in parts]` it says `results = yield [f(x) for x in parts]`,
and `run` keeps the stack of calls in a list.
"""

from collections.abc import Generator
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")

Recursive: TypeAlias = Generator[list[Any], list[T], T]


def run(call: Recursive[T]) -> T:
    """Carry out a recursive call.

    >>> def count_down(n):
    ...     if n == 0:
    ...         return 0
    ...     [rest] = yield [count_down(n - 1)]
    ...     return rest + 1
    >>> run(count_down(10_000))
    10000
    """
    callers: list[tuple[Recursive[T], list[Recursive[T]], list[T]]] = []
    waiting = [call]  # The calls that the latest caller has yet to make, last first,
    results: list[T] = []  # and what its earlier calls returned.
    while waiting or callers:
        answer: Any = None
        if waiting:
            current = waiting.pop()
        else:
            answer = results
            current, waiting, results = callers.pop()
        try:
            calls = current.send(answer)
        except StopIteration as returned:
            results.append(returned.value)
        else:
            callers.append((current, waiting, results))
            waiting, results = calls[::-1], []
    return results[0]
