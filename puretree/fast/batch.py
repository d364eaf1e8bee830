"""The rows of several nodes side by side, so that one call of NumPy serves them all."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from math import sqrt
from typing import NamedTuple

import numpy as np

from puretree.algorithms.regression import Moments
from puretree.algorithms.subsets import two_sets
from puretree.data.arrays import Array, Floats, Ints, slices
from puretree.data.table import Table
from puretree.data.ties import TOLERANCE
from puretree.fast.estimates import MOST_COUNTED, criterion_for
from puretree.textbook.impurity import Weights, impurity_removed
from puretree.textbook.questions import Test
from puretree.textbook.recipe import Candidate, Recipe, highest_gain

MOST_CELLS = 2**17  # To work on at once, which bounds the memory that a search takes.
FEW_ROWS = 100
MARGIN = 1e-9  # Of gain: far above both an estimate's error and the tolerance for ties.
NOISE = 3e-14  # Of gain: the error of an estimate from whole counts, or from few rows.

type Sums = Sequence[float]  # A set of rows in a few numbers that add, such as class weights.
type Found = list[dict[int, list[Candidate]]]  # By node, and then by the column's position.

_remembered = lru_cache(maxsize=2**14)(impurity_removed)  # Small nodes repeat the same counts.


class Lines(NamedTuple):
    """A line for each node and column, holding that node's rows in the order of that column."""

    nodes: Ints
    positions: Ints  # Of the columns.
    codes: Ints
    y: Array
    shares: Floats | None  # None if the rows are counted. A blank row's is 0.

    def only(self, lines: Array) -> Lines:
        """Some of the lines."""
        return Lines(*[part if part is None else part[lines] for part in self])  # type: ignore[arg-type]


class Batch:
    """Scratch arrays for one search, as nodes by rows. Short nodes are padded with blank rows."""

    y: Array  # Each row's target, in a form that a subclass chooses.
    n_classes = 0
    most_for_ties: float = FEW_ROWS

    def __init__(self, tables: Sequence[Table], recipe: Recipe, within: float) -> None:
        self.tables, self.recipe, self.source = tables, recipe, tables[0].source
        self.criterion = criterion_for(recipe.impurity)
        is_plain = recipe.choose is highest_gain and type(recipe).winners is Recipe.winners
        self.winners_only = is_plain and not within
        sizes = [len(table.rows) for table in tables]
        self.sizes, self.width = np.array(sizes)[:, None], max(sizes)
        self.is_padded = min(sizes) < self.width
        self.is_real = np.arange(self.width) < self.sizes
        self.rows = self.padded([table.rows for table in tables], np.intp)

        # Rows are counted where that is possible. Otherwise weights are scaled, by a power of
        # two so that nothing is rounded, until each node's total is about 1.
        self.shares, self.totals = None, np.array([table.weight for table in tables])
        self.units = [1.0] * len(tables)
        if self.source.has_blank_numbers or any(table.row_weights is not None for table in tables):
            self.totals, exponents = np.frexp(self.totals)
            self.units = np.ldexp(1.0, exponents).tolist()
            weights = self.padded([table.weights for table in tables], np.float64)
            self.shares = np.ldexp(weights, -exponents[:, None])
        self.is_whole = self.shares is None and self.width < MOST_COUNTED

        # An estimate is of the mass that a test removes: its gain, times its node's scale.
        self.scales = self.totals * [TOLERANCE / (table.tolerance or TOLERANCE) for table in tables]
        self.margins = (
            MARGIN * self.totals + within * self.scales if within else MARGIN * self.totals
        )
        self.read_targets(self.source.target.codes.take(self.rows))
        # A test that only ties with an earlier one cannot win, but only a sharp estimate can tell.
        is_sharp = self.is_whole or self.width <= self.most_for_ties
        self.ties = self.totals * (NOISE if self.winners_only and is_sharp else -np.inf)

    def padded(self, arrays: list[Array], number: type) -> Array:
        """One array for each node as one array of them all."""
        if not self.is_padded:
            return np.concatenate(arrays, dtype=number).reshape(self.is_real.shape)
        lines: Array = np.zeros(self.is_real.shape, number)
        lines[self.is_real] = np.concatenate(arrays)
        return lines

    @cached_property
    def n_up_to(self) -> Ints:
        """The number of real rows up to each place in a line, where the padding comes first."""
        counts: Ints = self.is_real[:, ::-1].cumsum(axis=1)
        return counts

    def codes(self, positions: Ints) -> Iterator[tuple[Ints, Ints]]:
        """Some columns at a time: their positions, and the codes as nodes by columns by rows."""
        for some in slices(len(positions), MOST_CELLS // self.rows.size):
            if len(positions[some]) == len(self.source.codes):
                codes = self.source.codes.take(self.rows, axis=1)
            else:
                codes = np.empty((len(positions[some]), *self.rows.shape), dtype=np.int32)
                for own, position in zip(codes, positions[some].tolist()):
                    self.source.codes[position].take(self.rows, out=own, mode="wrap")
            if self.is_padded:
                codes |= np.subtract(self.is_real, 1, dtype=np.int32)  # BLANK has every bit set.
            yield positions[some], codes.swapaxes(0, 1)

    def score(self, node: int, test: Test, parts: Sequence[Sums], n_tried: int) -> Candidate:
        """`splitting.gain`, from the sums that were counted for the test's branches."""
        weight = self.tables[node].weight
        known, *each = self.weights_from(node, [[*map(sum, zip(*parts))], *parts])
        is_small = self.is_whole and self.criterion and weight < FEW_ROWS
        removed = _remembered if is_small else impurity_removed
        gain = sum(known) / weight * removed(known, tuple(each), self.recipe.impurity)
        return Candidate(test, gain, tuple([float(sum(part)) for part in each]), n_tried)

    def read_targets(self, codes: Ints) -> None:
        """Set `y` from the codes of the rows' labels."""
        raise NotImplementedError

    def sums(self, cells: Ints, y: Array, shares: Floats | None, n_cells: int) -> Array:
        """The `Sums` of the rows in each cell, with cells along the second axis."""
        raise NotImplementedError

    def weights_from(self, node: int, sums: Sequence[Sums]) -> list[Weights]:
        """The sums of some sets of a node's rows, as the recipe's impurity takes them."""
        raise NotImplementedError


class ClassBatch(Batch):
    """Each node numbers only the classes that it has. Padding has the number after the last."""

    def read_targets(self, codes: Ints) -> None:
        self.y, self.n_classes = codes, len(self.tables[0].classes)
        # Absent classes add nothing to a known impurity, but `two_sets` ranks by each class.
        has_sets = self.recipe.categorical is two_sets and len(self.source.categorical)
        if self.criterion and self.n_classes > 2 and not has_sets:
            ranks = (np.array([t.class_weights for t in self.tables]) > 0).cumsum(1, np.int32) - 1
            self.y = np.take_along_axis(ranks, codes, axis=1)
            self.n_classes = max(int(ranks.max()) + 1, 2)
        if self.is_padded:
            self.y[~self.is_real] = self.n_classes

    def sums(self, cells: Ints, y: Array, shares: Floats | None, n_cells: int) -> Array:
        counted = add_up(cells + y * n_cells, shares, (self.n_classes + 1) * n_cells)
        return counted.reshape(-1, n_cells)[:-1]

    def weights_from(self, node: int, sums: Sequence[Sums]) -> list[Weights]:
        unit = self.units[node]
        if unit == 1:
            return list(map(tuple, sums))
        return [tuple([unit * amount for amount in each]) for each in sums]


class NumberBatch(Batch):
    """The target is standardised, and the sums are of the weight, the target and its square."""

    def read_targets(self, codes: Ints) -> None:
        self.is_whole, wholes = False, [table.class_weights for table in self.tables]
        centres, deviations = np.array([(w.centre, w.deviation or 1.0) for w in wholes]).T
        numbers = np.where(self.is_real, self.source.target.values.take(codes), centres[:, None])
        rough = (numbers - centres[:, None]) / deviations[:, None]
        # A mean has been rounded, so what is left of it is taken off afterwards.
        self.rests = (rough if self.shares is None else rough * self.shares).sum(1) / self.totals
        self.y = (rough - self.rests[:, None]) * self.is_real

    def sums(self, cells: Ints, y: Array, shares: Floats | None, n_cells: int) -> Array:
        powers = (None, y, y * y) if shares is None else (shares, shares * y, shares * y * y)
        return np.array([add_up(cells, amounts, n_cells) for amounts in powers], dtype=float)

    def weights_from(self, node: int, sums: Sequence[Sums]) -> list[Weights]:
        whole, unit, rest = (
            self.tables[node].class_weights,
            self.units[node],
            self.rests.item(node),
        )
        deviation, found = whole.deviation or 1.0, list[Weights]()
        for share, total, square in sums:
            mean = total / share
            centre = whole.centre + (above := deviation * (rest + mean))
            spread = deviation * sqrt(max(square / share - mean * mean, 0.0))
            lost = (whole.centre - centre) + above
            found.append(Moments(share * unit, centre, spread, whole.unit, lost))
        return found


def add_up(cells: Ints, amounts: Floats | None, n_cells: int) -> Array:
    """Each row's amount, or else 1, goes to its cell."""
    if amounts is not None and amounts.shape != cells.shape:
        amounts = amounts.repeat(cells.shape[1], axis=1)  # Once for each column.
    return np.bincount(cells.ravel(), None if amounts is None else amounts.ravel(), n_cells)
