"""The laws of a student's entropy, split, gain and best_split, as Hypothesis tests to copy.

Each message says what the last call should give. A part may use up the list that it is given, so
what is right is worked out first.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from copy import deepcopy
from itertools import pairwise
from math import inf, isclose, nextafter
from typing import Any

import numpy as np

from puretree.data.extras import needs_extra
from puretree.data.table import Table
from puretree.testing import strategies
from puretree.testing.strategies import Rows
from puretree.textbook import splitting
from puretree.textbook.questions import Multiway, Test, Threshold
from puretree.textbook.recipe import Recipe

with needs_extra("testing"):
    from hypothesis import assume, given
    from hypothesis import strategies as st

type Part = Callable[..., Any]
type Question = tuple[Any, ...]  # Rows, a column's index and, for numbers, a threshold.

CLOSE = 1e-6  # Allows for float32, and for the 1e-9 that some add inside the logarithm.


def entropy_laws(entropy: Part, numeric: bool, recipe: Recipe) -> list[Part]:
    """For `entropy(labels)`."""
    label_lists = strategies.lists_of(st.sampled_from(range(8) if numeric else "ABCDEFGH"), 1, 30)

    @given(label_lists)
    def is_zero_exactly_when_pure(labels: list[Any]) -> None:
        if len(set(labels)) == 1:
            assert abs(entropy(labels)) <= CLOSE, "0, as there is one class"
        else:
            assert entropy(labels) > CLOSE, "more than 0, as the classes are mixed"

    @given(label_lists)
    def is_highest_when_even(labels: list[Any]) -> None:
        most = float(entropy(sorted(set(labels))))
        assert entropy(labels) <= most + CLOSE, f"at most {most}, as it does for one of each class"

    @given(label_lists, st.data())
    def ignores_order(labels: list[Any], data: st.DataObject) -> None:
        shuffled, first = data.draw(st.permutations(labels)), entropy(labels[:])
        assert isclose(entropy(shuffled), first, abs_tol=CLOSE), f"{first}, as it does for {labels}"

    @given(label_lists)
    def equals_the_definition(labels: list[Any]) -> None:
        right = recipe.impurity(list(Counter(labels).values()))
        assert isclose(entropy(labels), right, abs_tol=CLOSE), right

    return [is_zero_exactly_when_pure, is_highest_when_even, ignores_order, equals_the_definition]


def split_laws(split: Part, numeric: bool, recipe: Recipe) -> list[Part]:
    """For `split(rows, column)`, or `split(rows, column, threshold)`."""

    @given(questions(numeric))
    def is_exhaustive_and_disjoint(question: Question) -> None:
        rows, column = question[:2]
        right = bag(rows), bag(without(column, rows))
        found = sum(bags(split(*question)).values(), Counter[Any]())
        assert found in right, "each row in one part, copies included"

    @given(questions(numeric))
    def puts_each_row_in_its_part(question: Question) -> None:
        ways = [divide(question[0], test) for test in readings(*question)]
        right = repr(tuple(ways[0].values()) if numeric else ways[0])
        ways += [{key: without(question[1], part) for key, part in way.items()} for way in ways]
        wanted, got = list(map(bags, ways)), split(*question)
        found = bags(got)
        if not numeric:  # An empty part is no part.
            found = {key: part for key, part in found.items() if part}
        if not (numeric or isinstance(got, Mapping)):  # A list may be in any order.
            found, wanted = unordered(found), list(map(unordered, wanted))
        assert found in wanted, right

    @given(questions(numeric))
    def leaves_its_input_unchanged(question: Question) -> None:
        before = deepcopy(question)
        split(*question)
        assert question == before, f"its parts without changing the rows to {question[0]}"

    return [is_exhaustive_and_disjoint, puts_each_row_in_its_part, leaves_its_input_unchanged]


def gain_laws(gain: Part, numeric: bool, recipe: Recipe) -> list[Part]:
    """For `gain(rows, column)`, or `gain(rows, column, threshold)` with rows on both sides."""

    @given(questions(numeric, inner=True))
    def is_never_negative(question: Question) -> None:
        assert gain(*question) >= -CLOSE, "0 or more"

    @given(questions(numeric, inner=True))
    def is_at_most_the_entropy(question: Question) -> None:
        most = recipe.impurity(as_table(question[0]).class_weights)
        assert gain(*question) <= most + CLOSE, f"at most {most:.7g}, the impurity of all the rows"

    @given(questions(numeric, inner=True))
    def equals_the_definition(question: Question) -> None:
        table = as_table(question[0])
        right = [splitting.gain(table, test, recipe.impurity) for test in readings(*question)]
        got = gain(*question)
        assert any(isclose(got, each, abs_tol=CLOSE) for each in right), right[0]

    return [is_never_negative, is_at_most_the_entropy, equals_the_definition]


def best_split_laws(best_split: Part, numeric: bool, recipe: Recipe) -> list[Part]:
    """For `best_split(rows)`, which gives a column's index, `(column, threshold)` or None."""

    @given(strategies.rows(numeric, max_rows=24))
    def is_one_of_the_best(rows: Rows) -> None:
        table = as_table(rows)
        best, got = splitting.best_split(table, recipe), best_split(deepcopy(rows))
        most, right = 0.0, "None, as nothing gains"
        if best and best.gain > CLOSE:
            test, most = best.test, best.gain
            choice = f"column {test}"
            if isinstance(test, Threshold):
                choice = f"({test.column}, {test.value})"
            right = f"{choice}, which gains {most:.7g}"
        column, threshold = got if numeric and got is not None else (got, None)
        assert column is None or column in range(len(table.columns)), right
        tests = [] if column is None else readings(rows, column, threshold)
        own = max([splitting.gain(table, test, recipe.impurity) for test in tests], default=0.0)
        assert own >= most - CLOSE, f"{right}; its own choice gains {own:z.7g}"

    return [is_one_of_the_best]


LAWS_OF = frozendict(
    entropy=entropy_laws, split=split_laws, gain=gain_laws, best_split=best_split_laws
)


@st.composite
def questions(draw: st.DrawFn, numeric: bool, inner: bool = False) -> Question:
    """What a split or a gain is asked. A threshold lies between two values, or on one."""
    rows = draw(strategies.rows(numeric))
    column = draw(st.integers(0, len(rows[0]) - 2))
    if not numeric:
        return rows, column
    values = sorted({row[column] for row in rows})
    thresholds = [(low + high) / 2 for low, high in pairwise(values)]
    thresholds += values[1:-1] if inner else values
    assume(thresholds)
    return rows, column, draw(st.sampled_from(thresholds))


def readings(rows: Rows, column: int, threshold: Any = None) -> list[Test]:
    """The tests that a question may mean. Books differ on whether low is x <= t or x < t."""
    if isinstance(rows[0][column], str):
        return [Multiway(f"{column:d}", sorted({row[column] for row in rows}))]
    return [Threshold(f"{column:d}", t) for t in (float(threshold), nextafter(threshold, -inf))]


def as_table(rows: Rows) -> Table:
    """Plain rows as a table, with each column named by its index."""
    *columns, labels = map(list, zip(*rows))
    return Table.from_columns({str(n): cells for n, cells in enumerate(columns)}, labels)


def divide(rows: Rows, test: Test) -> dict[Any, Rows]:
    """The textbook's parts, by category or else by position."""
    parts = [[rows[n] for n in part.rows] for part in splitting.split(as_table(rows), test)]
    return dict(zip(test.values, parts) if isinstance(test, Multiway) else enumerate(parts))


def without(column: int, rows: Rows) -> Rows:
    """The rows with one column left out."""
    return [row[:column] + row[column + 1 :] for row in rows]


def bag(rows: Any) -> Counter[Any]:
    """Rows in no order, with their copies counted. They may be in an array or a frame."""
    return Counter(map(tuple, np.asarray(rows) if hasattr(rows, "__array__") else rows))


def bags(parts: Any) -> dict[Any, Any]:
    """A bag for each part, by its key or else by its position."""
    pairs = parts.items() if isinstance(parts, Mapping) else enumerate(parts)
    return {key: bag(part) for key, part in pairs}


def unordered(parts: dict[Any, Any]) -> Counter[Any]:
    """Bags without their keys."""
    return Counter(frozenset(part.items()) for part in parts.values())
