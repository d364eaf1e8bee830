"""Finding out how to read what an adapter's `learn` returns, and how to ask it for predictions."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from attrs import define, evolve, field

from puretree.data.errors import PureTreeError
from puretree.testing.conventions import Conventions, Supports
from puretree.testing.learners.adapters import Adapter, Outcome
from puretree.testing.learners.asking import Predictor, askings, for_shares, predictors
from puretree.testing.learners.parts import KEY, VALUE, Reader, items
from puretree.testing.learners.probes import (
    Probe,
    clash,
    deep,
    lopsided,
    on_its_own_rows,
    pure,
    seeds,
    telling,
)
from puretree.testing.learners.running import CannotJudgeError, Crash, attempt
from puretree.testing.learners.shapes import Shape, defaults
from puretree.testing.learners.sources import Source
from puretree.testing.learners.tracing import as_written, possible_shapes
from puretree.testing.leaves import may_answer
from puretree.testing.trees.forms import MISSING, Fork, is_label, open_node
from puretree.testing.trees.views import view_of
from puretree.textbook.recipe import Recipe

MOST_HANGS = 3


@define
class Study:
    """Scratch state for the probing of one `learn`."""

    adapter: Adapter
    source: Source
    recipe: Recipe  # Only whether it is for classes matters here.
    read: Mapping[str, str]  # What the user has stated about the nodes.
    predict: str | None  # The name of the predictor, if the user has stated it.
    seconds: float
    liked: Collection[str] = ("X columns", "row dict")  # The forms of rows that are known to suit.
    target: str = "label"
    hangs: list[Crash] = field(factory=list)
    grown: dict[Reader, Outcome] = field(factory=dict, init=False)

    def grow(self, probe: Probe) -> Outcome:
        """What the learner makes of a probe. It runs once, and soon not at all if it hangs."""
        if probe.reader not in self.grown:
            if len(self.hangs) >= MOST_HANGS:
                return Outcome(crash=self.hangs[0])
            self.grown[probe.reader] = outcome = self.adapter.grow(probe.table, self.seconds)
            if outcome.crash and outcome.crash.error == "OutOfTime":
                self.hangs.append(outcome.crash)
        return self.grown[probe.reader]

    def answers(self, way: Adapter, probe: Probe) -> list[Any]:
        """The answers of its predictor if it has one, or else of its tree."""
        if (grown := self.grow(probe)).crash:
            return []

        def work() -> list[Any]:
            if way.predict:
                return way.answers(grown.returned, probe.reader, probe.asked)
            root = self._opened(way, probe)
            return [self._answer(root, way, probe, row) for row in probe.asked]

        found = attempt(work, self.seconds)
        return [found] if isinstance(found, Crash) else found

    def missed(self, way: Adapter, probes: Iterable[Probe]) -> list[Probe]:
        """The probes on which it does not give the right answers."""
        return [probe for probe in probes if _labels(self.answers(way, probe)) != probe.expected]

    def best(self, ways: Iterable[Adapter], probes: list[Probe]) -> Adapter | None:
        """The first of those that get the most probes right."""
        best, fewest = None, len(probes) + 1
        for way in ways:
            wrong = list(islice((p for p in probes if self.missed(way, [p])), fewest))
            if len(wrong) < fewest:
                best, fewest = way, len(wrong)
            probes = list(dict.fromkeys([*wrong, *probes]))  # These may well rule out the next.
            if not fewest:
                break
        return best

    def root(self, way: Adapter, probe: Probe) -> Any:
        """The top of its tree: a `Fork`, a label, or a `Crash` if it is neither."""
        grown = self.grow(probe)
        return grown.crash or attempt(lambda: self._opened(way, probe), self.seconds)

    def _opened(self, way: Adapter, probe: Probe, node: Any = MISSING) -> Any:
        if node is MISSING:
            node = way.tree(self.grow(probe).returned, probe.reader)
            node = node if way.shapes else view_of(node, probe.table, self.recipe).root
        return open_node(node, {column.name: column for column in probe.table.columns})

    def _answer(self, node: Any, way: Adapter, probe: Probe, row: Sequence[Any]) -> Any:
        cells = dict(zip(probe.reader.names, row))
        while isinstance(node, Fork):
            branch = node.test.branch(*(cells[name] for name in node.test.columns))
            if branch is None or node.children[branch] is MISSING:
                return MISSING
            node = self._opened(way, probe, node.children[branch])
        return node

    def makes_sense(self, way: Adapter, probe: Probe) -> bool:
        """Whether, read in this way, the rows reach leaves that suit them."""
        reached: dict[Any, list[int]] = {}
        answers = _labels(self.answers(way, on_its_own_rows(probe)))
        for number, answer in enumerate(answers):
            reached.setdefault(answer, []).append(number)
        return bool(answers) and all(
            may_answer(answer, probe.table.part(rows), Conventions(tolerance=1e-6))
            for answer, rows in reached.items()
        )

    def known_form(self, kinds: str, supports: Supports) -> Adapter | None:
        """The learner, if its trees for these kinds of column are in a known form."""
        way, probes = evolve(self.adapter, shapes=()), [seeds(kind, supports)[0] for kind in kinds]
        ran = [probe for probe in probes if not self.grow(probe).crash]
        splits = any(isinstance(self.root(way, probe), Fork) for probe in ran)
        has_default = any(defaults(self.grow(p).returned, {}, (), p.reader) for p in ran)
        is_known = splits and not (self.read or has_default)
        return way if is_known and all(self.makes_sense(way, probe) for probe in ran) else None

    def traced(self, kind: str, supports: Supports) -> Adapter | None:
        """The learner with the layout that best explains its trees for one kind of column."""
        found, simplest = [], seeds(kind, supports)[kind != "c"]
        probes = [*lopsided(kind, supports), *telling(kind, supports), clash(kind, supports)]
        for seed in seeds(kind, supports):
            if (grown := self.grow(seed)).crash:
                continue
            shapes = filter(self._is_as_stated, possible_shapes(grown.returned, seed.reader))
            ways = (evolve(self.adapter, shapes=(shape,)) for shape in dict.fromkeys(shapes))
            likely = (way for way in ways if not self.missed(way, [seed]))
            if best := self.best(likely, [on_its_own_rows(seed), *probes]):
                found.append(best)
                # A learner that splits pure nodes hides its leaves, unless it runs out of tests.
                if not self.missed(best, [simplest]):
                    break
        return self.best(found, [seeds(kind, supports)[0], *probes])

    def _is_as_stated(self, shape: Shape) -> bool:
        return all(self.read.get(name, place) == place for name, place in shape.described().items())

    def reading(self, kinds: str, supports: Supports) -> Adapter | None:
        """The learner with a way to read its trees, if there is one that can be trusted."""
        if known := self.known_form(kinds, supports):
            return known
        traced = {kind: way for kind in kinds if (way := self.traced(kind, supports))}
        shapes = [shape for way in traced.values() for shape in way.shapes or ()]
        way = evolve(self.adapter, shapes=tuple(shapes))
        if shapes and all(self.can_be_trusted(way, kind, supports) for kind in kinds):
            seed = seeds("N", supports)[0]
            written = (as_written(s, self.grow(seed).returned, seed.reader) for s in shapes)
            return evolve(way, shapes=tuple(written))
        # A tree in a known form is taken at its word, even if its faults leave it making no sense.
        way = evolve(way, shapes=())
        first = (
            each for kind in kinds for each in (seeds(kind, supports)[0], pure(kind, supports))
        )
        roots = [self.root(way, probe) for probe in first if not self.grow(probe).crash]
        is_known = not self.read and not any(isinstance(root, Crash) for root in roots)
        return way if is_known and any(root is not None for root in roots) else None

    def can_be_trusted(self, way: Adapter, kind: str, supports: Supports) -> bool:
        """A wrong layout invents faults. It shows in leaves that make no sense, or in no depth."""
        ran = [p for p in lopsided(kind, supports) if supports.max_categories > 2 or kind != "c"]
        ran = [p for p in (*ran, *telling(kind, supports)) if not self.grow(p).crash]
        roots = (self.root(way, probe) for probe in deep(kind, supports) if probe in ran)
        below = [child for root in roots if isinstance(root, Fork) for child in root.children]
        is_flat = bool(below) and not any(isinstance(child, Fork) for child in below)
        return bool(self.read) or (not is_flat and all(self.makes_sense(way, p) for p in ran))

    def asking(self, way: Adapter, kinds: str, supports: Supports) -> tuple[Adapter, list[str]]:
        """The learner with its predictor, if it has one, and the adapter's code for that."""
        ran = [seed for kind in kinds if not self.grow(seed := seeds(kind, supports)[0]).crash]
        if self.predict == "none" or not ran or self.grow(ran[0]).returned is None:
            return way, []
        held = _held(self.grow(ran[0]).returned, way)
        found = predictors(self.source, held, self.predict)
        if self.predict and not found:
            raise PureTreeError(f"there is no function or method {self.predict!r} to predict with")
        probes = [p for k in kinds for p in (*lopsided(k, supports), *telling(k, supports))]
        for predictor in found:
            codes = self._working(predictor, held, way, ran)
            if best := self.best(codes, probes):
                if shares := for_shares(codes[best], predictor, self.source, held):
                    with_shares = evolve(best, predict_proba=self.source.define(shares))
                    return with_shares, [codes[best], shares]
                return best, [codes[best]]
            if predictor.is_sure or self.predict:
                raise CannotJudgeError(self._unanswered(predictor, held, way, ran[0]))
        return way, []

    def _askings(self, predictor: Predictor, held: Collection[str], seed: Probe) -> Any:
        return askings(predictor, held, self.liked, self.target, seed.expected[0])

    def _working(
        self, predictor: Predictor, held: Collection[str], way: Adapter, seeds: list[Probe]
    ) -> dict[Adapter, str]:
        """The calls that tell two classes apart, or that fail as no other call could mend."""

        def works(asker: Adapter, seed: Probe) -> bool:
            found = self.answers(asker, seed)
            for crash in (answer for answer in found if isinstance(answer, Crash)):
                if crash.is_the_setups:
                    raise crash.as_error()
                return crash.error == "NameError" and way.shapes is not None
            return set(_labels(found)) == set(seed.expected)

        for group in self._askings(predictor, held, seeds[0]):
            askers = {evolve(way, predict=self.source.define(code)): code for code in group}
            if found := {a: c for a, c in askers.items() if any(works(a, s) for s in seeds)}:
                return found
        return {}

    def _unanswered(
        self, predictor: Predictor, held: Collection[str], way: Adapter, seed: Probe
    ) -> str:
        lines = [f"no call of {predictor.name} told two classes apart, which may be its bug."]
        gave = {
            code: self.answers(evolve(way, predict=self.source.define(code)), seed)[0]
            for group in self._askings(predictor, held, seed)
            for code in group
        }
        for code in sorted(gave, key=lambda code: isinstance(gave[code], Crash))[:1]:
            lines.append(f"  {code.rpartition('return ')[2]} gave {gave[code]}")
        advice = "Name another with --predict NAME, or judge only the tree with --predict none."
        return "\n".join([*lines, advice])


def _held(returned: Any, way: Adapter) -> dict[str, Any]:
    """What a predictor may belong to or need, each under the Python that reaches it."""
    code, node = "tree", returned
    held = {code: node}
    if isinstance(node, tuple) and len(node) == 2 and hasattr(node[0], "__dict__"):
        held = {"tree[0]": node[0], "tree[1]": node[1]} | held
    for step in way.shapes[0].root if way.shapes else ():
        if step in (KEY, VALUE):
            return held
        is_a_field = isinstance(step, str) and not isinstance(node, Mapping)
        code, node = code + (f".{step}" if is_a_field else f"[{step!r}]"), items(node).get(step)
    return {code: node} | held


def _labels(answers: list[Any]) -> tuple[Any, ...]:
    """The answers, if all of them are plain values."""
    return tuple(answers) if all(map(is_label, answers)) else ()
