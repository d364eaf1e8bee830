"""The one exception that puretree raises for bad input."""

from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice


class PureTreeError(ValueError):
    """Bad input. The message names the cause and a way forward."""


def some(values: Iterable[object], most: int = 8) -> str:
    """List the first few values for a message.

    >>> some("abc", most=2)
    "'a', 'b', ..."
    """
    shown = [brief(value) for value in islice(values, most + 1)]
    return ", ".join(shown if len(shown) <= most else [*shown[:most], "..."])


def brief(value: object) -> str:
    """A value's repr, cut to a length that suits a message."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def unknown(what: str, name: object, known: Iterable[str]) -> PureTreeError:
    """The error for a name that is not there, with the nearest one that is.

    >>> print(unknown("column", "colur", ["colour", "size"]))
    there is no column 'colur'; did you mean 'colour'?
    """
    names = {option.casefold(): option for option in known}
    close = get_close_matches(str(name).casefold(), names, n=1, cutoff=0.5)
    hint = (
        f"did you mean {names[close[0]]!r}?" if close else f"found {some(names.values()) or None}"
    )
    return PureTreeError(f"there is no {what} {name!r}; {hint}")
