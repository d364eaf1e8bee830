"""A learner in any language: a table as JSON on its stdin, a nested tree on its stdout."""

import json
import os
import shutil
import signal
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from attrs import field, frozen

from puretree.data.errors import PureTreeError, brief
from puretree.data.values import as_tuple
from puretree.testing.reports import strict_json


class ProgramError(Exception):
    """A program failed, or printed something that is not JSON."""


@frozen
class Program:
    """A command and its arguments, to hand to `check_learner`. It runs once for each table."""

    command: tuple[str, ...] = field(converter=as_tuple)

    def __attrs_post_init__(self) -> None:
        if not self.command or not shutil.which(self.command[0]):
            raise PureTreeError(
                f"cannot find a program to run in {list(self.command)}; check its path"
            )

    def run(self, table: Mapping[str, Any], seconds: float) -> Any:
        """The tree that the program prints for a table."""
        pipe, text = subprocess.PIPE, strict_json(table)
        with subprocess.Popen(
            self.command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
        ) as process:
            try:
                out, errors = process.communicate(text.encode(), timeout=seconds)
            finally:
                _stop(process)
        if process.returncode:
            said = errors.decode(errors="replace").strip()[-200:]
            raise ProgramError(f"it exited with code {process.returncode}: {said}")
        try:
            return json.loads(out)
        except ValueError:
            raise ProgramError(
                f"it printed {brief(out.decode(errors='replace'))}, which is not JSON"
            ) from None


def _stop(process: subprocess.Popen[bytes]) -> None:
    """End the program, and whatever it has started."""
    with suppress(OSError):
        if hasattr(os, "killpg"):
            os.killpg(process.pid, signal.SIGKILL)
        process.kill()
