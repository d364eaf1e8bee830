"""The numbers that a learner declares by name, such as `max_depth=5`."""

import inspect
from collections.abc import Iterator
from typing import Any

from puretree.data.table import Table
from puretree.testing.learners.arguments import Data, parameters
from puretree.testing.learners.calls import Call
from puretree.testing.learners.running import Crash, attempt, is_own


def declared_numbers(call: Call, table: Table, seconds: float) -> dict[str, float]:
    """Its parameters' defaults, its attributes, and the constants of its file."""
    found = dict(_named_values(call, table, seconds))
    if isinstance(ops := found.get("ops"), tuple | list):  # As in Machine Learning in Action.
        found |= dict(zip(("least_gain", "min_leaf"), ops))
    return {name: value for name, value in found.items() if type(value) in (int, float)}


def _named_values(call: Call, table: Table, seconds: float) -> Iterator[tuple[str, Any]]:
    learner = call.learner
    members = [learner, *(value for _, value in inspect.getmembers(learner, inspect.isroutine))]
    for function in filter(inspect.isfunction, members):
        if is_own(function.__code__.co_filename):
            yield from function.__globals__.items()
    for member in members:
        yield from ((p.name, p.default) for p in parameters(member) if p.default)
    yield from ((n, float(form)) for n, form in (*call.setup, *call.arguments) if form[0].isdigit())
    if not isinstance(grown := attempt(lambda: call(Data.of(table)), seconds), Crash):
        yield from getattr(type(grown.model), "__dict__", {}).items()
        # What a model measures while it grows, such as its own depth, is no setting.
        held = getattr(grown.model, "__dict__", {})
        yield from ((n, v) for n, v in held.items() if "max" in n or "depth" not in n)
