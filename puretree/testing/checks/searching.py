"""Looking for the tables on which a learner breaks a law, and making each of them small."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import reduce
from itertools import combinations, islice
from math import inf

from attrs import define, field

from puretree.data.table import Table
from puretree.testing.checks.answers import rows_to_ask
from puretree.testing.checks.habits import Habit
from puretree.testing.checks.laws import Breach, Trial, breaches
from puretree.testing.conventions import Supports
from puretree.testing.learners.finding import cannot_run
from puretree.testing.learners.outcomes import Documented, Probed
from puretree.testing.tables import spelt_table
from puretree.testing.walking import Terms

BATCH = 50  # The search ends with the batch that first breaks a law, so that others show too.
SMALL = 10  # Rows. Such tables are quick to judge again under each habit.
MOST_HANGS = 3
MOST_SUSPECTS = 8
SECONDS_TO_SHRINK = 7


@define
class Search:
    """Scratch state for one `check_learner`."""

    learner: Documented | Probed
    strict: Terms
    laws: Collection[str]
    seconds: float
    # The habits that it may have, given the gains that it has passed up.
    allowed: Callable[[Terms, list[float]], Iterable[Habit]]
    habits: list[Habit] = field(factory=list)
    trials: list[Trial] = field(factory=list)
    hangs: int = 0
    durations: dict[int, float] = field(factory=dict)  # The longest, by the number of rows.
    judged: dict[tuple[int, Terms], list[Breach]] = field(factory=dict)

    @property
    def terms(self) -> Terms:
        """What it is held to, with its habits."""
        return reduce(lambda terms, habit: habit.apply(terms), self.habits, self.strict)

    def run(self, table: Table) -> Trial:
        """Run the learner. Once it has hung it gets less time, or the search would crawl."""
        usual = max(
            (t for n, t in self.durations.items() if n <= max(len(table), SMALL)), default=0
        )
        seconds = min(self.seconds, max(0.2, 3 * usual)) if self.hangs else self.seconds
        asked, start = rows_to_ask(table), time.monotonic()
        outcome = self.learner.run(table, asked, seconds)
        took = time.monotonic() - start
        if outcome.crash and outcome.crash.is_the_setups:
            raise cannot_run(outcome.crash)
        if outcome.crash is None:
            self.durations[len(table)] = max(took, self.durations.get(len(table), 0))
        elif outcome.crash.is_endless and took > min(0.1, seconds / 2):
            self.hangs += 1
        return Trial(table, asked, outcome)

    def counts(self, breach: Breach) -> bool:
        """Whether its law was asked for. None can be said to hold where the learner crashes."""
        return breach.law in self.laws or breach.law == "finishes"

    def faults(self, numbers: Iterable[int], terms: Terms) -> Iterator[tuple[int, Breach]]:
        """The breaches of any law in some of the trials. None is judged twice on the same terms."""
        for number in numbers:
            if (number, terms) not in self.judged:
                self.judged[number, terms] = list(breaches(self.trials[number], terms))
            yield from ((number, breach) for breach in self.judged[number, terms])

    def failing(self, numbers: Iterable[int], any_law: bool = False) -> list[int]:
        """Those of the trials that break a law."""
        found = self.faults(numbers, self.terms)
        return list(dict.fromkeys(n for n, breach in found if any_law or self.counts(breach)))

    def smallest(self, numbers: Iterable[int]) -> list[int]:
        """The few of these trials that have the fewest rows."""
        return sorted(numbers, key=lambda number: len(self.trials[number].table))[:MOST_SUSPECTS]

    def go_through(
        self, tables: Iterator[Table], deadline: float, progress: Callable[[int], None] | None
    ) -> None:
        """Try tables until a law is broken that no habit explains."""
        evidence: set[int] = set()
        while True:
            start = len(self.trials)
            for table in islice(tables, BATCH):
                self.trials.append(self.run(table))
                if progress:
                    progress(len(self.trials))
                if self.hangs >= MOST_HANGS or time.monotonic() > deadline:
                    break
            every = range(len(self.trials))
            evidence |= {n for n in every[:BATCH] if len(self.trials[n].table) <= SMALL}
            while failing := self.failing(every):
                before = self.terms
                evidence |= set(self.smallest(failing))
                self.explain(sorted(evidence))
                if self.terms == before or self.failing(evidence):
                    return
            if len(self.trials) < start + BATCH:
                return

    def explain(self, evidence: Sequence[int]) -> None:
        """Take up habits one at a time: each must mend some breaches, and make no new one."""
        # Most learners that are called C4.5 differ from it in too many ways to mend one by one.
        self.habits = [h for h in self.allowed(self.strict, []) if h.name == "plain-ratio"]
        while failing := self.failing(evidence, any_law=True):
            terms, held = self.terms, [habit.name for habit in self.habits]
            found = [breach for _, breach in self.faults(failing, terms)]
            gaps = [b.gap for b in found if b.law == "leaves_are_pure_or_exhausted"]
            known = {(number, breach.law) for number, breach in self.faults(failing, terms)}
            suspects = self.smallest(failing)
            laws = {breach.law for _, breach in self.faults(suspects, terms)}
            left = {
                habit: self.count(suspects, habit.apply(terms), known)
                for habit in self.allowed(self.strict, gaps)
                if habit.name not in held and any(map(habit.could_mend, laws))
            }
            before = self.count(suspects, terms, known)
            mending = (
                habit for habit in sorted(left, key=left.__getitem__) if left[habit] < before
            )
            sound = (h for h in mending if self.count(evidence, h.apply(terms), known) < inf)
            if (habit := next(sound, None)) is None:
                return
            self.habits.append(habit)

    def count(self, numbers: Iterable[int], terms: Terms, known: set[tuple[int, str]]) -> float:
        """How many breaches some trials have; infinity if one is not among those known."""
        count = 0
        for number, breach in self.faults(numbers, terms):
            if (number, breach.law) not in known:
                return inf
            count += 1
        return count

    def distinct_failures(self) -> list[tuple[Table, Breach]]:
        """The smallest table among the trials for each kind of breach."""
        found: dict[tuple[str, ...], tuple[Table, Breach]] = {}
        for number, breach in self.faults(range(len(self.trials)), self.terms):
            table = self.trials[number].table
            if breach.identity not in found or len(table) < len(found[breach.identity][0]):
                found[breach.identity] = table, breach
        return [(table, breach) for table, breach in found.values() if self.counts(breach)]

    def smallest_failures(
        self, supports: Supports, more: Iterator[Table]
    ) -> list[tuple[Table, Breach]]:
        """Each failure, shrunk. If all stay large, as near ties do, more tables are tried."""
        deadline = time.monotonic() + SECONDS_TO_SHRINK
        found = sorted(self.distinct_failures(), key=lambda failure: len(failure[0]))
        found = [self.shrunk(*failure, supports, deadline) for failure in found]
        while (
            found and min(len(table) for table, _ in found) > SMALL and time.monotonic() < deadline
        ):
            if (table := next(more, None)) is None:
                break
            for breach in islice(filter(self.counts, breaches(self.run(table), self.terms)), 1):
                again = self.shrunk(table, breach, supports, deadline)
                if breach.identity == found[0][1].identity and len(again[0]) < len(found[0][0]):
                    found[0] = again
        return found

    def shrunk(
        self, table: Table, breach: Breach, supports: Supports, deadline: float
    ) -> tuple[Table, Breach]:
        """Drop rows and columns for as long as the same law stays broken."""
        for smaller in smaller_tables(table, supports):
            if time.monotonic() > deadline:
                break
            for again in breaches(self.run(smaller), self.terms):
                if again.identity == breach.identity:
                    return self.shrunk(smaller, again, supports, deadline)
        return table, breach


def smaller_tables(table: Table, supports: Supports) -> Iterator[Table]:
    """Half of the table, the rows of one category, or all but a column, a row or two rows."""
    columns, labels, weights = table.to_columns(), table.labels, table.weights.tolist()
    categorical = [column.name for column in table.columns if column.kind == "categorical"]
    rows = range(len(table))

    def only(names: Iterable[str], kept: Sequence[int]) -> Table:
        cells = {name: [columns[name][i] for i in kept] for name in names}
        own_labels, own_weights = [labels[i] for i in kept], [weights[i] for i in kept]
        return spelt_table(cells, own_labels, supports, categorical, own_weights)

    for half in rows[::2], rows[1::2]:
        if supports.min_rows <= len(half) < len(rows):
            yield only(columns, half)
    for name in categorical:
        for value in table.values(name) if len(table.values(name)) > 1 else ():
            if len(kept := [i for i in rows if columns[name][i] == value]) >= supports.min_rows:
                yield only(columns, kept)
    for names in combinations(columns, len(columns) - 1) if len(columns) > 1 else ():
        yield only(names, rows)
    for n_dropped in (1, 2) if len(table) <= 16 else (1,):
        if len(table) - n_dropped >= supports.min_rows:
            yield from (only(columns, kept) for kept in combinations(rows, len(rows) - n_dropped))
