"""One column's best test at a node, with its scores."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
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


def split_infos(candidates: Sequence[Candidate]) -> list[float]:
    """IV(a) for each candidate: the entropy of its branch sizes (Zhou, equation 4.4)."""
    sizes = list(zip_longest(*(candidate.sizes for candidate in candidates), fillvalue=0.0))
    return list(entropy(sizes).tolist()) if sizes else []


def gain_ratios(candidates: Sequence[Candidate]) -> list[float]:
    """Gain over IV (equation 4.3). A gain that ties with zero has ratio zero."""
    return [
        candidate.gain / split_info if min(candidate.gain, split_info) > TOLERANCE else 0.0
        for candidate, split_info in zip(candidates, split_infos(candidates))
    ]
