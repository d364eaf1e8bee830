"""Checking a learner in a process of its own, which can be ended whatever the learner does."""

import multiprocessing
import os
import time
from collections.abc import Callable, Mapping
from multiprocessing.connection import Connection
from typing import Any

from puretree.data.errors import PureTreeError
from puretree.render.typeset import show
from puretree.testing.checking import check_learner
from puretree.testing.checks.laws import LAWS
from puretree.testing.checks.reports import Check, Unjudged
from puretree.testing.learners.running import EXPENDABLE

COLUMNS = "learner", "verdict", "tables", *LAWS, "habits", "remark", "algorithm"
ENDED = (
    "its process ended. It exited, crashed Python, or ran past --time-limit in code that could "
    "not be interrupted"
)


def check_apart(
    learn: Any, options: Mapping[str, Any], seconds: float, progress: Callable[[int], None]
) -> Check | Unjudged:
    """`check_learner` with these options. A run that is cut short has no verdict."""
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_check, args=(learn, options, sender))
    os.environ.setdefault("PYTHONHASHSEED", "0")  # Many learners break ties by the order of a set.
    process.start()
    sender.close()
    deadline = time.monotonic() + seconds
    try:
        while (left := deadline - time.monotonic()) > 0 and receiver.poll(left):
            if isinstance(message := receiver.recv(), Check | Unjudged):
                return message
            progress(message)
        why = f"it ran past the time limit of {seconds:g} s for one learner; raise --file-limit"
    except EOFError:
        why = ENDED
    finally:
        process.kill()
        process.join()
        receiver.close()
    return Unjudged(f"could not judge the learner: {why}")


def _check(learn: Any, options: Mapping[str, Any], sender: Connection) -> None:
    for stream in 1, 2:  # Even what it writes past `print` must stay out of the report.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    EXPENDABLE.set(True)
    try:
        sender.send(check_learner(learn, **options, progress=sender.send))
    except (PureTreeError, OSError) as error:
        sender.send(Unjudged(str(error), getattr(error, "adapter", "")))
    except Exception as error:
        sender.send(Unjudged(f"could not judge the learner: the harness met {error!r}"))


def mark(place: str, report: Check | Unjudged) -> dict[str, Any]:
    """A learner's row among a class's marks."""
    row: dict[str, Any] = dict.fromkeys(COLUMNS, "") | {"learner": show(place)}
    if isinstance(report, Unjudged):
        start = " ".join(map(str.strip, report.reason.partition("\n\n")[0].split("\n")[:2]))
        return row | {"verdict": "could not judge", "remark": show(start)}
    row |= dict.fromkeys(report.untested, "not tested") | dict.fromkeys(report.laws, "pass")
    row |= dict.fromkeys([*report.xfailed, *(failure.law for failure in report.failures)], "fail")
    why = [report.reason.partition("\n")[0], *report.hints]
    return row | {
        "verdict": "pass" if report.ok else "fail",
        "tables": report.examples,
        "habits": " ".join(report.habits),
        "remark": report.verdict.partition("); ")[2] if report.ok else show(" ".join(why)),
        "algorithm": report.recipe,
    }
