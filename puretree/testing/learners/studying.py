"""Finding out, for one way to call a learner, how to read it and what data it takes."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any, NamedTuple

from attrs import astuple, define, evolve, field

from puretree.testing.conventions import Spelling, Supports
from puretree.testing.learners.arguments import Data
from puretree.testing.learners.asking import possible_askings, predictors
from puretree.testing.learners.calls import Call, Grown
from puretree.testing.learners.outcomes import Probed
from puretree.testing.learners.parts import Reader
from puretree.testing.learners.probes import Probe, lopsided, probe, seeds, telling
from puretree.testing.learners.running import Crash, attempt, is_a_slip
from puretree.testing.learners.shapes import Shape, read_tree
from puretree.testing.learners.tracing import as_written, possible_shapes
from puretree.testing.tables import spelt_table
from puretree.testing.trees.forms import label_for

LABEL_SPELLINGS: tuple[Spelling, ...] = "text", "integers", "booleans", "digits"
CATEGORY_SPELLINGS: tuple[Spelling, ...] = "text", "integers", "digits"
MOST_NUMBERS_AS_CATEGORIES = 20

# Rounding a threshold is a sound learner's right, so the numbers are kept well apart.
PLAIN = Supports(
    numeric=True, close_numbers=False, fine_numbers=False, whole_numbers=False, integer_labels=False
)


class Findings(NamedTuple):
    """What came of a study."""

    learner: Probed
    supports: Supports
    witness: Probed  # The same learner, seen only by its tree if it shows one.
    missed: list[Probe]  # Each shows a fault, or else that another call would suit it better.


@define
class Study:
    """Scratch state for the probing of one call."""

    call: Call
    read: Mapping[str, str]  # What the user has stated about the nodes.
    predict: str | None
    seconds: float
    spellings: tuple[Spelling, ...]  # The ways to write labels that are worth trying.
    grown: dict[Probe, Grown | Crash] = field(factory=dict)
    readers: dict[Probe, Reader] = field(factory=dict)  # Many layouts are tried on each tree.

    def grow(self, probe: Probe) -> Grown | Crash:
        """What the call makes of a probe. It runs once."""
        if probe not in self.grown:
            self.grown[probe] = attempt(lambda: self.call(Data.of(probe.table)), self.seconds)
        return self.grown[probe]

    def runs_at_all(self) -> bool:
        """Whether it gets through a probe of any of the usual kinds."""
        plain = evolve(PLAIN, labels_as=self.spellings[0])
        coded = evolve(PLAIN, categories_as="integers", labels_as=self.spellings[:2][-1])
        usual = ("c", plain), ("N", coded), ("c", coded)
        return any(not isinstance(self.grow(seeds(*each)[0]), Crash) for each in usual)

    def answers(self, learner: Probed, probe: Probe) -> list[Any]:
        """The answers of its predictor if it has one, or else of its tree."""
        if isinstance(grown := self.grow(probe), Crash):
            return []
        if learner.asking:
            found = attempt(lambda: learner.answers(grown, probe.table, probe.asked), self.seconds)
        else:
            reader = self.readers.setdefault(probe, Reader(probe.table))

            def by_its_tree() -> list[Any]:
                tree = read_tree(grown.kept, learner.shapes, reader)
                return [label_for(tree, dict(zip(reader.names, row))) for row in probe.asked]

            found = attempt(by_its_tree, self.seconds)
        return found if isinstance(found, list) else []

    def score(self, learner: Probed, probes: Iterable[Probe]) -> int:
        """On how many probes it gives the right answers."""
        return sum(_labels(self.answers(learner, p), p) == p.expected for p in probes)

    def best(self, learners: Iterable[Probed], probes: list[Probe]) -> Probed | None:
        """The first of those that get the most probes right."""
        best, fewest = None, len(probes) + 1
        for learner in learners:
            wrong = list(islice((p for p in probes if not self.score(learner, [p])), fewest))
            if len(wrong) < fewest:
                best, fewest = learner, len(wrong)
            probes = list(dict.fromkeys([*wrong, *probes]))  # These may well rule out the next.
            if not fewest:
                break
        return best

    def shape(self, kind: str, supports: Supports) -> Shape | None:
        """The layout that best explains its trees for one kind of column."""
        found, simplest = [], seeds(kind, supports)[kind != "c"]
        probes = [*lopsided(kind, supports), *telling(kind, supports)]
        for seed in seeds(kind, supports):
            if isinstance(grown := self.grow(seed), Crash):
                continue
            reader = Reader(seed.table)
            shapes = (s for s in possible_shapes(grown.kept, reader) if self._is_as_stated(s))
            learners = (Probed(self.call, (shape,)) for shape in dict.fromkeys(shapes))
            likely = (learner for learner in learners if self.score(learner, [seed]))
            # Only the training rows show which way a value goes if it equals the threshold.
            own_rows = Probe(
                seed.table, tuple(map(tuple, Data.of(seed.table).rows)), tuple(seed.table.labels)
            )
            if best := self.best(likely, [own_rows, *probes]):
                found.append(best)
                # A learner that splits pure nodes hides its leaves, unless it runs out of tests.
                if self.score(best, [simplest]):
                    break
        best = (
            self.best(found, [seeds(kind, supports)[0], *probes])
            if found[1:]
            else next(iter(found), None)
        )
        return best.shapes[0] if best else None

    def _is_as_stated(self, shape: Shape) -> bool:
        return all(self.read.get(name, place) == place for name, place in shape.described().items())

    def asker(self, learner: Probed, kind: str, supports: Supports) -> Probed | None:
        """The learner with its best way to predict. That must at least tell two classes apart."""
        seed = seeds(kind, supports)[0]
        if isinstance(grown := self.grow(seed), Crash):
            return None

        def works(asker: Probed) -> bool:
            found = self.answers(asker, seed)
            is_misspelt = bool(learner.shapes) and any(map(is_a_slip, found))
            return is_misspelt or len(set(_labels(found, seed))) == 2

        def likely() -> Iterator[Probed]:
            tree = learner.own_tree(grown, seed.table)
            for function, owner in predictors(self.call.learner, grown, tree, self.predict):
                for group in possible_askings(function, owner, grown, tree):
                    askers = filter(works, (evolve(learner, asking=asking) for asking in group))
                    if first := next(askers, None):
                        yield from chain([first], askers)
                        break

        return self.best(likely(), [*lopsided(kind, supports), *telling(kind, supports)])

    def witness(self, kind: str, supports: Supports) -> Probed | None:
        """The learner with a way to see what it makes of one kind: its tree, or its answers."""
        if shape := self.shape(kind, supports):
            return Probed(self.call, (shape,))
        return self.asker(Probed(self.call), kind, supports)

    def kinds(self, supports: Supports) -> tuple[dict[str, Probed], Supports]:
        """A witness for each kind of column that it takes, and how it wants its categories.

        Data of the wrong kind often runs without an error, so running is not enough.
        """
        numbers = self.witness("N", supports)
        found = {"N": numbers} if numbers and self._cuts_numbers(numbers, supports) else {}
        for spelling in CATEGORY_SPELLINGS[: 1 if found else None]:
            spelt = evolve(supports, categories_as=spelling)
            if categories := self.witness("c", spelt):
                if not found or self._takes_categories_too(categories, spelt):
                    return {**found, "c": categories}, spelt
                break
        return {"N": numbers} if numbers else {}, supports

    def _cuts_numbers(self, learner: Probed, supports: Supports) -> bool:
        """A learner of categories may simply take each number for one."""
        kinds = "Nn" if learner.shapes else "N"
        return any(self.score(learner, lopsided(kind, supports)) == 2 for kind in kinds)

    def _takes_categories_too(self, learner: Probed, supports: Supports) -> bool:
        """A learner of thresholds may simply compare text in alphabetical order."""
        if learner.shapes:
            is_multiway = learner.shapes[0].relation == "each"
            return is_multiway or self.score(learner, lopsided("c", supports)) == 2
        middle = probe("00A 00A 10A 11B 11B 11B 02A 02A 02A", "cc", supports, unseen="01B")
        return bool(self.score(learner, [middle]))

    def findings(self) -> Findings | None:
        """How to read the learner and ask it, and the data that it takes."""
        witnesses: dict[str, Probed] = {}
        supports = PLAIN
        for spelling in self.spellings:
            found, spelt = self.kinds(evolve(PLAIN, labels_as=spelling))
            if len(found) > len(witnesses):
                witnesses, supports = found, spelt
            # Other labels can help only if these made it crash on the other kind of column.
            others = [self.grow(seeds(kind, spelt)[0]) for kind in "Nc" if kind not in witnesses]
            if witnesses and not any(isinstance(grown, Crash) for grown in others):
                break
        if not witnesses:
            return None
        kinds = "".join(witnesses)
        shapes = tuple(shape for witness in witnesses.values() for shape in witness.shapes)
        learner = Probed(self.call, shapes if len(shapes) == len(kinds) else ())
        asker = self.asker(learner, kinds[-1], supports)
        if asker and len(kinds) == 2 and not self.score(asker, seeds("N", supports)[:1]):
            asker = self.asker(learner, "N", supports)
        if (witness := learner if learner.shapes else asker) is None:
            return None
        supports = self._limits(witness, kinds, supports)
        written = tuple(self._as_written(shape, supports) for shape in learner.shapes)
        learner = Probed(self.call, written, asker.asking if asker else None)
        probes = [probe for kind in kinds for probe in telling(kind, supports)]
        return Findings(learner, supports, witness, self.missed(witness, probes))

    def missed(self, learner: Probed, probes: Iterable[Probe]) -> list[Probe]:
        """The probes that it gets wrong. No other call would make an endless one end."""
        wrong = (probe for probe in probes if not self.score(learner, [probe]))
        return [probe for probe in wrong if not getattr(self.grow(probe), "is_endless", False)]

    def _as_written(self, shape: Shape, supports: Supports) -> Shape:
        seed = seeds("N", supports)[0]
        grown = self.grow(seed)
        return (
            shape if isinstance(grown, Crash) else as_written(shape, grown.kept, Reader(seed.table))
        )

    def _limits(self, learner: Probed, kinds: str, supports: Supports) -> Supports:
        """The finer points of what it takes. Each is asked only of the simplest trees."""

        def takes(*probes: Probe) -> bool:
            return self.score(learner, probes) == len(probes)

        kind = kinds[0]
        supports = evolve(supports, numeric="N" in kinds, categorical="c" in kinds)
        is_binary = supports.categories_as != "text" and not takes(*lopsided("c", supports))
        many = probe("00A 10B 20C 30C 01A 11B 21C 31C", kind * 2, supports)
        if is_binary:
            many = probe("00A 01B 10C 11C", "cc", supports)
        elif not takes(probe("00A 10B 20A 30A", kind * 2, supports)):
            many = seeds(kind, supports)[0]  # It fails with two classes, so three tell nothing.
        changes: dict[str, Any] = {
            "max_categories": 2 if is_binary else supports.max_categories,
            "max_classes": 4 if supports.labels_as != "booleans" and takes(many) else 2,
            "integer_labels": supports.labels_as == "text"
            and takes(_labelled_7_and_8(kind, supports)),
            "mixed": len(kinds) < 2
            or any(takes(probe("00A 11B", k, supports)) for k in ("cN", "Nc")),
        }
        if supports.numeric:
            changes["whole_numbers"] = takes(*map(_in_whole_numbers, lopsided("N", supports)))
            changes["few_numbers"] = self._few_numbers(learner, supports) if len(kinds) == 2 else 0
        return evolve(supports, **changes)

    def _few_numbers(self, learner: Probed, supports: Supports) -> int:
        """Up to how many different numbers it takes for categories."""
        for count in range(3, MOST_NUMBERS_AS_CATEGORIES + 2):
            ways = [_with_few_numbers(count, evolve(supports, few_numbers=n)) for n in (0, count)]
            if not learner.shapes or self.score(
                evolve(learner, shapes=learner.shapes[:1]), ways[:1]
            ):
                return 0 if count == 3 else count - 1
            if not self.score(learner, ways[1:]):
                break
        return 0


def _labels(answers: list[Any], probe: Probe) -> tuple[Any, ...]:
    """The answers, if all of them are labels."""
    return tuple(answers) if all(map(Reader(probe.table).is_class, answers)) else ()


def _labelled_7_and_8(kind: str, supports: Supports) -> Probe:
    """Not 0 and 1, since a learner that loses the label 0 is at fault."""
    table, asked, expected = astuple(seeds(kind, supports)[0], recurse=False)
    numbers = dict(zip(table.classes, (7, 8)))
    labels, cells = [numbers[label] for label in table.labels], table.to_columns()
    table = table.from_columns(cells, labels, categorical=cells if kind == "c" else ())
    return Probe(table, asked, tuple(numbers[label] for label in expected))


def _in_whole_numbers(given: Probe) -> Probe:
    table, asked, expected = astuple(given, recurse=False)
    cells = {name: [int(2 * x) for x in column] for name, column in table.to_columns().items()}
    as_given = Supports(labels_as="text" if table.classes else "numbers")
    whole = tuple(tuple(int(2 * x) for x in row) for row in asked)
    return Probe(spelt_table(cells, table.labels, as_given, ()), whole, expected)


def _with_few_numbers(count: int, supports: Supports) -> Probe:
    """A column of this many numbers, of which only the second has a class of its own."""
    cells = [n + 0.5 for n in range(count)] * 6
    labels = ["B" if cell == 1.5 else "A" for cell in cells]
    table = spelt_table({"x0": cells, "x1": cells}, labels, supports, ())
    return Probe(table, tuple(zip(cells, cells))[:count], tuple(table.labels[:count]))
