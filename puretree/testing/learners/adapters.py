"""Running a learner through its adapter, whether a person wrote that or probing did."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from typing import Any, NamedTuple

import numpy as np
from attrs import frozen

from puretree.data.table import Table
from puretree.testing.learners.arguments import parameters
from puretree.testing.learners.parts import Reader
from puretree.testing.learners.running import EXPENDABLE, Crash, attempt, crash_of
from puretree.testing.learners.shapes import Shape, read_tree
from puretree.testing.trees.forms import Fork, is_label, is_number

NO_TREE = sentinel("NO_TREE")

type Row = tuple[Any, ...]
type Predictor = Callable[[Any, Any], Any]


class Outcome(NamedTuple):
    """What a learner made of a table."""

    tree: Any = NO_TREE
    answers: list[Any] | None = None  # A label or a `Crash` for each row that it was asked about.
    shares: list[Any] | None = None  # What `predict_proba` gave for each training row.
    changed_inputs: Sequence[str] = ()
    crash: Crash | None = None
    warning: str = ""
    calls: Sequence[str] = ()  # As text, with their arguments.
    returned: Any = None


class Watched(NamedTuple):
    """A call as text, and each argument that holds data, with what it held before."""

    text: str
    data: dict[str, tuple[Any, list[str]]]


_WATCHED: ContextVar[list[Watched]] = ContextVar("watched")


def watch[T](function: Callable[..., T]) -> Callable[..., T]:
    """The function, such that a report shows its call, and a change to its rows is noticed.

    >>> watch(len)("abc")
    3
    """

    def watched(*arguments: Any, **named: Any) -> T:
        texts = [*map(_written, arguments), *(f"{n}={_written(v)}" for n, v in named.items())]
        every = {f"argument {n}": value for n, value in enumerate(arguments, 1)} | named
        data = {n: (value, _rows(value)) for n, value in every.items() if _holds_rows(value)}
        name = getattr(function, "__qualname__", "learner")
        _WATCHED.get([]).append(Watched(f"{name}({', '.join(texts)})", data))
        return function(*arguments, **named)

    return watched


def _holds_rows(argument: Any) -> bool:
    """A flat list is not watched, since a learner may use up its list of names."""
    first = argument[0] if isinstance(argument, list | tuple) and argument else None
    return hasattr(argument, "shape") or isinstance(first, list | tuple | dict | np.ndarray)


def _rows(argument: Any) -> list[str]:
    """Their order is left out, since sorting the rows loses nothing."""
    rows = np.asarray(argument).tolist() if hasattr(argument, "shape") else argument
    return sorted(map(repr, rows))


def _written(argument: Any) -> str:
    if not hasattr(argument, "shape"):
        return repr(argument)
    names = f", columns={list(argument.columns)}" if hasattr(argument, "columns") else ""
    kind = type(argument).__name__.replace("ndarray", "array")
    return f"{kind}({np.asarray(argument).tolist()}{names})"


@frozen
class Adapter:
    """`learn(columns, labels)`, with the ways to read and to ask what it returns."""

    learn: Callable[..., Any]
    weighted: bool = False
    shapes: tuple[Shape, ...] | None = None  # None for no tree; empty for one in a known form.
    predict: Predictor | None = None
    predict_proba: Predictor | None = None

    def grow(self, table: Table, seconds: float) -> Outcome:
        """Give the learner its own copy of the table."""
        given: dict[str, Any] = {"columns": table.to_columns(), "labels": list(table.labels)}
        given |= {"weights": table.weights.tolist()} if self.weighted else {}
        before = {name: repr(value) for name, value in given.items()}
        if EXPENDABLE.get():  # A learner that draws lots then fails again on the same table.
            random.seed(0)
            np.random.seed(0)  # noqa: NPY002
        with _WATCHED.set(watched := list[Watched]()):
            returned = attempt(lambda: self.learn(*given.values()), seconds)
        calls = [call.text for call in watched] or [f"learn({', '.join(before.values())})"]
        if isinstance(returned, Crash):
            return Outcome(crash=returned, calls=calls)
        changed = [name for name, value in given.items() if repr(value) != before[name]]
        data = (each for call in watched for each in call.data.items())
        changed += [name for name, (value, rows) in data if _rows(value) != rows]
        return Outcome(changed_inputs=changed, calls=calls, returned=returned)

    def run(self, table: Table, asked: Sequence[Row], seconds: float) -> Outcome:
        """Grow a tree, read it, and ask it about some rows, of which the table's own come first."""
        if (grown := self.grow(table, seconds)).crash:
            return grown
        found = attempt(lambda: self._examined(grown, Reader(table), asked), seconds)
        return grown._replace(crash=found) if isinstance(found, Crash) else found

    def tree(self, returned: Any, reader: Reader) -> Any:
        """The tree in what it returned, in a form that the audit reads."""
        if self.shapes is None:
            return NO_TREE
        return read_tree(returned, self.shapes, reader) if self.shapes else returned

    def answers(self, returned: Any, reader: Reader, asked: Sequence[Row]) -> list[Any]:
        """Its predictor's label for each row, or the `Crash` that came in its place."""
        return list(map(reader.label, ask(self.predict, returned, reader.names, asked)))

    def _examined(self, grown: Outcome, reader: Reader, asked: Sequence[Row]) -> Outcome:
        outcome = grown._replace(tree=self.tree(grown.returned, reader))
        if self.predict is None:
            return outcome
        answers = self.answers(grown.returned, reader, asked)
        is_an_answer = reader.is_class if reader.table.classes else is_number
        is_a_leaf = not isinstance(outcome.tree, Fork) and is_label(outcome.tree)
        if is_a_leaf and not is_an_answer(answers[0]):
            return outcome._replace(warning=f"it cannot predict from a single leaf: {answers[0]}")
        if self.predict_proba and reader.table.classes:
            own = asked[: len(reader.table)]
            shares = ask(self.predict_proba, grown.returned, reader.names, own)
            outcome = outcome._replace(shares=shares)
        return outcome._replace(answers=answers)


def ask(predict: Any, returned: Any, names: Sequence[str], rows: Sequence[Row]) -> list[Any]:
    """What `predict(tree, row)` or `predict(tree, columns)` gives for each row."""

    def tried(question: Mapping[str, Any]) -> Any:
        try:
            found = predict(returned, question)
            return list(found) if isinstance(found, Iterator) else found
        except Exception as error:
            return crash_of(error)

    if parameters(predict)[1].name != "columns":
        return [tried(dict(zip(names, row))) for row in rows]
    found = tried(dict(zip(names, map(list, zip(*rows)))))
    if isinstance(found, Crash):
        # One row that cannot be answered must not cost the others their answers.
        each = [ask(predict, returned, names, [row])[0] for row in rows] if rows[1:] else [found]
        return each if any(isinstance(one, Crash) for one in each) else [found] * len(rows)
    if hasattr(found, "iloc"):
        found = found.to_dict("records") if found.shape[1:] > (1,) else found.to_numpy()
    if (isinstance(found, list | tuple) or np.ndim(found)) and len(found) == len(rows):
        return list(found)
    message = f"it does not give one answer for each of {len(rows)} rows"
    return [Crash("TypeError", message=message)] * len(rows)
