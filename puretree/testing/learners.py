"""Running someone else's learner once, and surviving whatever it does."""

import io
import os
import signal
import threading
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from copy import deepcopy
from subprocess import TimeoutExpired
from typing import Any, NamedTuple
from warnings import catch_warnings

from puretree.data.values import plain
from puretree.table import Table
from puretree.testing.programs import Program, ProgramError
from puretree.testing.scikit import is_scikit_tree
from puretree.tree import Tree

NO_TREE: Any = object()
INPUTS = "columns", "labels", "weights"


class OutOfTime(BaseException):
    """Not an `Exception`, so that a learner's own `except Exception` lets it through."""


class Outcome(NamedTuple):
    """What a learner made of a table."""

    tree: Any = NO_TREE
    predictions: list[Any] | None = None  # For the training rows, if the learner can predict.
    changed_inputs: Sequence[str] = ()
    crash: str | None = None
    timed_out: bool = False


def run_learner(learn: Any, table: Table, weighted: bool, seconds: float) -> Outcome:
    """Give a learner its own copy of the table, and keep what it prints out of the report."""
    given: list[Any] = [table.to_columns(), table.labels]
    given += [table.weights.tolist()] if weighted else []
    is_estimator = hasattr(learn, "fit")
    if is_estimator:
        given[0] = [list(row) for row in zip(*given[0].values())]
    untouched = deepcopy(given)
    try:
        if isinstance(learn, Program):
            return Outcome(learn.run(dict(zip(INPUTS, given)), seconds))
        with redirect_stdout(io.StringIO()), catch_warnings(action="ignore"), _time_limit(seconds):
            model = _fit(learn, *given) if is_estimator else learn(*given)
            changed = [name for name, a, b in zip(INPUTS, given, untouched) if repr(a) != repr(b)]
            return Outcome(
                _tree_of(model), _predictions(model, untouched[0], is_estimator), changed
            )
    except (OutOfTime, TimeoutExpired):
        return Outcome(crash="it ran past the time limit", timed_out=True)
    except (Exception, SystemExit) as error:
        where = "" if isinstance(error, ProgramError) else _place_of(error)
        return Outcome(crash=f"{type(error).__name__}{where}: {str(error)[:300]}")


def _place_of(error: BaseException) -> str:
    """The last line that ran in the learner's own file, and not in a library that it calls."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = next((frame.filename for frame in frames if frame.filename != __file__), __file__)
    last = [frame for frame in frames if frame.filename == theirs][-1]
    return f" at {os.path.basename(theirs)}, line {last.lineno}"


def _fit(estimator: Any, rows: Any, labels: Any, weights: Any = None) -> Any:
    model = estimator() if isinstance(estimator, type) else deepcopy(estimator)
    model.fit(rows, labels, **({} if weights is None else {"sample_weight": weights}))
    return model


def _tree_of(model: Any) -> Any:
    if is_scikit_tree(model):
        return model
    if isinstance(getattr(model, "tree_", None), Tree):
        return model.tree_
    return NO_TREE if hasattr(model, "predict") or callable(model) else model


def _predictions(model: Any, inputs: Any, is_estimator: bool) -> list[Any] | None:
    if hasattr(model, "predict"):
        if not is_estimator and hasattr(model, "n_features_in_"):  # It keeps scikit-learn's ways.
            inputs = [list(row) for row in zip(*inputs.values())]
        return list(map(plain, model.predict(inputs)))
    if callable(model):
        return [plain(model(dict(zip(inputs, row)))) for row in zip(*inputs.values())]
    return None


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Only a Unix main thread can be interrupted. Elsewhere there is no limit."""
    if not hasattr(signal, "setitimer") or threading.current_thread() != threading.main_thread():
        yield
        return

    def interrupt(*_: object) -> None:
        raise OutOfTime

    handler = signal.signal(signal.SIGALRM, interrupt)
    timer = signal.setitimer(signal.ITIMER_REAL, seconds, 0.5)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
        signal.setitimer(signal.ITIMER_REAL, *timer)
