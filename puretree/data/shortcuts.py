"""What a table may ask of `fast/`. It gives the same results without, only more slowly."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol

from puretree.data.arrays import Array


class Shortcuts(Protocol):
    """The edge of the package hands this to a table that is larger than the book's."""

    def branches(self, table: Any, test: Any) -> Array | None:
        """The branch of each row, if the test is of a known kind."""

    def for_growing(self, table: Any, recipe: Any) -> Any:
        """The table, with shortcuts that may work ahead while this recipe grows one tree."""

    def parts(self, table: Any, test: Any) -> Sequence[Any] | None:
        """What `split` gave, if it has been called ahead of time."""

    def shortlist(self, table: Any, recipe: Any, within: float = 0.0) -> list[Any]:
        """For each column, at least the scored tests that come `within` this of winning."""

    def pieces(self, tree: Any, numbered: Any, rows: Any) -> list[Array] | None:
        """Which rows reach which leaves, and what share of each does, if the tests are known."""

    def each[T](
        self, work: Callable[[Any, Any], T], table: Any, items: Sequence[Any]
    ) -> Iterator[T]:
        """The work on a table for each item, in order, on several cores if that was asked for."""
