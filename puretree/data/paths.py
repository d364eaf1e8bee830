"""Speaking of one node: the way there from the root, and what pruning decided there."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

from attrs import frozen

type Test = Any  # The tests are defined on top of this layer, so their class cannot be named here.


@frozen
class Condition:
    """One step down: a test, and the branch taken."""

    test: Test
    branch: int

    def __str__(self) -> str:
        return f"{self.test.column} {self.test.answer(self.branch)}"


@frozen(eq=False, repr=False, getstate_setstate=False)
class Path:
    """The conditions that lead to a node. A path shares all but its last with its parent."""

    # The parent's path, its test and the branch taken. The root has none.
    step: tuple[Path, Test, int] | None
    depth: int

    @property
    def last(self) -> Condition | None:
        """The condition that leads here from the parent."""
        return Condition(*self.step[1:]) if self.step else None

    @property
    def branch(self) -> int:
        """Which of its parent's branches leads here."""
        return self.step[2] if self.step else 0

    def down(self, test: Test, branch: int) -> Path:
        """The path to one child of a node that stands here and makes this test."""
        return Path((self, test, branch), self.depth + 1)

    def below(self, test: Test) -> list[Path]:
        """The paths to all its children."""
        return [self.down(test, branch) for branch in range(test.n_branches)]

    def tail(self, most: int) -> list[Condition]:
        """The last few conditions."""
        conditions: list[Condition] = []
        path = self
        while path.step and len(conditions) < most:
            path, test, branch = path.step
            conditions.append(Condition(test, branch))
        return conditions[::-1]

    def ending(self, most: int) -> str:
        """The path in words, without the start if it has more conditions than this."""
        if self.depth <= most:
            return str(self)
        return f"depth {self.depth}, ... and {' and '.join(map(str, self.tail(most)))}"

    def __iter__(self) -> Iterator[Condition]:
        return iter(self.tail(self.depth))

    def __len__(self) -> int:
        return self.depth

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Path) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return path_through, (tuple(self),)

    def __str__(self) -> str:
        return " and ".join(map(str, self)) or "the root"

    def __repr__(self) -> str:
        return f"<Path: {self}>"


ROOT = Path(None, 0)


def path_through(conditions: Iterable[Condition]) -> Path:
    """The path that meets these conditions in turn."""
    path = ROOT
    for condition in conditions:
        path = path.down(condition.test, condition.branch)
    return path


@frozen
class Decision:
    """A change that was weighed at one node: a figure as things stood, and with the change."""

    path: Path
    figure: str
    before: float
    after: float
    verdict: Literal["kept", "pruned", "raised"]
    change: Literal["pruning", "the split"] = "pruning"  # Pre-pruning weighs the split.
