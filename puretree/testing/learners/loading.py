"""Taking the definitions out of a script or a notebook, without running the rest of it."""

import __future__

import ast
import builtins
import dis
import json
import linecache
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from importlib.util import decode_source
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from puretree.data.errors import PureTreeError
from puretree.testing.learners.running import Crash, attempt

DEFINITIONS = ast.FunctionDef, ast.ClassDef
IMPORTS = ast.Import, ast.ImportFrom
MAGIC = re.compile(r"(?m)^([ \t]*)(?:\w+ *= *)?[%!]%?[A-Za-z].*|^()[\w.]*\?\??[\w.]*$")
SECONDS_FOR_A_STATEMENT = 20


class Statement(NamedTuple):
    """A top-level statement, with the global names that it sets and those that it uses."""

    node: ast.stmt
    code: CodeType
    sets: frozenset[str]
    uses: frozenset[str]


class Absent:
    """Stands for whatever could not be imported or worked out, until it is really used."""

    def __init__(self, why: str) -> None:
        self._why = why

    def __getattr__(self, name: str) -> Absent:
        if name.startswith("__") or name in ("fit", "predict"):
            raise AttributeError(name)
        return self

    def _refuse(self, *arguments: object, **options: object) -> Any:
        raise ImportError(self._why)

    __call__ = __getitem__ = __iter__ = __len__ = __bool__ = _refuse


def load(path: Path, loaded: dict[Path, ModuleType] | None = None) -> ModuleType:
    """A file's functions and classes, and only those imports and constants that they use."""
    loaded = {} if loaded is None else loaded
    if path in loaded:
        return loaded[path]
    statements = [s for name, tree in _parsed(path) for s in _statements(tree.body, name)]
    module = loaded[path] = ModuleType(f"_homework_{len(sys.modules)}")
    sys.modules[module.__name__] = module  # Dataclasses and pickling look a module up by name.
    names = vars(module)
    names["__file__"] = str(path)
    names["__builtins__"] = {**vars(builtins), "__import__": partial(_import, path.parent, loaded)}
    # A file that another imports may be there for its constants alone.
    for statement in _needed(statements, constants=len(loaded) > 1):
        done = attempt(partial(exec, statement.code, names), SECONDS_FOR_A_STATEMENT)
        if isinstance(done, Crash):
            names |= {name: Absent(str(done)) for name in statement.sets - names.keys()}
    return module


def _parsed(path: Path) -> Iterator[tuple[str, ast.Module]]:
    """The file, or each code cell. A notebook goes on past a cell that does not parse."""
    try:
        if path.suffix != ".ipynb":
            yield _parse(str(path), decode_source(path.read_bytes()))
            return
        cells = json.loads(path.read_bytes())["cells"]
        texts = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (OSError, SyntaxError, ValueError, LookupError, TypeError) as error:
        raise PureTreeError(f"cannot load {path}: {type(error).__name__}: {error}") from None
    for number, text in enumerate(texts, 1):
        with suppress(SyntaxError, ValueError):
            yield _parse(f"{path}, cell {number}", text)


def _parse(name: str, text: str) -> tuple[str, ast.Module]:
    linecache.cache[name] = len(text), None, text.splitlines(keepends=True), name
    if isinstance(tree := attempt(lambda: ast.parse(text, name), SECONDS_FOR_A_STATEMENT), Crash):
        tree = ast.parse(MAGIC.sub(r"\1pass", text), name)
    return name, tree


def _statements(body: list[ast.stmt], name: str) -> Iterator[Statement]:
    for node in body:
        if isinstance(node, ast.If) and "__name__" in ast.unparse(node.test):
            yield from _statements(node.body, name)
        elif isinstance(node, ast.Import) and len(node.names) > 1:  # One of them may be missing.
            each = [ast.copy_location(ast.Import([alias]), node) for alias in node.names]
            yield from _statements([*each], name)
        elif isinstance(node, (*DEFINITIONS, *IMPORTS, ast.Assign, ast.AnnAssign, ast.Try, ast.If)):
            lazy_annotations = __future__.annotations.compiler_flag
            code = attempt(
                partial(compile, ast.Module([node], []), name, "exec", lazy_annotations), 5
            )
            if not isinstance(code, Crash):
                sets = {i.argval for i in dis.get_instructions(code) if i.opname == "STORE_NAME"}
                yield Statement(node, code, frozenset(sets), frozenset(_globals_used(code)))


def _globals_used(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from _globals_used(instruction.argval)


def _needed(statements: list[Statement], constants: bool) -> list[Statement]:
    """The definitions, and whatever they use, in the file's order."""
    defined = {name for s in statements if isinstance(s.node, DEFINITIONS) for name in s.sets}
    wanted = set(defined)

    def is_needed(statement: Statement) -> bool:
        match statement.node:
            case ast.FunctionDef() | ast.ClassDef() | ast.ImportFrom(names=[ast.alias("*")]):
                return True
            case ast.Assign([ast.Attribute(ast.Name(owner))]):  # A method added to a class.
                return owner in defined
            case ast.Assign(_, ast.Lambda()):
                return True
            case ast.Assign() if statement.sets & defined:  # As in `tree = tree(data)`.
                return False
            case ast.Assign() if not statement.uses and (constants or statement.sets & wanted):
                return True
        return bool(statement.sets & wanted)

    while more := {name for s in statements if is_needed(s) for name in s.uses} - wanted:
        wanted |= more
    return list(filter(is_needed, statements))


def _import(folder: Path, loaded: dict[Path, ModuleType], name: str, *more: Any) -> Any:
    """A file beside the learner's is loaded in the same careful way."""
    sibling = folder / f"{name}.py"
    if sibling.is_file() and (sibling not in loaded or name not in sys.modules):
        return load(sibling, loaded)
    sys.path.append(str(folder))
    try:
        return __import__(name, *more)
    finally:
        sys.path.remove(str(folder))
