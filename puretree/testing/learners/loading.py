"""Taking the definitions out of a script or a notebook, without running the rest of it."""

import ast
import builtins
import dis
import os
import re
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from puretree.testing.learners.notebooks import Cell, cells
from puretree.testing.learners.running import Crash, NotLoaded, attempt

DECLARATION = "PURETREE"  # The name of the dict in which a file says what its learner is like.
DEFINITIONS = ast.FunctionDef, ast.ClassDef
SCRIPT = ast.For, ast.While, ast.With  # These may do anything, such as write over a file.
CHANGES = re.compile(r"update|append|extend|add|insert|pop|remove|clear|sort|reverse|set|register")
DEFINES = re.compile(r"(?m)^ ?(?:def +|class +|(?=\w+ *=))(\w+)|import (\*|\w+)")
SECONDS_FOR_A_STATEMENT = 60


class Statement(NamedTuple):
    """A top-level statement, with the global names that it sets or changes and those it uses."""

    node: ast.stmt
    sets: frozenset[str]
    uses: frozenset[str] = frozenset()
    code: CodeType | None = None
    why_not: str = ""  # Why it is not run, if it has no code.


class Absent:
    """Stands for whatever could not be loaded. Any real use of it leaves the learner unjudged."""

    def __init__(self, why: str) -> None:
        self.why_absent = why

    def __getattr__(self, name: str) -> Absent:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def _refuse(self, *arguments: object, **options: object) -> Any:
        raise NotLoaded(self.why_absent)

    __call__ = __getitem__ = __setitem__ = __iter__ = __len__ = __bool__ = __hash__ = _refuse
    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __index__ = __float__ = __neg__ = _refuse
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = _refuse
    __rtruediv__ = __pow__ = __rpow__ = _refuse


def load(path: str | os.PathLike[str], beside: str = "") -> Any:
    """A script's or a notebook's definitions, as a module. The rest of the file is not run.

    The path starts from the folder of the file `beside`, such as an adapter's own `__file__`.
    """
    return _load(Path(beside).parent / path, {})


def _load(path: Path, loaded: dict[Path, ModuleType]) -> ModuleType:
    if path in loaded:
        return loaded[path]
    statements = _needed([s for cell in cells(path) for s in _cell_statements(cell)])
    module = loaded[path] = ModuleType(f"_homework_{len(sys.modules)}")
    sys.modules[module.__name__] = module  # Dataclasses and pickling look a module up by name.
    names = vars(module)
    names["__file__"] = str(path)
    names["__builtins__"] = {**vars(builtins), "__import__": partial(_import, path.parent, loaded)}
    for _, sets, _, code, why_not in statements:
        if code and isinstance(done := _run(code, names), Crash):
            why_not = str(done)
        if why_not:
            lost = (n for n in sets if not isinstance(names.get(n), ModuleType))
            names |= dict.fromkeys(lost, Absent(why_not))
    if "*" in names:  # Whatever is still undefined may have been in what could not be imported.
        undefined = {n for s in statements for n in s.uses} - names.keys() - vars(builtins).keys()
        names |= dict.fromkeys(undefined, names.pop("*"))
    return module


def _run(code: CodeType, names: dict[str, Any]) -> Crash | None:
    return attempt(partial(exec, code, names), SECONDS_FOR_A_STATEMENT)


def _cell_statements(cell: Cell) -> Iterator[Statement]:
    if isinstance(cell.parsed, ast.Module):
        yield from _statements(cell.parsed.body, cell.name)
    else:
        sets = frozenset(map("".join, DEFINES.findall(cell.text)))
        yield Statement(ast.Pass(), sets, why_not=cell.parsed)


def _statements(body: list[ast.stmt], name: str) -> Iterator[Statement]:
    for node in body:
        if isinstance(node, ast.If) and "__name__" in ast.unparse(node.test):
            yield from _statements(node.body, name)
        elif isinstance(node, ast.Import) and len(node.names) > 1:  # One of them may be missing.
            each = [ast.copy_location(ast.Import([alias]), node) for alias in node.names]
            yield from _statements([*each], name)
        else:
            yield _statement(node, name)


def _statement(node: ast.stmt, name: str) -> Statement:
    place = f"{os.path.basename(name)}, line {node.lineno}"
    module = ast.Module([node], [])
    code = attempt(partial(compile, module, name, "exec"), SECONDS_FOR_A_STATEMENT)
    if isinstance(code, Crash):
        return Statement(node, frozenset({getattr(node, "name", "*")}), why_not=f"{place}: {code}")
    sets = _names(code, "STORE_NAME", "STORE_GLOBAL", deep=False)
    if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        sets.add("*")
    if not isinstance(node, DEFINITIONS):
        sets |= _changed(node)
    if isinstance(node, SCRIPT):
        return Statement(node, frozenset(sets), why_not=_skipped(place))
    uses = _names(code, "LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS")
    return Statement(node, frozenset(sets), frozenset(uses), code)


def _skipped(place: str) -> str:
    return f"it depends on {place}, which is script code and is not run"


def _names(code: CodeType, *operations: str, deep: bool = True) -> set[str]:
    """The names to which some code does one of these things."""
    inner = [part for part in code.co_consts if deep and isinstance(part, CodeType)]
    own = {step.argval for step in dis.get_instructions(code) if step.opname in operations}
    return own.union(*(_names(part, *operations) for part in inner))


def _changed(node: ast.AST) -> set[str]:
    """The names whose values are changed in place, as by `X[key] = 1` or `X.update(...)`."""
    changed = set()
    for part in ast.walk(node):
        match part:
            case ast.Subscript(owner, _, ast.Store() | ast.Del()):
                changed.add(owner)
            case ast.Attribute(owner, _, ast.Store() | ast.Del()):
                changed.add(owner)
            case ast.Expr(ast.Call(ast.Attribute(owner, method))) if CHANGES.match(method):
                changed.add(owner)
    return {re.split(r"\W", ast.unparse(owner))[0] for owner in changed}


def _needed(statements: list[Statement]) -> list[Statement]:
    """The definitions, the plain constants, and whatever they use, in the file's order."""
    definitions = [s for s in statements if isinstance(s.node, DEFINITIONS)]
    defined = {name for s in definitions for name in s.sets}
    wanted = {*defined, DECLARATION, "*"}

    def is_needed(statement: Statement) -> bool:
        match statement.node:
            case ast.Assign(_, ast.Lambda()) | ast.Pass():
                return True
            case ast.Assign([ast.Name(name)]) if name in defined:  # As in `tree = tree(data)`.
                return False
            case ast.Assign() if not statement.uses:
                return True
            case ast.Expr() if ast.unparse(statement.node).startswith("sys.path."):
                return True
        return bool(statement.sets & wanted)

    while more := {name for s in statements if is_needed(s) for name in s.uses} - wanted:
        wanted |= more
    return [*filter(is_needed, statements), *_set_by_script(statements, definitions)]


def _set_by_script(every: list[Statement], definitions: list[Statement]) -> Iterator[Statement]:
    """The globals that are set by a function, such as `configure()`, which only script calls."""
    for statement in every:
        match statement.node:
            case ast.Expr(ast.Call(ast.Name(name))) if all(name not in d.uses for d in definitions):
                for node, sets, uses, code, _ in definitions:
                    if code and name in sets:
                        lost = _names(code, "STORE_GLOBAL") | (_changed(node) & uses)
                        place = f"{name}() at line {statement.node.lineno}"
                        yield Statement(node, frozenset(lost), why_not=_skipped(place))


def _import(folder: Path, loaded: dict[Path, ModuleType], name: str, *more: Any) -> Any:
    """A file beside the learner's is loaded in the same careful way."""
    sibling = folder / f"{name}.py"
    if sibling.is_file() and (sibling not in loaded or name not in sys.modules):
        return _load(sibling, loaded)
    sys.path.append(str(folder))
    try:
        return __import__(name, *more)
    finally:
        sys.path.remove(str(folder))
