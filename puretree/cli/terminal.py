"""Results go to stdout or a file; notices and progress go to stderr."""

import io
import os
import shutil
import sys
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

lazy from rich.console import Console
lazy from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from puretree.data.errors import PureTreeError
from puretree.io.files import check_writable, write_text
from puretree.render.typeset import show

PATIENCE = 0.5  # Seconds of work before progress is shown.
MOST_LINES = 200  # A tree of more lines is cut on a terminal.


def prepare_streams() -> None:
    """Write UTF-8, except to a terminal that has an encoding of its own."""
    warnings.filterwarnings("ignore", module="openpyxl")  # It warns of styles, which hold no data.
    if isinstance(raw := getattr(sys.stdout, "buffer", None), io.FileIO):
        # With PYTHONUNBUFFERED, a write that only partly succeeds would pass unnoticed.
        buffered = io.BufferedWriter(io.FileIO(raw.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(buffered, sys.stdout.encoding, line_buffering=True)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            own = stream.isatty() and stream.encoding != "ascii"
            stream.reconfigure(encoding=None if own else "utf-8", errors="backslashreplace")


def emit(text: str, output: str | None = None) -> None:
    """Write a result."""
    text = text.removesuffix("\n") + "\n"
    if output in (None, "-"):
        if sys.stdout.isatty():  # Exports hold users' text exactly, and it could steer a terminal.
            text = "\n".join(map(show, text.split("\n")))
        try:
            print(text, end="", flush=True)
        except OSError:
            # Python would try to write the rest once more as it exits, and fail less clearly.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise
    else:
        write_text(str(output), text)


def room_for(n_lines: int) -> int | None:
    """The lines on the screen, if a result this long is going to one and would flood it."""
    is_flood = n_lines > MOST_LINES and sys.stdout.isatty()
    return shutil.get_terminal_size().lines if is_flood else None


def tell(*notices: str) -> None:
    """Write notices."""
    for notice in notices:
        print(show(notice), file=sys.stderr, flush=True)


def protect(inputs: Iterable[str | None], output: str | None) -> None:
    """Before any work, refuse an output that cannot be written or is an input, by any name."""
    if output is None or output == "-":
        return
    check_writable(output)
    for name in filter(None, inputs) if os.path.isfile(output) else ():
        source = 0 if name == "-" else name
        if os.path.exists(source) and os.path.samestat(os.stat(source), os.stat(output)):
            raise PureTreeError(f"{output} is also an input; write to another file")


@contextmanager
def progress(doing: str) -> Iterator[Callable[[str], None]]:
    """Show that long work is going on, if stderr is a terminal. Call the result to say more."""
    if not sys.stderr.isatty():
        yield lambda detail: None
        return
    columns = (
        SpinnerColumn("line"),
        TextColumn("{task.description}", markup=False),
        TimeElapsedColumn(),
    )
    display = Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    )
    task = display.add_task(show(doing), total=None)
    timer = threading.Timer(PATIENCE, display.start)
    timer.start()
    try:
        yield lambda detail: display.update(task, description=show(f"{doing}: {detail}"))
    finally:
        timer.cancel()
        timer.join()
        if display.live.is_started:
            display.stop()
