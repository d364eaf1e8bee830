"""What input must satisfy. It is checked on the way in, so the definitions need not."""

from collections.abc import Callable, Sequence, Sized
from math import inf
from numbers import Integral, Real
from typing import Any

import numpy as np
from attrs import Attribute

from puretree.data.cells import Cells
from puretree.data.inputs import check_lengths, named_cells
from puretree.support.arrays import Floats, Ints
from puretree.support.errors import PureTreeError, brief

MAX_COLUMNS = 50_000
MAX_CLASSES = 2_000


def check_count(what: str, count: int, limit: int) -> None:
    """Refuse more of something than its limit."""
    if count > limit:
        raise PureTreeError(f"there are {count:,} {what}, and the limit is {limit:,}; use fewer")


def checked_weights(weights: object, n_rows: int) -> Floats:
    """A copy of the rows' weights, which are 1 unless given."""
    if weights is None:
        return np.ones(n_rows)
    cells = named_cells("weights", weights)
    check_lengths({"weights": cells}, n_rows, "the list of labels")
    try:
        amounts = np.array(cells.values if cells.picks is None else cells.tolist(), dtype=float)
    except (TypeError, ValueError, OverflowError) as error:
        raise PureTreeError(f"weights must be numbers: {error}") from None
    # The bounds keep sums of weights, and slivers of them, inside what a float can hold.
    for row in np.flatnonzero(~((amounts == 0) | ((amounts >= 1e-100) & (amounts <= 1e100)))):
        problem = "negative" if amounts[row] < 0 else "out of range"
        raise PureTreeError(
            f"the weight of row {row + 1} is {problem} ({amounts[row]}); "
            "give 0 or a number from 1e-100 to 1e100"
        )
    return amounts


def left_out(n_rows: int, lack: str) -> str:
    """The notice that some rows were not used."""
    return f"left out {n_rows} {'row' if n_rows == 1 else 'rows'} with {lack}"


def usable_rows(labels: Cells, weights: Floats) -> tuple[Ints, list[str]]:
    """The rows that have a label and a weight, and a notice of the others."""
    if not len(labels):
        raise PureTreeError("the table is empty; give it at least one row")
    unlabelled = labels.blanks()
    unusable = {"no label": unlabelled, "zero weight": (weights == 0) & ~unlabelled}
    notices = [
        left_out(int(count), lack)
        for lack, rows in unusable.items()
        if (count := np.count_nonzero(rows))
    ]
    kept = (~unlabelled & (weights > 0)).nonzero()[0]
    if not len(kept):
        raise PureTreeError(
            f"the table is empty: {' and '.join(notices)}; give it one to learn from"
        )
    return kept, notices


def check_kinds(*arguments: tuple[object, type]) -> None:
    """Refuse an argument that is not of its type, and a table with no rows."""
    examples = {"Table": " (see Table.from_columns)", "Recipe": " such as ID3"}
    for argument, kind in arguments:
        if not isinstance(argument, kind):
            wanted = kind.__name__ + examples.get(kind.__name__, "")
            raise PureTreeError(f"expected a {wanted}, got {type(argument).__name__}")
        if isinstance(argument, Sized) and not len(argument):
            raise PureTreeError("the table has no rows; give it at least one")


def check_class_weights(weights: Sequence[float]) -> None:
    """Refuse labels in place of weights, and weights that no rows could have."""
    try:
        if sum(weights) < inf and (not len(weights) or min(weights) >= 0):
            return
    except (TypeError, ValueError):
        raise PureTreeError("give the weight of each class, such as [8, 9], not labels") from None
    raise PureTreeError(f"class weights must be finite and not negative, got {brief(weights)}")


def check_impurity(recipe: object, part: "Attribute[Any]", impurity: Callable[..., float]) -> None:
    """Try an impurity on a pure set and on an even one."""
    try:
        with np.errstate(all="ignore"):
            works = impurity((4.0, 0.0)) < impurity((1.0, 1.0))
    except (TypeError, ValueError, AttributeError, ArithmeticError):
        works = False
    if not works:
        raise PureTreeError(
            "an impurity must take a tuple of class weights, such as (4.0, 0.0), "
            "and be lower for a pure set than for a mixed one"
        )


def check_amount(recipe: object, limit: "Attribute[Any]", value: object) -> None:
    """Refuse a limit that is not an amount."""
    if not (isinstance(value, Real) and 0 <= float(value) < inf):
        raise PureTreeError(f"{limit.name} must be a number, 0 or more; got {value!r}")


def check_count_or_none(recipe: object, limit: "Attribute[Any]", value: object) -> None:
    """Refuse a limit that is neither a count nor absent."""
    if value is not None and not (isinstance(value, Integral) and int(value) >= 0):
        raise PureTreeError(
            f"{limit.name} must be None or a whole number, 0 or more; got {value!r}"
        )
