"""Oblique trees (section 4.5): ID3 that may also test a weighted sum of the numeric columns."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from attrs import evolve, field, frozen

from puretree.algorithms.regression import Moments
from puretree.data.arrays import Bools, Floats
from puretree.data.columns import BLANK
from puretree.data.table import Table
from puretree.data.values import spell
from puretree.textbook.questions import Threshold
from puretree.textbook.recipe import Candidate, Recipe
from puretree.textbook.splitting import best_of_each_column

RIDGE = 0.01
DIGITS = 3  # Significant digits in a coefficient.
LEAST_PULL = 0.01  # A column that pulls less than this share of the strongest is left out.
LARGEST = 1e100  # A column with values beyond this, such as infinities, joins no sum.

type Terms = tuple[tuple[str, float], ...]  # Each column's name, with its coefficient.


def _frozen(terms: Iterable[tuple[str, float]]) -> Terms:
    return tuple((name, float(coefficient)) for name, coefficient in terms)


@frozen
class Oblique(Threshold):
    """Is a weighted sum of columns at most this? `column` is the sum, written out.

    >>> test = Oblique([("density", -0.8), ("sugar", 1.0)], 0.25)
    >>> print(test, "|", test.branch(0.5, 0.7))
    -0.8 * density + sugar <= 0.25 | 1
    """

    terms: Terms = field(converter=_frozen)
    value: float
    column: str = field(init=False, repr=False)

    @column.default
    def _write_out(self) -> str:
        return " ".join(self.written_terms)

    @property
    def written_terms(self) -> list[str]:
        """Each term with its sign."""
        signs = ["- " if coefficient < 0 else "+ " for _, coefficient in self.terms]
        signs[0] = signs[0].strip("+ ")
        factors = ["" if abs(c) == 1 else f"{spell(abs(c))} * " for _, c in self.terms]
        return list(map("".join, zip(signs, factors, self.columns)))

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(name for name, _ in self.terms)

    def measure(self, *values: Any) -> Any:
        """The sum, added from the left, for one row's values or for arrays of them."""
        total = 0.0
        with np.errstate(over="ignore", invalid="ignore"):
            for (_, coefficient), value in zip(self.terms, values):
                total = total + coefficient * value
        return total

    def branch(self, *values: Any) -> int | None:  # type: ignore[override]
        total = self.measure(*map(_as_float, values))
        return int(total > self.value) if total == total else None  # Infinities can cancel.


def _as_float(value: Any) -> float:
    """An integer may be too large for a float."""
    return float(max(-1e308, min(value, 1e308)) if isinstance(value, int) else value)


def floats(table: Table, column: str) -> Floats:
    """A numeric column's cells, with NaN for a blank."""
    encoded = table.source[column]
    codes = encoded.codes.take(table.rows)
    if not len(encoded.values):
        return np.full(len(codes), np.nan)
    return np.where(codes == BLANK, np.nan, encoded.values.take(codes).astype(float))


def fisher(x: Floats, inside: Bools, weights: Floats) -> Floats:
    """Fisher's discriminant (section 3.4): the direction that best parts some rows from the rest.

    `x` is rows by columns, standardised. The weights add up to 1.
    """
    means = [np.average(x[rows], axis=0, weights=weights[rows]) for rows in (inside, ~inside)]
    spread = np.sqrt(weights)[:, None] * (x - np.where(inside[:, None], *means))
    gap: Floats = means[0] - means[1]
    if len(x) >= len(gap):
        return _solve_with_ridge(spread.T @ spread, gap)
    # With fewer rows than columns, Woodbury's identity gives the same from a smaller system.
    within: Floats = spread.T @ _solve_with_ridge(spread @ spread.T, spread @ gap)
    return (gap - within) / RIDGE


def _solve_with_ridge(scatter: Floats, right_side: Floats) -> Floats:
    return np.linalg.solve(scatter + RIDGE * np.eye(len(scatter)), right_side).astype(float)


@frozen(repr=False)
class ObliqueRecipe(Recipe):
    """A recipe that also tries, for each class, a sum that parts it from the others."""

    direction: Callable[[Floats, Bools, Floats], Any] = fisher

    def winners(self, finalists: list[Candidate], table: Table) -> list[Candidate]:
        """The sums come after the columns, so an ordinary test wins a tie."""
        sums = {test.column: test for test in self.sums(table)}
        totals = {
            name: test.measure(*(floats(table, column) for column in test.columns))
            for name, test in sums.items()
        }
        # Each sum is one more numeric column, whose best threshold is found in the usual way.
        summed = Table.from_columns(totals, table.y).part(slice(None), table.row_weights)
        summed = evolve(summed, shortcuts=table.shortcuts)
        plain = Recipe("", self.impurity, choose=self.choose, min_leaf=self.min_leaf)
        found = []
        for best in best_of_each_column(summed, plain):
            cut: Any = best.test
            value = short_threshold(totals[cut.column], cut.value)
            found.append(evolve(best, test=Oblique(sums[cut.column].terms, value)))
        return self.choose(finalists + found, table)

    def sums(self, table: Table) -> Iterator[Oblique]:
        """The sums to try on these rows, as yet with no threshold."""
        names, x, deviations = standardised(table)
        classes = np.unique(table.y)
        if len(names) < 2 or len(classes) < 2:
            return
        for label in classes[:1] if len(classes) == 2 else classes:
            pulls = np.ravel(self.direction(x, table.y == label, table.weights / table.weight))
            strongest = np.abs(pulls).round(10).argmax()
            if not abs(pulls[strongest]) > 1e-9:
                continue
            pulls = pulls / pulls[strongest]
            terms = [
                (name, rounded(rounded(pull * deviations[strongest] / deviation, 10), DIGITS))
                for name, pull, deviation in zip(names, pulls, deviations)
                if abs(pull) >= LEAST_PULL
            ]
            if len(terms) > 1:
                yield Oblique(terms, 0.0)


def standardised(table: Table) -> tuple[list[str], Floats, list[float]]:
    """The numeric columns that vary here, with mean 0 and deviation 1, and their old deviations.

    A blank stands at the mean, for finding a direction only.
    """
    names, columns, deviations = [], [], []
    for column in table.columns:
        values = table.source[column.name].values
        if (
            column.kind != "numeric"
            or not len(values)
            or max(abs(values.item(end)) for end in (0, -1)) > LARGEST
        ):
            continue
        cells = floats(table, column.name)
        known = ~np.isnan(cells)
        weights = None if table.row_weights is None else table.row_weights[known]
        mean, deviation, _ = Moments.measure(cells[known], weights) if known.any() else (0, 0, 0)
        if deviation > 1 / LARGEST:
            names.append(column.name)
            columns.append(np.where(known, (cells - mean) / deviation, 0.0))
            deviations.append(deviation)
    return names, np.transpose(columns), deviations


def short_threshold(totals: Floats, midpoint: float) -> float:
    """The midpoint in as few digits as keep it near the middle of its gap."""
    below, above = totals[totals <= midpoint].max(), totals[totals > midpoint].min()
    options = (rounded(midpoint, digits) for digits in range(1, 17))
    return next((t for t in options if abs(t - midpoint) < (above - below) / 10), float(midpoint))


def rounded(number: float, digits: int) -> float:
    """A number to so many significant digits."""
    return float(f"{number:.{digits}g}")


OBLIQUE = ObliqueRecipe("oblique")
