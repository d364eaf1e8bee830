"""Looking for the tables on which a learner breaks a law, and making each of them small."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import combinations, islice

from attrs import define, field

from puretree.data.table import Table
from puretree.testing.checks.answers import rows_to_ask
from puretree.testing.checks.habits import Variant
from puretree.testing.checks.laws import Breach, Trial, breaches
from puretree.testing.conventions import Supports
from puretree.testing.learners.adapters import Adapter
from puretree.testing.learners.programs import Runner
from puretree.testing.tables import spelt_table
from puretree.testing.walking import Terms

BATCH = 50  # The search ends with the batch that first breaks a law, so that others show too.
SMALL = 10  # Rows.
MOST_RUNS = 400  # For shrinking one failure. Work is counted and not timed, so that it repeats.
RUNS_FOR_A_HANG = 200


@define
class Search:
    """Scratch state for one `check_learner`: the trials, and what each variant makes of them."""

    learner: Adapter | Runner
    base: Terms
    laws: Collection[str]  # Those that count.
    seconds: float
    trials: list[Trial] = field(factory=list)
    witnesses: list[int] = field(factory=list)  # The trials that have ruled out some variant.
    judged: dict[Variant, tuple[Terms, dict[int, list[Breach]]]] = field(factory=dict)
    runs_left: int = 0

    def run(self, table: Table) -> Trial:
        """Run the learner."""
        asked = rows_to_ask(table)
        outcome = self.learner.run(table, asked, self.seconds)
        for crash in outcome.crash, *(outcome.answers or ()):
            if getattr(crash, "is_the_setups", False):
                raise crash.as_error()  # type: ignore[union-attr]
        trial = Trial(table, asked, outcome)
        self.runs_left -= RUNS_FOR_A_HANG if trial.hung else 1
        return trial

    def breaches(self, number: int, variant: Variant) -> list[Breach]:
        """The breaches of any law in one trial."""
        if variant not in self.judged:
            self.judged[variant] = variant.terms(self.base), {}
        terms, known = self.judged[variant]
        if number not in known:
            known[number] = list(breaches(self.trials[number], terms))
        return known[number]

    def failing(self, variant: Variant, numbers: Iterable[int] | None = None) -> Iterator[int]:
        """Those of the trials, or of some, that break a law that counts."""
        for number in range(len(self.trials)) if numbers is None else numbers:
            if any(breach.law in self.laws for breach in self.breaches(number, variant)):
                yield number

    def holds(self, variant: Variant) -> bool:
        """Whether no witness rules it out. One that does is asked first next time."""
        for number in self.failing(variant, self.witnesses):
            self.witnesses.remove(number)
            self.witnesses.insert(0, number)
            return False
        return True

    def go_through(
        self,
        tables: Iterator[Table],
        accounts: Callable[[], Iterator[Variant]],
        progress: Callable[[int], None],
    ) -> Variant | None:
        """The first of the accounts that holds on every table. Once none does, the search ends."""
        variant = next(accounts(), None)
        while variant and (batch := list(islice(tables, BATCH))):
            for table in batch:
                self.trials.append(self.run(table))
                progress(len(self.trials))
                if self.trials[-1].hung and "finishes" in self.laws:
                    break
            while variant and (failing := list(self.failing(variant))):
                self.witnesses.insert(0, min(failing, key=lambda n: len(self.trials[n].table)))
                variant = next(accounts(), None)
        return variant

    def distinct_failures(self, variant: Variant) -> list[tuple[Trial, Breach]]:
        """The smallest table among the trials for each kind of breach, smallest first."""
        found: dict[tuple[str, ...], tuple[Trial, Breach]] = {}
        for number in sorted(self.failing(variant), key=lambda n: len(self.trials[n].table)):
            for breach in self.breaches(number, variant):
                found.setdefault(breach.identity, (self.trials[number], breach))
        return [(trial, breach) for trial, breach in found.values() if breach.law in self.laws]

    def smallest_failures(
        self, variants: Sequence[Variant], supports: Supports, more: Iterator[Table]
    ) -> list[tuple[Trial, Breach]]:
        """Each failure under the first variant, shrunk for as long as it is one under them all.

        If all stay large, as near ties do, more tables are tried.
        """
        terms, found = [variant.terms(self.base) for variant in dict.fromkeys(variants)], []
        for trial, breach in self.distinct_failures(variants[0]):
            self.runs_left = MOST_RUNS
            found.append(self._shrunk(trial, breach, terms, supports))
        found.sort(key=lambda failure: len(failure[0].table))
        self.runs_left = 3 * MOST_RUNS
        while len(found[0][0].table) > SMALL and self.runs_left > 0 and (table := next(more, None)):
            if again := self._same(self.run(table), found[0][1], terms):
                again = self._shrunk(*again, terms, supports)
                found[0] = min(found[0], again, key=lambda failure: len(failure[0].table))
        return found

    def _shrunk(
        self, trial: Trial, breach: Breach, terms: list[Terms], supports: Supports
    ) -> tuple[Trial, Breach]:
        """Drop rows and columns for as long as the same law stays broken."""
        for smaller in smaller_tables(trial.table, supports):
            if self.runs_left <= 0:
                break
            if again := self._same(self.run(smaller), breach, terms):
                return self._shrunk(*again, terms, supports)
        return trial, breach

    def _same(
        self, trial: Trial, breach: Breach, every: list[Terms]
    ) -> tuple[Trial, Breach] | None:
        def under(terms: Terms) -> Breach | None:
            return next((b for b in breaches(trial, terms) if b.identity == breach.identity), None)

        again = under(every[0])
        return (trial, again) if again and all(map(under, every[1:])) else None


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
    may_lose_one = len(columns) > 1 and not supports.column_names
    for names in combinations(columns, len(columns) - 1) if may_lose_one else ():
        yield only(names, rows)
    for n_dropped in (1, 2) if len(table) <= 16 else (1,):
        if len(table) - n_dropped >= supports.min_rows:
            yield from (only(columns, kept) for kept in combinations(rows, len(rows) - n_dropped))
