"""The hook through which a notebook draws a tree, though the core cannot draw."""

from functools import singledispatch


@singledispatch
def picture(shown: object) -> str | None:
    """SVG for a notebook. `puretree.render` registers how a tree looks."""
    return None


class Displayed:
    """Shows itself in a notebook."""

    __slots__ = ()

    def _repr_svg_(self) -> str | None:
        return picture(self)
