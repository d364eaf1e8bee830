"""Learners that are right, each with a convention of its own."""

import math
import random

from tests.testing.homework import CART, ID3, TOLERANCE, GainRatio, Gini


class LastTie(ID3):
    """Among ties, the last column and the highest threshold win."""

    def break_tie(self, splits):
        return splits[-1]


class RandomTie(ID3):
    """Tied splits are drawn by lot."""

    def __init__(self):
        self.random = random.Random(0)

    def break_tie(self, splits):
        return self.random.choice(splits)


class LastMajority(ID3):
    """A tied majority goes to the greatest label."""

    def majority(self, rows):
        tally = self.tally(rows)
        return max(tally, key=lambda label: (tally[label], label))


class StopsAtZeroGain(ID3):
    """A node where nothing gains is a leaf."""

    def choose(self, splits):
        best = super().choose(splits)
        return best if self.gain(best) > TOLERANCE else None


class NoEmptyBranches(ID3):
    """Only the categories present at a node get a branch."""

    def children(self, split):
        return {key: part for key, part in super().children(split).items() if part}


class LowerThreshold(ID3):
    """The threshold is the lower neighbour."""

    def between(self, low, high):
        return low


class OffCentreThreshold(ID3):
    """The threshold lies nine tenths of the way to the higher neighbour."""

    def between(self, low, high):
        return low + 0.9 * (high - low)


class TableThresholds(ID3):
    """The thresholds are those of the whole table that fall inside the node's range."""

    def thresholds(self, rows, column):
        low, *_, high = self.values(rows, column)
        return [cut for cut in super().thresholds(self.rows, column) if low <= cut < high]


class NaturalLogarithm(ID3):
    """Entropy is in nats."""

    def entropy(self, shares):
        return super().entropy(shares) * math.log(2)


class StudentDict(ID3):
    """The tree is {column: {value: subtree}}, with thresholds in the keys."""

    def written(self, threshold):
        return str(threshold)

    def node(self, split, branches):
        if split.threshold is not None:
            branches = {key + self.written(split.threshold): sub for key, sub in branches.items()}
        return {split.column: branches}


class SpendsColumns(ID3):
    """A categorical column is a candidate until it is used, even where it is constant."""

    def candidates(self, rows, columns):
        varying = super().candidates(rows, columns)
        return [column for column in columns if column in varying or not self.is_numeric(column)]

    def remaining(self, columns, split):
        return [column for column in columns if column != split.column or self.is_numeric(column)]


class LastTieGainRatio(LastTie, GainRatio):
    """Gain ratio, where a tie between thresholds changes the column's ratio."""


class RandomTieGainRatio(RandomTie, NaturalLogarithm, GainRatio):
    """Gain ratio in nats, with ties drawn by lot."""


class StudentGini(StudentDict, StopsAtZeroGain, NoEmptyBranches, Gini):
    """Multiway Gini with three common conventions at once."""


class MirroredCART(LastTie, CART):
    """The subset that is named is the one without the first category."""

    def subsets(self, values):
        return [tuple(sorted(set(values) - set(subset))) for subset in super().subsets(values)]
