"""A close estimate of the gain at the end of every run, at the same cost for any number of classes.

Entropy and Gini each add up one term for each class. A run changes only its own class's term,
so a running total of those changes gives the whole sum.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from puretree.core.arrays import Floats, Ints, either_side, run_edges
from puretree.core.impurity import TINY, Impurity, entropy, gini, x_log_x
from puretree.core.shortcuts.runs import Runs

ONE = 2.0**58  # Terms are counted in whole parts of this, so that running totals do not drift.

Term = Callable[[Floats, Floats], Floats]  # Of one class's weight below a cut, and above it.


class Sweep(NamedTuple):
    """The weights on either side of each run's end, scaled so that no node weighs more than 1."""

    runs: Runs
    by_class: Ints  # The runs in order of class,
    firsts: Ints  # and where in that order each class begins in each column.
    below: Floats
    above: Floats
    own_below: Floats  # These count only each run's own class, and are in order of class.
    own_above: Floats

    def changes(self, term: Term) -> Ints:
        """How much each run changes the sum of a term over the classes."""
        after = (term(self.own_below, self.own_above) * ONE).astype(np.int64)
        whole = self.own_below[self.firsts] + self.own_above[self.firsts]
        before = np.concatenate((after[-1:], after[:-1]))
        before[self.firsts] = term(0 * whole, whole) * ONE
        after -= before
        changes = np.empty_like(after)
        changes[self.by_class] = after
        return changes

    def at_last(self, amounts: Floats) -> Floats:
        """For each run, the amount at the end of its column, where every row is below."""
        return amounts[self.runs.starts + self.runs.counts - 1].repeat(self.runs.counts)


def sweep(runs: Runs, n_classes: int, scale: float) -> Sweep:
    """Add up the runs' weights along each column: for all classes, and for each run's own."""
    by_class = runs.y.astype(np.min_scalar_type(n_classes), copy=False).argsort(kind="stable")
    groups = (np.arange(len(runs.starts), dtype=np.int32) * n_classes).repeat(runs.counts) + runs.y
    edges = run_edges(groups.take(by_class))
    sides = either_side(runs.units, runs.starts, runs.counts)
    own = either_side(runs.units[by_class], edges[:-1], edges[1:] - edges[:-1])
    return Sweep(runs, by_class, edges[:-1], *(np.multiply(side, scale) for side in sides + own))


def entropy_removed(swept: Sweep) -> Floats:
    """Mass is |D| log |D|, less the sum over the classes of |Dk| log |Dk|."""

    def term(below: Floats, above: Floats) -> Floats:
        return x_log_x(below) + x_log_x(above)

    sides = term(swept.below, swept.above)
    # The term is the same at both ends of a column, so the total is back at 0 for the next.
    return swept.at_last(sides) - sides + np.add.accumulate(swept.changes(term)) * (1 / ONE)


def gini_removed(swept: Sweep) -> Floats:
    """Mass is |D|, less the sum over the classes of |Dk|^2 / |D|."""
    columns = swept.runs.starts, swept.runs.counts
    squares_below, _ = either_side(swept.changes(lambda below, _: below * below), *columns)
    _, squares_above = either_side(swept.changes(lambda _, above: -above * above), *columns)
    below, above = squares_below / (swept.below + TINY), squares_above / (swept.above + TINY)
    return (below + above - swept.at_last(below)) * (1 / ONE)


MASS_REMOVED: Mapping[Impurity, Callable[[Sweep], Floats]] = {
    entropy: entropy_removed,
    gini: gini_removed,
}
