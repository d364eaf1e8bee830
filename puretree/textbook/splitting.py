"""Dividing rows by a test, and finding the test that divides them best."""

from attrs import frozen

from puretree.data.table import Table
from puretree.textbook.impurity import Impurity, entropy, impurity_removed
from puretree.textbook.questions import Test
from puretree.textbook.recipe import ID3, Candidate, Recipe, highest_gain


def split(table: Table, test: Test) -> tuple[Table, ...]:
    """One part Dv for each branch. A blank row joins every part, in proportion (section 4.4.2).

    >>> from puretree import Threshold
    >>> table = Table.from_columns({"x": [1, 2, 2, 2, None]}, ["a", "b", "b", "b", "a"])
    >>> [part.weights.tolist() for part in split(table, Threshold("x", 1.5))]
    [[1.0, 0.25], [1.0, 1.0, 1.0, 0.75]]
    """
    parts, blank = table.group(test)
    if blank is None:
        return tuple(parts)
    known_weight = sum(part.weight for part in parts)  # If that is 0, the parts share equally.
    shares = [part.weight / known_weight if known_weight else 1 / len(parts) for part in parts]
    return tuple(part.plus(blank, share) for part, share in zip(parts, shares))


def gain(table: Table, test: Test, impurity: Impurity = entropy) -> float:
    """The impurity that a test removes (equation 4.2).

    Only the rows that can answer the test count, and rho is their share (equation 4.12).

    >>> from puretree import Multiway, datasets
    >>> round(gain(datasets.load("watermelon-2.0"), Multiway("纹理", ["清晰", "稍糊", "模糊"])), 3)
    0.381
    """
    known = table.known(test.columns)
    rho = known.weight / table.weight if len(known) else 0.0
    parts = [part.class_weights for part in split(known, test) if len(part)]
    return rho * impurity_removed(known.class_weights, parts, impurity)


def scored_tests(table: Table, column: str, recipe: Recipe) -> list[Candidate]:
    """Every test of one column, with its gain."""
    tests = recipe.tests(table, column)
    return [
        Candidate(test, gain(table, test, recipe.impurity), table.sizes(test), len(tests))
        for test in tests
    ]


def best_of_each_column(table: Table, recipe: Recipe) -> list[Candidate]:
    """Each column's test of highest gain (equation 4.8). The lowest threshold wins a tie."""
    by_column = table.for_each_column(scored_tests, recipe)
    return [highest_gain(scored, table)[0] for scored in by_column if scored]


@frozen
class Choice:
    """The test that won at a node, and its gain: all that growing needs of a candidate."""

    test: Test
    gain: float


def best_split(table: Table, recipe: Recipe = ID3) -> Choice | None:
    """The best test for these rows, or None if there is none (figure 4.2, line 8).

    >>> best_split(Table.from_columns({"x": [1, 2, 3, 4]}, ["a", "a", "b", "b"]))
    Choice(test=Threshold(column='x', value=2.5), gain=1.0)
    """
    finalists = best_of_each_column(table, recipe)
    winners = recipe.winners(finalists, table)  # In ID3, this is `highest_gain` again.
    if not winners:
        return None
    first = winners[0]  # The first column wins a tie.
    return Choice(first.test, max(first.gain, 0.0))  # Rounding can leave a zero gain at -1e-16.
