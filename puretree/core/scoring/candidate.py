"""One column's best test at a node, with its scores."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from puretree.core.impurity import entropy
from puretree.core.questions import Test
from puretree.core.ties import TOLERANCE


class Candidate(NamedTuple):
    """A scored test. Most candidates lose, so the test itself is made only on request."""

    position: int  # Of the column in the table.
    gain: float
    sizes: Sequence[float]  # The weights over which the split information is taken.
    make_test: Callable[[int], Test]
    key: int  # What `make_test` needs.

    @property
    def test(self) -> Test:
        """The test that was scored."""
        return self.make_test(self.key)

    @property
    def split_info(self) -> float:
        """IV(a): the entropy of the branch sizes (Zhou, equation 4.4)."""
        return float(entropy(self.sizes))

    @property
    def ratio(self) -> float:
        """The gain ratio (equation 4.3). A gain that ties with zero has ratio zero."""
        split_info = self.split_info
        return self.gain / split_info if min(self.gain, split_info) > TOLERANCE else 0.0
