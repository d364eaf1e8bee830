"""A learner in any language: a table as JSON on its stdin, a nested tree on its stdout."""

import json
import os
import re
import shutil
import signal
import subprocess
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from tempfile import TemporaryFile
from typing import IO, Any

from attrs import define, field, frozen

from puretree.data.errors import PureTreeError, brief
from puretree.data.table import Table
from puretree.data.values import as_tuple
from puretree.testing.learners.adapters import NO_TREE, Outcome, Row
from puretree.testing.learners.running import Crash
from puretree.testing.reports import strict_json

MOST_LINES = 20  # Of what a program that failed has written to stderr.


@frozen
class Program:
    """A command and its arguments, to hand to `check_learner`.

    It runs once for each table or, with `lines`, stays running and answers line by line.
    """

    command: tuple[str, ...] = field(converter=as_tuple)
    lines: bool = False

    def __attrs_post_init__(self) -> None:
        if not self.command or not shutil.which(self.command[0]):
            raise PureTreeError(
                f"cannot find a program to run in {list(self.command)}; check its path"
            )


@define
class Runner:
    """A program, and its process while it has one."""

    program: Program
    weighted: bool
    errors: IO[bytes]
    process: Any = None

    def run(self, table: Table, asked: Sequence[Row], seconds: float) -> Outcome:
        """What the program answers for a table. After a failure, the next table starts it anew."""
        columns = table.to_columns()
        request: dict[str, Any] = {"columns": columns, "labels": table.labels}
        request |= {"weights": table.weights.tolist()} if self.weighted else {}
        line = strict_json(request | {"ask": [dict(zip(columns, row)) for row in asked]})
        with ThreadPoolExecutor(1) as pool:
            self._start()
            outcome = Outcome(crash=Crash("OutOfTime"))
            try:
                with suppress(TimeoutError):
                    outcome = pool.submit(self._exchange, line, len(asked)).result(seconds)
            finally:
                if outcome.crash or not self.program.lines:
                    self.kill()
        return outcome._replace(calls=[line])

    def _start(self) -> None:
        self.errors.seek(0)
        self.errors.truncate()
        if self.process is None or self.process.poll() is not None:
            self.close()
            pipe, command = subprocess.PIPE, self.program.command
            self.process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=self.errors, start_new_session=True
            )

    def _exchange(self, line: str, n_asked: int) -> Outcome:
        process, lines = self.process, self.program.lines
        with suppress(OSError):  # It may have ended without reading.
            process.stdin.write(f"{line}\n".encode())
            process.stdin.flush() if lines else process.stdin.close()
        printed = process.stdout.readline() if lines else process.stdout.read()
        if not (lines and printed) and (process.wait() or not printed):
            return Outcome(crash=self._crash(f"it exited with code {process.returncode}"))
        try:
            return _outcome(json.loads(printed), n_asked)
        except ValueError, RecursionError:
            text = brief(printed.decode(errors="replace"))
            return Outcome(crash=Crash("bad output", message=f"{text} is not JSON"))

    def _crash(self, what: str) -> Crash:
        """Its own error comes first, since runtimes put that before, among or after a stack."""
        self.errors.seek(0)
        said = self.errors.read().decode(errors="replace").splitlines()
        lines = [line for line in said if line.strip() and "node:internal" not in line]
        named = [line for line in lines if re.match(r"\S*(Error|Exception)\b|.*panic", line)]
        message = (named or lines or ["it gave no answer"])[-1]
        return Crash(what, "", message, "\n".join(lines[-MOST_LINES:]) * (len(lines) > 1))

    def kill(self) -> None:
        """End the program, and whatever it has started."""
        with suppress(OSError):
            if hasattr(os, "killpg"):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.kill()
        self.process.wait()

    def close(self) -> None:
        """End the program, and let go of its pipes."""
        if self.process:
            if self.process.poll() is None:
                self.kill()
            with suppress(OSError), self.process:
                self.process = None


@contextmanager
def running(program: Program, weighted: bool) -> Iterator[Runner]:
    """A runner whose process ends with the block."""
    with TemporaryFile("a+b", buffering=0) as errors:
        runner = Runner(program, weighted, errors)
        try:
            yield runner
        finally:
            runner.close()


def _outcome(answer: Any, n_asked: int) -> Outcome:
    if not (isinstance(answer, dict) and answer and answer.keys() <= {"tree", "predictions"}):
        return Outcome(answer, returned=answer)
    labels = answer.get("predictions")
    if "predictions" in answer and not (isinstance(labels, list) and len(labels) == n_asked):
        message = f"{brief(labels)} is not a prediction for each of the {n_asked} rows in 'ask'"
        return Outcome(crash=Crash("bad output", message=message))
    return Outcome(answer.get("tree", NO_TREE), labels, returned=answer)
