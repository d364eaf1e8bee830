"""Looking for a table on which a learner breaks a law, and making that table small."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import combinations
from typing import Any, NamedTuple

from attrs import define, field

from puretree.table import Table
from puretree.testing.conventions import Supports
from puretree.testing.laws import applicable, breaches
from puretree.testing.learners import run_learner
from puretree.testing.walking import Terms

MOST_SHRINKS = 300
MOST_TIMEOUTS = 20


class Failure(NamedTuple):
    """A broken law."""

    law: str
    reason: list[str]
    table: Table


class _Enough(BaseException):
    """Ends Hypothesis's shrinking early."""


@define
class Search:
    """Scratch state for one `check_learner`."""

    learn: Any
    terms: Terms
    supports: Supports
    laws: Collection[str]
    seconds: float
    progress: Callable[[int], None] | None
    examples: int = 0
    shrinks: int = 0
    timeouts: int = 0
    slowest: float = 0.0
    tested: set[str] = field(factory=set)
    failure: Failure | None = None

    def fails_on(self, table: Table) -> bool:
        """Try a table. Once a law is broken only that law counts. The smallest table is kept."""
        if self.timeouts >= MOST_TIMEOUTS:
            return False
        # A learner that hangs would make shrinking crawl, so it gets less time once it has.
        seconds = min(self.seconds, max(0.2, 5 * self.slowest)) if self.timeouts else self.seconds
        start = time.perf_counter()
        outcome = run_learner(self.learn, table, self.supports.weights, seconds)
        if not outcome.timed_out:
            self.slowest = max(self.slowest, time.perf_counter() - start)
        self.timeouts += outcome.timed_out
        self.tested.update(applicable(outcome))
        if self.failure is None:
            self.examples += 1
            if self.progress:
                self.progress(self.examples)
        # No law can be said to hold on a table where the learner crashes.
        wanted = [self.failure.law] if self.failure else [*self.laws, "finishes"]
        for law, reason in breaches(outcome, table, self.terms):
            if law in wanted:
                if self.failure is None or _size(table) <= _size(self.failure.table):
                    self.failure = Failure(law, reason, table)
                return True
        return False

    def generate(self, examples: int, seed: int, max_rows: int) -> None:
        """Let Hypothesis try tables, and shrink the first that fails."""
        from puretree.testing.strategies import tables  # First, since it says what to install.

        import hypothesis  # isort: skip

        @hypothesis.seed(seed)
        @hypothesis.settings(
            hypothesis.settings.get_profile("default"),
            max_examples=examples,
            database=None,
            deadline=None,
            derandomize=False,
            phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
            report_multiple_bugs=False,
            suppress_health_check=list(hypothesis.HealthCheck),
            verbosity=hypothesis.Verbosity.quiet,
        )
        @hypothesis.given(tables(self.supports, max_rows=max_rows))
        def keeps_the_laws(table: Table) -> None:
            self.shrinks += self.failure is not None
            if self.shrinks > MOST_SHRINKS or self.timeouts:
                raise _Enough
            if self.fails_on(table):
                raise _Broken

        # A learner that breaks ties at random, or keeps state, may not fail twice alike.
        with suppress(_Broken, _Enough, hypothesis.errors.Flaky):
            keeps_the_laws()

    def trim(self) -> None:
        """Drop rows and columns for as long as the law stays broken."""
        while self.failure and any(map(self.fails_on, self._smaller(self.failure.table))):
            pass

    def _smaller(self, table: Table) -> Iterator[Table]:
        columns, labels, weights = table.to_columns(), table.labels, table.weights.tolist()
        for name in columns if len(columns) > 1 else ():
            yield Table.from_columns(
                {n: v for n, v in columns.items() if n != name}, labels, weights
            )
        for n_dropped in (1, 2) if len(table) <= 16 else (1,):
            if len(table) - n_dropped >= self.supports.min_rows:
                for kept in combinations(range(len(table)), len(table) - n_dropped):
                    *values, y, w = (
                        [cells[i] for i in kept] for cells in (*columns.values(), labels, weights)
                    )
                    yield Table.from_columns(dict(zip(columns, values)), y, w)


class _Broken(Exception):
    """Tells Hypothesis that a table fails."""


def _size(table: Table) -> tuple[int, int]:
    return len(table), len(table.columns)
