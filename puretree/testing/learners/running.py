"""Running someone else's code, and surviving whatever it does."""

import faulthandler
import io
import os
import re
import signal
import sys
import sysconfig
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from contextvars import ContextVar
from pathlib import Path
from warnings import catch_warnings

from attrs import frozen

from puretree.data.errors import PureTreeError

ADAPTER = "<adapter>"  # The file name of one that probing has written.
# Set in a process that exists only to run a learner, and may be ended to stop it.
EXPENDABLE = ContextVar("expendable", default=False)
LIBRARIES = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    str(Path(__file__).parents[2]) + os.sep,
)
# An error does not always say that a name has been removed, so the usual ones are listed.
REMOVED = re.compile(
    r"(?s)was removed in|was a deprecated alias|name 'mat' is not defined|"
    r"'numpy' has no attribute '(mat|math|in1d|row_stack|trapz)'|"
    r"'(DataFrame|Series)' object has no attribute "
    r"'(append|applymap|as_matrix|get_values?|icol|irow|iteritems|ix|set_value|sort)'"
)


class CannotJudgeError(PureTreeError):
    """It is not known whether a learner is right.

    `adapter` is a start on one for it. `was_called` is false if it never gave an answer.
    """

    def __init__(self, why: str, adapter: str = "", was_called: bool = True) -> None:
        shown = f"\n\nAn adapter to start from (--write-adapter FILE saves it):\n\n{adapter}"
        super().__init__(f"could not judge the learner: {why}{shown if adapter else ''}")
        self.why, self.adapter, self.was_called = why, adapter, was_called


class NotLoaded(BaseException):
    """A learner used what could not be loaded. Its own `except Exception` must let this through."""


class OutOfTime(BaseException):
    """Not an `Exception`, so that a learner's own `except Exception` lets it through."""


@frozen
class Crash:
    """An error, and the deepest line of the learner's own code that led to it."""

    error: str
    place: str = ""
    message: str = ""
    line: str = ""

    @property
    def is_endless(self) -> bool:
        """Whether the code was still going when it was stopped."""
        return self.error in ("OutOfTime", "RecursionError")

    @property
    def is_the_setups(self) -> bool:
        """Whether the code needs a library, or a version of one, that is not installed."""
        is_missing = self.error in ("ImportError", "ModuleNotFoundError", "NotLoaded")
        return is_missing or bool(REMOVED.search(self.message))

    def as_error(self) -> CannotJudgeError:
        """The error to raise if it is the setup's."""
        return CannotJudgeError(
            "it needs something that could not be loaded, a library, or an older version of a "
            f"library. Install that, or change the line.\n  {self}"
        )

    def __str__(self) -> str:
        if self.error == "OutOfTime":
            return f"it ran past the time limit{self.place}"
        first_line = self.message.partition("\n")[0]
        return f"{self.error}{self.place}: {first_line[:300]}"


def attempt[T](work: Callable[[], T], seconds: float) -> T | Crash:
    """The result of some work, with what it prints thrown away.

    >>> print(attempt(lambda: int("x"), 1).error)
    ValueError
    """
    try:
        with _silence(), _last_resort(2 * seconds + 1), _time_limit(seconds):
            return work()
    except (Exception, SystemExit, NotLoaded, OutOfTime) as error:
        return crash_of(error)


def crash_of(error: BaseException) -> Crash:
    """Describe an error that was caught."""
    name, message = type(error).__name__, str(error)[:1000]
    frames = traceback.StackSummary.extract(
        traceback.walk_tb(error.__traceback__), lookup_lines=False
    )
    own = [frame for frame in frames if is_own(frame.filename)]
    if not own:
        return Crash(name, "", message)
    last = own[-1]
    if isinstance(error, RecursionError):  # The stack ends anywhere, so show the call that repeats.
        lines = [(frame.filename, frame.lineno) for frame in own]
        last = own[lines.index(max(dict.fromkeys(lines), key=lines.count))]
        message = "it calls itself without end"
    place = f" at {os.path.basename(last.filename)}, line {last.lineno}"
    return Crash(name, place, message, last.line or "")


def is_own(filename: str) -> bool:
    """Whether a file is the learner's, and not a library's. Compiled ones have relative names."""
    is_library = (
        filename.startswith((*LIBRARIES, "<frozen", "<attrs", ADAPTER)) or "-packages" in filename
    )
    return not is_library and not filename.endswith((".pyx", ".pxi", ".pxd"))


@contextmanager
def _silence() -> Iterator[None]:
    stdin, sys.stdin, sink = sys.stdin, io.StringIO(), io.TextIOWrapper(_Sink(), "utf-8", "replace")
    try:
        with redirect_stdout(sink), redirect_stderr(sink), catch_warnings(action="ignore"):
            yield
    finally:
        sys.stdin = stdin


class _Sink(io.BytesIO):
    """Keeps nothing, so that a loop that prints without end fills no memory."""

    def write(self, data: object, /) -> int:
        return len(data)  # type: ignore[arg-type]


@contextmanager
def _last_resort(seconds: float) -> Iterator[None]:
    """End the process if the work cannot be interrupted: on Windows, or inside compiled code."""
    if EXPENDABLE.get():
        faulthandler.dump_traceback_later(seconds, file=2, exit=True)
    try:
        yield
    finally:
        if EXPENDABLE.get():
            faulthandler.cancel_dump_traceback_later()


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Only a Unix main thread can be interrupted."""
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
