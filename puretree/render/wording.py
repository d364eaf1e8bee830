"""How tests read to a person: with short thresholds, and in the reader's language."""

from collections.abc import Iterable, Mapping
from math import isfinite
from typing import Any, Self

from attrs import evolve, frozen

from puretree.algorithms.oblique import Oblique
from puretree.algorithms.subsets import Subset
from puretree.data.errors import unknown
from puretree.data.paths import Path
from puretree.data.trees import forks
from puretree.data.values import Value, spell, spell_set
from puretree.render.chinese import CHINESE
from puretree.textbook.questions import Test, Threshold
from puretree.textbook.tree import Tree

LANGUAGES: Mapping[str, Mapping[str, str]] = frozendict(en={}, zh=CHINESE)
DIGITS = 6
MOST_CONDITIONS = 12

type Possible = Mapping[str, frozenset[Value]]  # The categories that can reach a node.


@frozen
class Wording:
    """Call it with an English phrase, and the values for its braces."""

    phrases: Mapping[str, str] = frozendict()
    cuts: Mapping[tuple[str, Any], float] = frozendict()  # Each column's thresholds, shortened.

    @classmethod
    def of(cls, shown: Tree | Iterable[Test], lang: str = "en") -> Self:
        """The wording for some tests that are shown together."""
        if lang not in LANGUAGES:
            raise unknown("language", lang, LANGUAGES)
        tests: Any = [node.test for node in forks(shown.root)] if isinstance(shown, Tree) else shown
        exact = {(test.column, test.value) for test in tests if type(test) in (Threshold, Oblique)}
        cuts = sorted(cut for cut in exact if isinstance(cut[1], float))
        short = {}
        for i, (column, value) in enumerate(cuts):
            neighbours = [other for name, other in cuts[max(i - 1, 0) : i + 2] if name == column]
            short[column, value] = shortened(value, [n for n in neighbours if n != value])
        return cls(LANGUAGES[lang], short)

    def __call__(self, phrase: str, *values: object) -> str:
        translated = self.phrases.get(phrase, phrase)
        return translated.format(*values) if values else translated

    def cut(self, column: str, value: Any) -> Any:
        """A threshold as it is shown."""
        return self.cuts.get((column, value), value)

    def answer(self, test: Any, branch: int, possible: Possible = frozendict()) -> str:
        """A branch's answer, without the categories that were ruled out above."""
        if type(test) in (Threshold, Oblique):
            test = evolve(test, value=self.cut(test.column, test.value))
        elif type(test) is Subset:
            left = possible_below(test, branch, possible)[test.column]
            values = [value for value in test.values if value in left]
            return f"= {spell(*values)}" if len(values) == 1 else self("in {}", spell_set(values))
        return str(test.answer(branch))

    def condition(self, test: Test, branch: int, possible: Possible = frozendict()) -> str:
        """What holds down a branch."""
        return f"{test.column} {self.answer(test, branch, possible)}"

    def test(self, test: Test) -> str:
        """A test as a whole."""
        is_ours = type(test) in (Threshold, Oblique, Subset)
        return self.condition(test, 0) if is_ours else str(test)

    def place(self, path: Path) -> str:
        """A path, without the start of a very long one."""
        steps = [self.condition(c.test, c.branch) for c in path.tail(MOST_CONDITIONS)]
        start = [self("depth {}, ...", len(path))] if len(path) > len(steps) else []
        return self(" and ").join([*start, *steps]) or self("the root")


def possible_below(test: Test, branch: int, possible: Possible) -> Possible:
    """The categories that can go on down a branch."""
    if type(test) is not Subset:
        return possible
    side = frozenset((test.first, test.second)[branch])
    return {**possible, test.column: side & possible.get(test.column, side)}


def shortened(value: float, neighbours: list[float]) -> float:
    """A threshold in six digits, or in as many as tell it from its neighbours.

    No digit before the point is dropped, nor the half of a cut between whole numbers.

    >>> shortened(1 / 3, []), shortened(1.0000012, [1.0000014]), shortened(1234567.5, [])
    (0.333333, 1.0000012, 1234567.5)
    """
    if not isfinite(value) or value % 0.5 == 0:
        return value
    for digits in range(max(DIGITS, len(f"{abs(value):.0f}") + 1), 17):
        own, *others = (float(f"{number:.{digits}g}") for number in (value, *neighbours))
        if own not in others:
            return own
    return value
