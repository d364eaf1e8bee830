"""Recursion that no depth can overflow.

A recursive function is written as a generator. Where it would say
`results = [f(x) for x in parts]` it says `results = yield [f(x) for x in parts]`,
and `run` keeps the stack of calls in a list.
"""

from collections.abc import Generator, Iterator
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
    stack: list[tuple[Recursive[T], Iterator[Recursive[T]], Any]] = [(call, iter(()), None)]
    while True:
        caller, waiting, results = stack.pop()
        if callee := next(waiting, None):
            stack += (caller, waiting, results), (callee, iter(()), None)
            continue
        try:
            stack.append((caller, iter(caller.send(results)), []))
        except StopIteration as returned:
            result: T = returned.value
            if not stack:
                return result
            stack[-1][2].append(result)
