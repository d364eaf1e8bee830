"""What input must satisfy. It is checked on the way in, so the definitions need not."""

from collections.abc import Sequence, Sized
from math import fsum, inf

import numpy as np

from puretree.data.arrays import Floats, Ints
from puretree.data.cells import Cells
from puretree.data.columns import Column
from puretree.data.errors import PureTreeError, brief
from puretree.data.inputs import check_lengths, named_cells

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
        if fsum(weights) < inf and (not len(weights) or min(weights) >= 0):
            return
    except TypeError, ValueError, OverflowError:
        raise PureTreeError("give the weight of each class, such as [8, 9], not labels") from None
    raise PureTreeError(f"class weights must be finite and not negative, got {brief(weights)}")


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
