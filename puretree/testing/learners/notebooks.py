"""The Python in a script, or in the cells of a notebook."""

import ast
import json
import linecache
import re
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple
from warnings import catch_warnings

from puretree.data.errors import PureTreeError

# A line for IPython, with any that continue it: `!pip`, `% magic`, `x = !ls`, `len?`, `cd ..`.
MAGIC = re.compile(r"([ \t]*)(?:(?:\w+ *= *)?[%!]|[\w.]*\?|(?:pip|conda|cd|ls) )(?:.*\\\n)*.*")
TIMED = re.compile(r"(?m)^([ \t]*)%time +")
RUN = re.compile(r"""(?m)^%\s*run +(?:-\w +)*["']?([^"'\n]+?\.(?:py|ipynb))""")
NOT_PYTHON = re.compile(r"\s*%%(?!time|capture|prun)")


class Cell(NamedTuple):
    """Some code and where it is from. `parsed` is the reason why not, if it cannot be read."""

    name: str
    text: str
    parsed: ast.Module | str


def cells(path: Path, running: tuple[Path, ...] = ()) -> Iterator[Cell]:
    """A script as one cell, or each cell of a notebook, after any file that it `%run`s."""
    try:
        if path.suffix != ".ipynb":
            yield _cell(str(path), decode_source(path.read_bytes()))
            return
        every = json.loads(path.read_bytes())["cells"]
        texts = ["".join(cell["source"]) for cell in every if cell["cell_type"] == "code"]
    except (OSError, SyntaxError, ValueError, LookupError, TypeError) as error:
        raise PureTreeError(f"cannot load {path}: {type(error).__name__}: {error}") from None
    for number, text in enumerate(texts, 1):
        if NOT_PYTHON.match(text):
            continue
        name = f"{path}, cell {number}"
        for other in (path.parent / file for file in RUN.findall(text)):
            if other.is_file() and other not in running:
                yield from cells(other, (*running, path))
            else:
                yield Cell(name, "import *", f"{name} runs {other}, which cannot be read")
        try:
            yield _cell(name, TIMED.sub(r"\1", dedent(text)))
        except SyntaxError as error:
            yield Cell(name, text, f"{name}, line {error.lineno}, is not Python: {error.msg}")


def _cell(name: str, text: str) -> Cell:
    """Only a line that Python refuses is taken for a magic, since `% a` may go on an expression."""
    linecache.cache[name] = len(text), None, text.splitlines(keepends=True), name
    while True:
        try:
            with catch_warnings(action="ignore"):
                return Cell(name, text, ast.parse(text, name))
        except SyntaxError as error:
            start = sum(len(line) + 1 for line in text.split("\n")[: (error.lineno or 1) - 1])
            if not (magic := MAGIC.match(text, start)):
                raise
            kept_lines = "\n" * magic[0].count("\n")
            text = f"{text[:start]}{magic[1]}pass{kept_lines}{text[magic.end() :]}"
