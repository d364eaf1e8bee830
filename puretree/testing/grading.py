"""Checking many learners, each in its own process, so that none can spoil another's row."""

import multiprocessing
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from multiprocessing.connection import Connection
from typing import Any

from puretree.data.errors import PureTreeError
from puretree.testing.checking import check_learner
from puretree.testing.checks.laws import LAWS
from puretree.testing.checks.reports import Check

COLUMNS = "learner", "verdict", "tables", *LAWS, "habits", "remark"


def grades(
    places: Iterable[str], settings: Mapping[str, Any], seconds: float
) -> Iterator[dict[str, Any]]:
    """A row for each "file:name". `settings` go to `check_learner`, and each gets these seconds."""
    context = multiprocessing.get_context("spawn")
    for place in places:
        receiver, sender = context.Pipe(duplex=False)
        process = context.Process(target=_grade, args=(place, settings, sender), daemon=True)
        process.start()
        sender.close()
        try:
            row = (
                receiver.recv()
                if receiver.poll(seconds)
                else _unjudged("it ran past the time limit")
            )
        except EOFError:
            row = _unjudged("it ended its own process")
        finally:
            process.kill()
            process.join()
            receiver.close()
        yield {name: {"learner": place, **row}.get(name, "") for name in COLUMNS}


def columns_of(rows: Sequence[Mapping[str, Any]]) -> list[tuple[str, list[Any]]]:
    """The rows as named columns."""
    return [(name, [row[name] for row in rows]) for name in COLUMNS]


def _grade(place: str, settings: Mapping[str, Any], sender: Connection) -> None:
    for stream in 1, 2:  # Even what it writes past `print` must stay out of the table.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    try:
        sender.send(_row(check_learner(place, **settings)))
    except PureTreeError as error:
        sender.send(_unjudged(" ".join(str(error).split("\n")[:2])))


def _row(report: Check) -> dict[str, Any]:
    laws = dict.fromkeys(report.untested, "not tested") | dict.fromkeys(report.laws, "pass")
    laws |= {failure.law: "fail" for failure in report.failures}
    remark = report.reason.partition("\n")[0] or (report.why_untested if report.untested else "")
    verdict, habits = "pass" if report.ok else "fail", " ".join(report.habits)
    return {
        "verdict": verdict,
        "tables": report.examples,
        **laws,
        "habits": habits,
        "remark": remark,
    }


def _unjudged(why: str) -> dict[str, Any]:
    return {"verdict": "could not judge", "remark": why}
