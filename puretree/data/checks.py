"""What input must satisfy. It is checked on the way in, so the definitions need not."""

from collections.abc import Callable, Mapping, Sized
from math import fsum, inf
from typing import Any

import numpy as np

from puretree.data.arrays import Array, Floats, Ints
from puretree.data.cells import Cells
from puretree.data.columns import Column
from puretree.data.errors import PureTreeError, brief
from puretree.data.inputs import check_lengths, named_cells
from puretree.data.values import kind_of

LARGEST = 1e300  # Of a numeric target, so that its differences cannot overflow.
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
    """Refuse an argument that is not of its type."""
    examples = {"Table": " (see Table.from_columns)", "Recipe": " such as ID3"}
    for argument, kind in arguments:
        if not isinstance(argument, kind):
            wanted = kind.__name__ + examples.get(kind.__name__, "")
            raise PureTreeError(f"expected a {wanted}, got {type(argument).__name__}")


def check_has_rows(table: object) -> None:
    """Refuse an empty part of a table."""
    if isinstance(table, Sized) and not len(table):
        raise PureTreeError("the table has no rows; give it at least one")


def checked_class_weights(given: Any) -> list[float]:
    """The weight of each class, from a list of them or from {class: weight}, as a Counter is."""
    try:
        weights = list(given.values() if isinstance(given, Mapping) else given)
        if fsum(weights) < inf and min(weights, default=0) >= 0:
            return list(map(float, weights))
    except TypeError, ValueError, OverflowError:
        raise PureTreeError("give the weight of each class, such as [8, 9], not labels") from None
    raise PureTreeError(f"class weights must be finite and not negative, got {brief(given)}")


def definition_of[F](impurity: F) -> F:
    """The textbook's own function, in place of the public one that checks its input first."""
    return getattr(impurity, "definition", impurity)


def check_impurity(impurity: Callable[[Any], float], name: str, pure: Any, mixed: Any) -> None:
    """Try a recipe's impurity on a pure set and on a mixed one."""
    try:
        with np.errstate(all="ignore"):
            works = impurity(pure) < impurity(mixed)
    except TypeError, ValueError, AttributeError, ArithmeticError:
        works = False
    if not works:
        raise PureTreeError(
            f"an impurity for {name} must take a value such as {pure}, "
            "and be lower for a pure set than for a mixed one"
        )


def numeric_target(name: str, values: Array) -> Floats:
    """A target's distinct values as floats."""
    if kind_of(type(first := values.item(0))) != "number":
        problem = f"{brief(first)}, which is not a number; predict it as a class instead"
    elif abs(far := max(map(values.item, (values.argmin(), values.argmax())), key=abs)) > LARGEST:
        problem = (
            f"{brief(far)}, but regression takes only numbers within ±1e300; drop or rescale it"
        )
    elif values.dtype != float and len(np.unique(values.astype(float))) < len(values):
        problem = "numbers too close together for a float; subtract a constant from them"
    else:
        return values.astype(float)
    raise PureTreeError(f"the target {name!r} holds {problem}")


def why_not_classes(target: Column, is_declared: bool) -> str | None:
    """What stops a target from being learnt as classes, if anything."""
    name, labels = target.name, target.categories
    if target.kind != "categorical":
        return f"the target {name!r} has been read as numbers; use REGRESSION"
    if len(labels) > MAX_CLASSES:
        return (
            f"there are {len(labels):,} classes in {name!r}, and the limit is {MAX_CLASSES:,}; "
            "use fewer, or for numbers REGRESSION (--algorithm regression)"
        )
    fractions = [label for label in labels if isinstance(label, float) and label % 1]
    if fractions and not is_declared:
        return (
            f"the target {name!r} has fractions, such as {fractions[0]}; to predict numbers use "
            "REGRESSION (--algorithm regression), or else declare the classes"
        )
    return None
