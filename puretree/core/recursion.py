"""Recursion that no depth can overflow.

A recursive function is written as a generator. Where it would say
`results = [f(x) for x in parts]` it says `results = yield [f(x) for x in parts]`,
and `run` keeps the stack of calls in a list.

Anything else that a call yields is a request. The call waits while others go on, and then all
the requests are served together.
"""

from collections.abc import Callable, Generator
from typing import Any, TypeAlias, TypeVar

from attrs import define

T = TypeVar("T")

Recursive: TypeAlias = Generator[Any, Any, T]

MOST_REQUESTS = 512  # To serve together. Each keeps its call in memory while it waits.


@define
class Frame:
    """A call under way."""

    call: Recursive[Any]
    caller: "Frame | None"
    place: int  # Among the caller's calls.
    reply: Any = None  # What to send it next: what it requested, or the results of its own calls.
    n_missing: int = 0  # How many of those results are still to come.


def run(call: Recursive[T], serve: Callable[[list[Any]], list[Any]] | None = None) -> T:
    """Carry out a recursive call. `serve` takes a list of requests, and replies to each.

    >>> def count_down(n):
    ...     if n == 0:
    ...         return 0
    ...     [rest] = yield [count_down(n - 1)]
    ...     return rest + 1
    >>> run(count_down(10_000))
    10000
    >>> def shout(word):
    ...     return (yield word)
    >>> def shout_both():
    ...     return (yield [shout("a"), shout("b")])
    >>> run(shout_both(), serve=lambda words: [f"{w.upper()} of {len(words)}" for w in words])
    ['A of 2', 'B of 2']
    """
    ready = [Frame(call, None, 0)]
    waiting: list[Frame] = []
    requests: list[Any] = []
    while True:
        if serve and (not ready or len(waiting) >= MOST_REQUESTS):
            for frame, reply in zip(waiting, serve(requests)):
                frame.reply = reply
            ready, waiting, requests = ready + waiting, [], []
        frame = ready.pop()
        try:
            yielded = frame.call.send(frame.reply)
        except StopIteration as returned:
            result: T = returned.value
            if (caller := frame.caller) is None:
                return result
            caller.reply[frame.place] = result
            caller.n_missing -= 1
            if not caller.n_missing:
                ready.append(caller)
            continue
        if isinstance(yielded, list):
            frame.reply, frame.n_missing = [None] * len(yielded), len(yielded)
            for place in reversed(range(len(yielded))):
                ready.append(Frame(yielded[place], frame, place))
            if not yielded:
                ready.append(frame)
        else:
            waiting.append(frame)
            requests.append(yielded)
