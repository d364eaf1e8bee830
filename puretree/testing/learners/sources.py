"""Where a learner is from, and the adapter that reaches it there."""

import inspect
import linecache
import re
import sys
from collections.abc import Mapping
from functools import cached_property
from types import SimpleNamespace
from typing import Any

from attrs import frozen

from puretree.testing.learners.loading import DECLARATION
from puretree.testing.learners.running import ADAPTER, is_own
from puretree.textbook.recipe import Recipe

# What the code of an adapter may use, by the module that it comes from.
IMPORTS = frozendict(
    {
        "copy": ["deepcopy"],
        "puretree.testing": ["array", "load", "watch"],
        "puretree.testing.frames": ["frame", "series"],
    }
)


@frozen(eq=False)
class Source:
    """A learner, its name among the `names` of its file, and Python that loads that file."""

    learner: Any
    name: str
    names: Mapping[str, Any]
    loading: str

    @classmethod
    def of(cls, learner: Any) -> Source:
        """For a function, a class or an object that was handed over in Python."""
        module = getattr(learner, "__module__", "")
        names = getattr(learner, "__globals__", getattr(sys.modules.get(module), "__dict__", {}))
        if names.get(name := getattr(learner, "__name__", "")) is learner:
            return cls(learner, name, names, f"import {module} as homework")
        loading = "homework = ...  # A module in which yours is called `learner`."
        return cls(learner, "learner", {**names, "learner": learner}, loading)

    @cached_property
    def text(self) -> str:
        """The code of the files or cells in which it is defined."""
        owner = self.learner if inspect.isclass(self.learner) else type(self.learner)
        members = self.learner, *(member for _, member in inspect.getmembers_static(owner))
        files = {member.__code__.co_filename for member in members if inspect.isfunction(member)}
        return "".join(line for f in sorted(files) if is_own(f) for line in linecache.getlines(f))

    def define(self, code: str) -> Any:
        """The one function that a part of an adapter defines."""
        names = {"homework": self._homework}
        exec(compile("\n".join([*_imports(code), code]), ADAPTER, "exec"), names)
        return names[code.removeprefix("def ").partition("(")[0]]

    def adapter(self, functions: list[str], said: Mapping[str, Any]) -> str:
        """The text of a whole adapter."""
        # A recipe with parts of its own has no name to write.
        plain = [(n, v) for n, v in said.items() if v != [] and not isinstance(v, Recipe)]
        entries = "".join(f"    {name!r}: {value!r},\n" for name, value in plain)
        declared = f"\n{DECLARATION} = {{\n{entries}}}" if plain else ""
        imports = "\n".join(_imports("\n".join([self.loading, *functions])))
        return "\n\n\n".join([f"{imports}\n\n{self.loading}{declared}".strip(), *functions])

    @cached_property
    def _homework(self) -> SimpleNamespace:
        return SimpleNamespace(**self.names)


def _imports(code: str) -> list[str]:
    lines = ["import numpy as np"] if re.search(r"\bnp\.", code) else []
    for module, names in IMPORTS.items():
        if used := [name for name in names if re.search(rf"(?<![\w.]){name}\(", code)]:
            lines.append(f"from {module} import {', '.join(used)}")
    return lines
