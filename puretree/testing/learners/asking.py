"""The ways in which a learner might be asked for a prediction."""

import inspect
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import permutations
from typing import Any

import numpy as np
from attrs import frozen

from puretree.testing.learners import arguments
from puretree.testing.learners.arguments import Data, is_available, parameters
from puretree.testing.learners.calls import Grown
from puretree.testing.learners.parts import Reader
from puretree.testing.learners.running import Crash, crash_of, is_own

PREDICTS = (
    r"(?i)^(?!test_).*(pred|classif|infer|decide|query|forecast|traverse|search|guess|分类|预测)"
)

MANY: Mapping[str, Callable[[Data], Any]] = frozendict(
    {
        "X array": arguments.array,
        "X lists": arguments.lists,
        "X frame": arguments.frame,
        "X dicts": arguments.dicts,
        "X columns": arguments.columns,
        "frame": lambda data: arguments.frame(data.whole),
        "rows": lambda data: arguments.lists(data.whole),
    }
)
ONE: Mapping[str, Callable[[Data], Any]] = frozendict(
    {
        "row list": lambda data: arguments.lists(data)[0],
        "row dict": lambda data: arguments.dicts(data)[0],
        "row array": lambda data: arguments.array(data)[0],
        "row series": lambda data: arguments.series(data.rows[0], index=data.names),
        "row frame": arguments.frame,
    }
)


@frozen
class Asking:
    """A function, or the name of a method of the model or the tree, and its arguments' forms."""

    function: Any
    owner: str | None
    forms: tuple[str, ...]

    def answers(self, grown: Grown, tree: Any, data: Data, reader: Reader) -> list[Any]:
        """A label for each row, or the `Crash` that came in its place."""
        if any(form in MANY for form in self.forms):
            found = self._try(grown, tree, data)
            if not isinstance(found, Crash):
                return _labels(found, len(data.rows), reader)
        answers = []
        for row, label in zip(data.rows, data.labels):
            found = self._try(grown, tree, data._replace(rows=[row], labels=[label]))
            answers.append(reader.label(found))
        return answers

    def _try(self, grown: Grown, tree: Any, data: Data) -> Any:
        known = {"tree": tree, "model": grown.model, "result": grown.result}
        known |= {"names": list(data.names), "target": data.target}
        try:
            given = [known[f] if f in known else (MANY.get(f) or ONE[f])(data) for f in self.forms]
            function = getattr(known[self.owner], self.function) if self.owner else self.function
            found = function(*given)
            return list(found) if isinstance(found, Iterator) else found
        except Exception as error:
            return crash_of(error)

    def __str__(self) -> str:
        name = f"{self.owner}.{self.function}" if self.owner else self.function.__name__
        return f"{name}({', '.join(self.forms)})"


def _labels(found: Any, n_rows: int, reader: Reader) -> list[Any]:
    found = found.to_numpy() if hasattr(found, "iloc") else found
    is_list = isinstance(found, list | tuple) or np.ndim(found)
    if is_list and len(found) == n_rows:
        return list(map(reader.label, found))
    return [
        Crash("TypeError", message=f"it does not give one label for each of {n_rows} rows")
    ] * n_rows


def predictors(learner: Any, grown: Grown, tree: Any, stated: str | None) -> list[tuple[Any, Any]]:
    """Whatever is named as if it predicts, with its owner: methods first, then functions."""

    def is_likely(name: str) -> bool:
        return name == stated if stated else bool(re.search(PREDICTS, name)) and "proba" not in name

    found: list[tuple[Any, Any]] = []
    for owner, value in ("model", grown.model), ("result", grown.result), ("tree", tree):
        names = [
            n for n in dir(value) if is_likely(n) and inspect.isroutine(getattr(value, n, None))
        ]
        names.sort(key=lambda name: (name.startswith("_"), name != "predict", len(name)))
        found += [(name, owner) for name in names + ["__call__"] * (callable(value) and not names)]
    module = sys.modules.get(getattr(learner, "__module__", ""))
    for name, value in getattr(learner, "__globals__", getattr(module, "__dict__", {})).items():
        is_function = inspect.isfunction(value) and is_own(value.__code__.co_filename)
        if is_function and is_likely(name) and value is not learner and not (found and found[0][1]):
            found.append((value, None))
    return found


def possible_askings(
    function: Any, owner: str | None, grown: Grown, tree: Any
) -> Iterator[list[Asking]]:
    """The calls that suit a predictor's parameters, in groups that differ only in the rows."""
    owners = {"model": grown.model, "result": grown.result, "tree": tree}
    every = parameters(getattr(owners[owner], function) if owner else function)
    needed = [parameter for parameter in every if parameter.default is parameter.empty]
    held = ["tree", "names", "target", *["result"] * (grown.result is not tree)]
    held += ["model"] * (grown.model is not None and not owner)
    for count in dict.fromkeys((max(len(needed), 1), min(len(needed) + 1, len(every)))):
        for others in permutations(held, count - 1) if 0 < count <= 4 else ():
            if owner or {"tree", "result", "model"} & {*others}:
                yield [Asking(function, owner, forms) for forms in _with_rows(others)]


def _with_rows(others: Sequence[str]) -> Iterator[tuple[str, ...]]:
    for form in filter(is_available, (*ONE, *MANY)):
        for place in range(len(others) + 1):
            yield (*others[:place], form, *others[place:])
