"""Results go to stdout or a file; notices and progress go to stderr."""

import io
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from puretree.io.files import write_text
from puretree.render.typeset import show
from puretree.support.errors import PureTreeError

PATIENCE = 0.5  # Seconds of work before progress is shown.


def prepare_streams() -> None:
    """Write UTF-8, except to a terminal that has an encoding of its own."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            own = stream.isatty() and stream.encoding != "ascii"
            stream.reconfigure(encoding=None if own else "utf-8", errors="backslashreplace")


def emit(text: str, output: str | None = None) -> None:
    """Write a result."""
    text = text.removesuffix("\n") + "\n"
    if output in (None, "-"):
        print(text, end="", flush=True)
    else:
        write_text(str(output), text)


def tell(*notices: str) -> None:
    """Write notices."""
    for notice in notices:
        print(show(notice), file=sys.stderr, flush=True)


def protect(inputs: Iterable[str | None], output: str | None) -> None:
    """Refuse an output that would overwrite an input, by whatever name."""
    if output in (None, "-") or not os.path.isfile(str(output)):
        return
    for name in filter(None, inputs):
        source = 0 if name == "-" else name
        if os.path.exists(source) and os.path.samestat(os.stat(source), os.stat(str(output))):
            raise PureTreeError(f"{output} is also an input; write to another file")


@contextmanager
def progress(doing: str) -> Iterator[Callable[[str], None]]:
    """Show that long work is going on, if stderr is a terminal. Call the result to say more."""
    if not sys.stderr.isatty():
        yield lambda detail: None
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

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
