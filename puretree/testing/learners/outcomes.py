"""The two kinds of learner: the documented one, and one whose ways were found by probing."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from attrs import frozen

from puretree.data.table import Table
from puretree.data.values import plain
from puretree.testing.learners.arguments import Data, columns, dicts, lists
from puretree.testing.learners.asking import Asking
from puretree.testing.learners.calls import Call, Grown
from puretree.testing.learners.parts import Reader
from puretree.testing.learners.programs import Program
from puretree.testing.learners.running import Crash, attempt, crash_of
from puretree.testing.learners.shapes import Shape, read_tree
from puretree.testing.trees.forms import Fork, is_number
from puretree.testing.trees.scikit import is_scikit_tree
from puretree.textbook.tree import Tree

NO_TREE = sentinel("NO_TREE")
INPUTS = "columns", "labels", "weights"

Row = tuple[Any, ...]


class Outcome(NamedTuple):
    """What a learner made of a table."""

    tree: Any = NO_TREE
    answers: list[Any] | None = None  # A label or a `Crash` for each row that it was asked about.
    changed_inputs: Sequence[str] = ()
    crash: Crash | None = None
    warning: str = ""


@frozen
class Documented:
    """`learn(columns, labels)`, a `Program`, or an estimator that keeps scikit-learn's ways."""

    learn: Any
    weighted: bool

    def run(self, table: Table, asked: Sequence[Row], seconds: float) -> Outcome:
        """Give the learner its own copy of the table, and ask it about some rows."""
        data = Data.of(table)
        given: list[Any] = [columns(data), data.labels, *([data.weights] * self.weighted)]
        if isinstance(self.learn, Program):
            return _survived(lambda: Outcome(self.learn.run(dict(zip(INPUTS, given)), seconds)))
        if hasattr(self.learn, "fit"):
            given[0] = lists(data)
        return _survived(lambda: self._outcome(given, data._replace(rows=asked)), seconds)

    def _outcome(self, given: list[Any], asked: Data) -> Outcome:
        before = list(map(repr, given))
        if hasattr(self.learn, "fit"):
            model = self.learn() if isinstance(self.learn, type) else deepcopy(self.learn)
            model.fit(*given[:2], **({"sample_weight": given[2]} if self.weighted else {}))
        else:
            model = self.learn(*given)
        changed = [name for name, now, was in zip(INPUTS, given, before) if repr(now) != was]
        if not (hasattr(model, "predict") or callable(model)):
            return Outcome(model, None, changed)
        shows_tree = is_scikit_tree(model) or isinstance(getattr(model, "tree_", None), Tree)
        return Outcome(model if shows_tree else NO_TREE, self._answers(model, asked), changed)

    def _answers(self, model: Any, asked: Data) -> list[Any]:
        """One row that cannot be answered must not cost the others their answers."""
        takes_rows = hasattr(self.learn, "fit") or hasattr(model, "n_features_in_")
        try:
            if not hasattr(model, "predict"):
                return [plain(model(row)) for row in dicts(asked)]
            return list(map(plain, model.predict(lists(asked) if takes_rows else columns(asked))))
        except Exception as error:
            if len(asked.rows) == 1:
                return [crash_of(error)]
        return [a for row in asked.rows for a in self._answers(model, asked._replace(rows=[row]))]


@frozen
class Probed:
    """A learner with the call, the layout of its nodes and the way to predict that were found."""

    call: Call
    shapes: tuple[Shape, ...] = ()
    asking: Asking | None = None

    def run(self, table: Table, asked: Sequence[Row], seconds: float) -> Outcome:
        """Give the learner its own copy of the table, and ask it about some rows."""
        return _survived(lambda: self._outcome(table, asked), seconds)

    def _outcome(self, table: Table, asked: Sequence[Row]) -> Outcome:
        grown = self.call(Data.of(table))
        tree, answers = self.tree(grown, table), self.answers(grown, table, asked)
        is_a_leaf = not isinstance(tree, Fork) if self.shapes else table.is_pure or not table.varies
        is_an_answer = Reader(table).is_class if table.classes else is_number
        if is_a_leaf and answers and not is_an_answer(answers[0]):
            warning = f"{self.asking} cannot predict from a tree of one leaf: {answers[0]}"
            return Outcome(tree, None, grown.changed, warning=warning)
        return Outcome(tree, answers, grown.changed)

    def tree(self, grown: Grown, table: Table) -> Any:
        """The tree that came of a call, as forks and labels."""
        return read_tree(grown.kept, self.shapes, Reader(table)) if self.shapes else NO_TREE

    def own_tree(self, grown: Grown, table: Table) -> Any:
        """The tree that came of a call, as the learner holds it."""
        return Reader(table).at(grown.kept, self.shapes[0].root) if self.shapes else grown.result

    def answers(self, grown: Grown, table: Table, asked: Sequence[Row]) -> list[Any] | None:
        """Its predictions. Where it wants rows with a class, they all get the first."""
        if self.asking is None:
            return None
        names, labels = Reader(table).names, [Reader(table).classes[0]] * len(asked)
        data = Data(names, asked, labels, target=self.call.target)
        return self.asking.answers(grown, self.own_tree(grown, table), data, Reader(table))


def _survived(work: Callable[[], Outcome], seconds: float = 1e6) -> Outcome:
    found = attempt(work, seconds)
    return Outcome(crash=found) if isinstance(found, Crash) else found
