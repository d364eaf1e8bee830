"""Each column's best test at a node, with its scores."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from attrs import frozen

from puretree.core.arrays import Floats, Ints
from puretree.core.impurity import x_log_x
from puretree.core.questions import Test
from puretree.core.ties import TOLERANCE


@frozen(eq=False, repr=False, slots=False)
class Proposals:
    """The best test of every column of a tally."""

    nodes: Ints  # For each: its node's place in the batch,
    columns: Ints  # its column's place in the table,
    gains: Floats  # and its gain, which is minus infinity if the column has no test.
    sizes: Floats  # The weight of each branch, test after test.
    n_branches: Ints | int  # Of each test, not counting empty ones.
    make_test: Callable[[int], Test]  # Most tests lose, so each is made only on request.
    blanks: Floats | float = 0.0  # The weight of one more branch, for the split information.

    @cached_property
    def split_infos(self) -> list[float]:
        """IV(a) for each test: the entropy of its branch sizes (Zhou, equation 4.4)."""
        tests = np.arange(len(self.gains)).repeat(self.n_branches)
        total = np.bincount(tests, self.sizes) + self.blanks
        terms = np.bincount(tests, x_log_x(self.sizes / total[tests]))
        return list((0.0 - (terms + x_log_x(self.blanks / total))).tolist())


class Candidate(NamedTuple):
    """One column's best test at one node."""

    position: int  # Of the column in the table.
    gain: float
    proposals: Proposals
    number: int  # Of this test among the proposals.

    @property
    def test(self) -> Test:
        """The test that was scored."""
        return self.proposals.make_test(self.number)

    @property
    def split_info(self) -> float:
        """The entropy of the branch sizes."""
        return self.proposals.split_infos[self.number]


def gain_ratios(candidates: Sequence[Candidate]) -> list[float]:
    """Gain over IV (equation 4.3). A gain that ties with zero has ratio zero."""
    scores = [(candidate.gain, candidate.split_info) for candidate in candidates]
    return [gain / iv if gain > TOLERANCE and iv > TOLERANCE else 0.0 for gain, iv in scores]
