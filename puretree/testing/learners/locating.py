"""From a place such as "homework.py:createTree" to the learners that it may mean."""

import importlib
import inspect
import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from puretree.data.errors import PureTreeError, some, unknown
from puretree.testing.learners.arguments import parameters
from puretree.testing.learners.calls import DOES_OTHER_WORK, GROWS, entry_points, names_of
from puretree.testing.learners.loading import DECLARATION, Absent, load
from puretree.testing.learners.running import CannotJudgeError, Crash, attempt
from puretree.testing.learners.sources import Source
from puretree.textbook.recipe import Recipe

FILE = re.compile(r"(?P<file>.+\.(?:py|ipynb))(?::(?P<name>[\w.]+))?", re.S)
MODULE = re.compile(r"(?P<file>[\w.]+):(?P<name>[\w.]+)")


def sources(given: Any, recipe: Recipe | None) -> list[Source]:
    """What "file:name" or "module:name" names; for a file alone, whatever may be its learner."""
    if not isinstance(given, str | Path):
        if not (callable(given) or entry_points(given)):
            raise PureTreeError("the learner must be a function, a class, a Program or 'file:name'")
        return [Source.of(given)]
    if not (match := FILE.fullmatch(place := os.fspath(given)) or MODULE.fullmatch(place)):
        raise PureTreeError(f"cannot load {place}: name a learner as in homework.py:createTree")
    path = match["file"] if match.re is FILE else f"{match['file']}.py"
    if match.re is FILE or os.path.isfile(path):
        module, loading = load(path), f"homework = load({path!r}, beside=__file__)"
    else:  # A package has to be imported whole.
        sys.path.insert(0, os.getcwd())
        module = attempt(lambda: importlib.import_module(match["file"]), 60)
        loading = f"import {match['file']} as homework"
        if isinstance(module, Crash):
            raise PureTreeError(f"cannot load {place}: {module}")
    found = []
    for name in [match["name"]] if match["name"] else _likely_names(module, recipe, place):
        learner = module
        for part in name.split("."):
            if not hasattr(learner, part):
                error = unknown("function or class", part, [n for n in dir(learner) if n[0] != "_"])
                raise PureTreeError(f"cannot load {place}: {error}")
            learner = getattr(learner, part)
        if isinstance(learner, Absent):
            raise CannotJudgeError(f"{name} could not be loaded: {learner.why_absent}")
        found.append(Source(learner, name, vars(module), loading))
    return found


def _likely_names(module: Any, recipe: Recipe | None, place: str) -> list[str]:
    def is_likely(name: str, value: Any) -> bool:
        if inspect.isclass(value):
            return any(method for method, _, _ in entry_points(value))
        is_named_so = re.search(f"{GROWS}|tree", name) and not re.search(DOES_OTHER_WORK, name)
        return bool(is_named_so and inspect.isfunction(value) and parameters(value))

    names = vars(module)
    own = [n for n, v in names.items() if getattr(v, "__module__", "") == module.__name__]
    found = [name for name in own if is_likely(name, names[name])]
    if "learn" in found and says_it_is_an_adapter(names["learn"], names):
        return ["learn"]
    unread = [n for n, v in names.items() if isinstance(v, Absent) and re.search(GROWS, n)]
    if not (found or unread):
        raise PureTreeError(f"name the learner, as in {place}:NAME; it defines {some(own) or None}")
    wanted = f"(?i){names_of(recipe)}" if recipe else "$^"
    found.sort(key=lambda name: (not re.search(wanted, name), not inspect.isclass(names[name])))
    return found or unread


def says_it_is_an_adapter(learn: Any, names: Mapping[str, Any]) -> bool:
    """By the names of its parameters, or by the settings in its file."""
    given = [parameter.name for parameter in parameters(learn)]
    return given[:2] == ["columns", "labels"] or (
        DECLARATION in names and names.get("learn") is learn
    )
