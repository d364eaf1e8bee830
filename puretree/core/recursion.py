"""Recursion that no depth can overflow.

A recursive function is written as a generator. Where it would say
`results = [f(x) for x in parts]` it says `results = yield [f(x) for x in parts]`,
and `run` keeps the stack of calls in a list.

Anything else that a call yields is a question. The call waits while others go on, and then all
the questions are answered together.
"""

from collections.abc import Callable, Generator
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")

Recursive: TypeAlias = Generator[Any, Any, T]
# A call, what to send it next, the caller that waits for it, and its place among that one's calls.
Task: TypeAlias = tuple[Recursive[Any], Any, "Caller | None", int]

MOST_QUESTIONS = 512  # To answer together. Each keeps its call in memory while it waits.


class Caller:
    """A call that waits for the results of its own calls."""

    __slots__ = ("n_missing", "results", "task")

    def __init__(self, call: Recursive[Any], n_calls: int, caller: "Caller | None", place: int):
        self.n_missing = n_calls
        self.results: list[Any] = [None] * n_calls
        self.task: Task = call, self.results, caller, place


def run(call: Recursive[T], answer: Callable[[list[Any]], list[Any]] = list) -> T:
    """Carry out a recursive call. `answer` takes a list of questions, and answers each.

    >>> def count_down(n):
    ...     if n == 0:
    ...         return 0
    ...     [rest] = yield [count_down(n - 1)]
    ...     return rest + 1
    >>> run(count_down(10_000))
    10000
    """
    ready: list[Task] = [(call, None, None, 0)]
    asking: list[Task] = []  # Each holds its question, where its answer will go.
    while True:
        if not ready or len(asking) >= MOST_QUESTIONS:
            ready += _answered(asking, answer)
            asking = []
        call, reply, caller, place = ready.pop()
        try:
            request = call.send(reply)
        except StopIteration as returned:
            result: T = returned.value
            if caller is None:
                return result
            caller.results[place] = result
            caller.n_missing -= 1
        else:
            if not isinstance(request, list):
                asking.append((call, request, caller, place))
                continue
            caller = Caller(call, len(request), caller, place)
            for place in reversed(range(len(request))):
                ready.append((request[place], None, caller, place))
        if not caller.n_missing:
            ready.append(caller.task)


def _answered(asking: list[Task], answer: Callable[[list[Any]], list[Any]]) -> list[Task]:
    replies = answer([question for _, question, _, _ in asking])
    return [
        (call, reply, caller, place) for (call, _, caller, place), reply in zip(asking, replies)
    ]
