"""What a table must satisfy, checked once as it is made."""

import numpy as np

from puretree.core.arrays import Floats, Ints
from puretree.core.data.inputs import Cells, check_lengths, named_cells
from puretree.core.errors import PureTreeError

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
