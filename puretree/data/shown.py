"""A value that shows itself, to `print` and in a notebook."""

from importlib import import_module


class Shown:
    """Python and notebooks ask the value itself, so the code that shows it is found by name."""

    __slots__ = ()

    def __str__(self) -> str:
        return str(import_module("puretree.render.showing").as_text(self))

    def _repr_html_(self) -> str:
        return str(import_module("puretree.render.showing").as_html(self))
