"""Recursion that no depth can overflow.

A recursive function is written as a generator. Where it would say
`results = [f(x) for x in parts]` it says `results = yield [f(x) for x in parts]`,
and `run` keeps the stack of calls in a list.

Anything else that a call yields is a question. The call waits while others go on, and then all
the questions are answered together.
"""

from collections.abc import Callable, Generator
from typing import Any, TypeAlias, TypeVar

from attrs import define

T = TypeVar("T")

Recursive: TypeAlias = Generator[Any, Any, T]

MOST_QUESTIONS = 512  # To answer together. Each keeps its call in memory while it waits.


@define
class Frame:
    """A call under way."""

    call: Recursive[Any]
    caller: "Frame | None"
    place: int  # Among the caller's calls.
    reply: Any = None  # What to send it next: an answer, or the results of its own calls.
    n_missing: int = 0  # How many of those results are still to come.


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
    ready = [Frame(call, None, 0)]
    asking: list[Frame] = []
    while True:
        if not ready or len(asking) >= MOST_QUESTIONS:
            for frame, reply in zip(asking, answer([frame.reply for frame in asking])):
                frame.reply = reply
            ready, asking = ready + asking, []
        frame = ready.pop()
        try:
            request = frame.call.send(frame.reply)
        except StopIteration as returned:
            result: T = returned.value
            if frame.caller is None:
                return result
            frame.caller.reply[frame.place] = result
            frame = frame.caller
            frame.n_missing -= 1
        else:
            if not isinstance(request, list):
                frame.reply = request
                asking.append(frame)
                continue
            frame.reply, frame.n_missing = [None] * len(request), len(request)
            for place in reversed(range(len(request))):
                ready.append(Frame(request[place], frame, place))
        if not frame.n_missing:
            ready.append(frame)
