"""Getting an adapter for a learner: its own if it is one, or else one that probing writes."""

import inspect
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from attrs import evolve, frozen

from puretree.data.errors import brief
from puretree.testing.learners.adapters import Adapter
from puretree.testing.learners.arguments import PADDED, parameters
from puretree.testing.learners.asking import SHARES
from puretree.testing.learners.calls import (
    Call,
    entry_points,
    possible_calls,
    stated_parts,
)
from puretree.testing.learners.kinds import PLAIN, Kinds
from puretree.testing.learners.limits import limits_of
from puretree.testing.learners.locating import says_it_is_an_adapter
from puretree.testing.learners.probes import Probe, pure, seeds
from puretree.testing.learners.programs import Runner
from puretree.testing.learners.running import CannotJudgeError, Crash
from puretree.testing.learners.sources import Source
from puretree.testing.learners.studying import MOST_HANGS, Study
from puretree.testing.settings import Settings, are_digits
from puretree.testing.trees.forms import Fork
from puretree.testing.trees.scikit import is_scikit_tree
from puretree.textbook.tree import Tree

MOST_CALLS = 400
MOST_STUDIES = 40
MOST_RIVALS = 24
UNREAD = (
    "it returned no tree that can be read with certainty, and no way to predict. Have an adapter "
    "return the nested form or define predict(tree, row), or state its nodes with --read. If it "
    "takes only one kind of column, give --no-numeric or --no-categorical."
)


class Found(NamedTuple):
    """An adapter that is ready to run, and what is known of its learner."""

    adapter: Adapter | Runner
    settings: Settings
    call: Call | None = None  # Only if probing wrote the adapter, as are all that follow.
    code: Sequence[str] = ()
    is_strict: bool = True
    left_out: Sequence[str] = ()
    limits: Mapping[str, list[float]] = frozendict()  # The values that its arguments may set.
    rivals: Sequence[Call] = ()  # The other calls that hand over the same settings.

    @property
    def shows_its_tree(self) -> bool:
        """Whether there is a way to read one."""
        return getattr(self.adapter, "shapes", ()) is not None

    def notes(self) -> Iterator[str]:
        """What probing found, in the words in which a user may state it."""
        if self.call:
            yield f"Called as: {self.call.source.name}({self.call})"
        for shape in getattr(self.adapter, "shapes", None) or ():
            yield f"{'Thresholds' if shape.is_numeric else 'Categories'} read as: {shape}"
        for code in self.code[1:]:
            yield f"Asked by: {code.rpartition('return ')[2].removeprefix('homework.')}"


@frozen
class Finder:
    """A learner, and what the user says of it. `call` and `predict` are as in the flags."""

    source: Source
    settings: Settings
    call: str | None
    predict: str | None
    seconds: float

    def find(self) -> Found:
        """The learner itself if it works as an adapter, or else one that is written for it."""
        learn, tried = self.source.learner, list[str]()
        says_so = says_it_is_an_adapter(learn, self.source.names)
        if self.call is None and callable(learn) and not hasattr(learn, "fit"):
            if found := self._as_it_is(says_so, tried):
                return found
            if says_so and self.source.name == "learn":
                why = f"it fails on the simplest tables.\n  {tried[0]}"
                raise CannotJudgeError(why, was_called=False)
        return self._written(tried)

    def _study(self, learn: Any, **more: Any) -> Study:
        adapter = Adapter(learn, self.settings.supports.weights)
        read = stated_parts(self.settings.said.get("read"))
        recipe = self.settings.recipes[0]
        return Study(adapter, self.source, recipe, read, self.predict, self.seconds, **more)

    def _spellings(self, spellings: Sequence[str]) -> list[dict[str, Any]]:
        """The ways to write labels that are worth trying. Classes named 0 and 1 may be either."""
        said = self.settings.said
        if "labels_as" in said or "labels_as" in self.settings.data:
            return [{}]
        if names := said.get("class_names"):
            is_open = are_digits(names) and isinstance(names[0], str)
            return [{}, {"labels_as": "integers"}] if is_open else [{}]
        return [{}, *({"labels_as": spelling} for spelling in spellings)]

    def _as_it_is(self, says_so: bool, tried: list[str]) -> Found | None:
        study = self._study(self.source.learner)
        kinds = _kinds(self.settings)

        def crashes(settings: Settings) -> list[Crash]:
            supports = settings.supports
            probes = (p for k in kinds for p in (seeds(k, supports)[0], pure(k, supports)))
            return [crash for probe in probes if (crash := study.grow(probe).crash)]

        settings = min(map(self.settings.over, self._spellings(())), key=lambda s: len(crashes(s)))
        if len(failed := crashes(settings)) == 2 * len(kinds):
            if says_so and failed[0].is_the_setups:
                raise failed[0].as_error()
            tried += [f"learn(columns, labels): {failed[0]}"] * says_so
            return None
        first = [seeds(kind, settings.supports)[0] for kind in kinds]
        if says_so or self._answers_as_an_adapter(study, first):
            return Found(self._completed(study, settings)[0], settings)
        return None

    def _answers_as_an_adapter(self, study: Study, first: list[Probe]) -> bool:
        known = evolve(study.adapter, shapes=())
        return any(
            isinstance(study.root(known, probe), Fork)
            or inspect.isroutine(study.grow(probe).returned)
            for probe in first
        )

    def _completed(self, study: Study, settings: Settings) -> tuple[Adapter, list[str]]:
        """Every adapter is read and asked in this one way, whoever wrote its `learn`."""
        kinds, supports, code = _kinds(settings), settings.supports, list[str]()
        way = study.reading(kinds, supports) or study.adapter
        first = [seeds(kind, supports)[0] for kind in kinds]
        returned = [study.grow(probe).returned for probe in first]
        names = self.source.names if study.adapter.learn is self.source.names.get("learn") else {}
        own = [p.name for p in parameters(names.get("predict"))][1:] in (["row"], ["columns"])
        if own and self.predict is None:
            way = evolve(way, predict=names["predict"], predict_proba=names.get(SHARES))
        elif self.predict is None and any(map(inspect.isroutine, returned)):
            code = ["def predict(tree, row):\n    return tree(row)"]
            way = evolve(way, predict=self.source.define(code[0]))
        else:
            way, code = study.asking(way, kinds, supports)
        answers = [a for probe in first for a in study.answers(way, probe)] if way.predict else []
        if answers and all(isinstance(answer, Crash) for answer in answers):
            raise CannotJudgeError(f"its predictor fails on the simplest tables.\n  {answers[0]}")
        if way.shapes is None and way.predict is None:
            raise CannotJudgeError(f"{UNREAD}\n  It returned {brief(max(returned, key=bool))}")
        return way, code

    def _written(self, tried: list[str]) -> Found:
        recipe = self.settings.recipes[0] if "algorithm" in self.settings.said else None
        calls = possible_calls(self.source, recipe, self._with_weights())[:MOST_CALLS]
        if not (best := self._best_call(calls, tried)):
            lines = "".join(f"\n  {line}" for line in list(dict.fromkeys(tried))[:6])
            raise CannotJudgeError(
                "no call that suits its parameters gave a tree or predictions for a table that one "
                f"column decides.{lines}\nState its arguments with --call, as in 'data=rows, "
                "labels=names', name the columns and classes that it needs with "
                "--column-names and --class-names, or mend the adapter below and check that.",
                self.source.adapter([self._start(calls)], self.settings.said),
                was_called=False,
            )
        call, kinds = best
        first = kinds.study.grow(seeds(next(iter(kinds.witnesses)), kinds.supports)[0]).returned
        kinds.settle()
        is_strict = is_scikit_tree(first) or isinstance(getattr(first, "tree_", None), Tree)
        strict = {name: kinds.found[name] for name in kinds.found.keys() & {"categorical"}}
        settings = self.settings.over(strict if is_strict else kinds.settings)
        code = [call.code()]
        try:
            if kinds.doubts:
                raise CannotJudgeError("\nAlso, ".join(kinds.doubts))
            adapter, asking = self._completed(self._study_of(call), settings)
        except CannotJudgeError as error:
            raise CannotJudgeError(error.why, self.source.adapter(code, settings.said)) from None
        witness = evolve(adapter, predict=None) if adapter.shapes is not None else adapter

        def fits(other: Call, probe: Probe) -> bool:
            return not self._study_of(other).missed(witness, [probe])

        limits = {} if is_strict else limits_of(call, settings.supports, fits)
        settings = settings.over({"pruned": True} if call.prunes else {})
        alike = (
            evolve(call, setup=c.setup, arguments=c.arguments)
            for c in calls[:MOST_RIVALS]
            if c.method == call.method
        )
        rivals = [other for other in alike if other != call and other.literals == call.literals]
        left_out = kinds.left_out[: len(strict) if is_strict else None]
        return Found(adapter, settings, call, code + asking, is_strict, left_out, limits, rivals)

    def _study_of(self, call: Call, hangs: list[Crash] | None = None) -> Study:
        more = {"liked": call.forms.values(), "target": call.target}
        learn = self.source.define(call.code())
        return self._study(learn, **more, hangs=[] if hangs is None else hangs)

    def _best_call(self, calls: list[Call], tried: list[str]) -> tuple[Call, Kinds] | None:
        """The first call that works, unless one of the next few does better on the probes."""
        best: tuple[tuple[bool, bool, int], Call, Kinds] | None = None
        hangs, crashes = list[Crash](), list[Crash]()
        missed: list[tuple[Adapter, Probe]] = []
        for call, study in islice(self._in_turn(calls, hangs, tried, crashes), MOST_STUDIES):
            if best and all(study.missed(way, [probe]) for way, probe in missed):
                continue
            if kinds := self._kinds_of(study):
                wrong = kinds.missed()
                crashed = any(study.grow(probe).crash for _, probe in wrong)
                rank = crashed, not PADDED.isdisjoint(call.forms.values()), len(wrong)
                # A call must not win by leaving out the kind of column on which another failed.
                if not best or (rank < best[0] and kinds.witnesses.keys() >= {*best[2].witnesses}):
                    best, missed = (rank, call, kinds), wrong
                if not missed:
                    break
        if not best and (lacking := [crash for crash in crashes if crash.is_the_setups]):
            raise lacking[0].as_error()
        return best and best[1:]

    def _in_turn(
        self, calls: list[Call], hangs: list[Crash], tried: list[str], crashes: list[Crash]
    ) -> Iterator[tuple[Call, Study]]:
        """Those that crash on the usual kinds of data wait until the others have been tried."""
        spellings = [self.settings.over(each).data for each in self._spellings(["integers"])]
        coded = {"categories_as": "integers"} | spellings[-1]
        usual = [
            seeds(kind, Settings({**PLAIN, **data}).supports)[0]
            for kind, data in (("c", spellings[0]), ("N", coded), ("c", coded))
        ]
        put_off = []
        for call in calls:
            if len(hangs) >= MOST_HANGS:
                return
            study = self._study_of(call, hangs)
            if target := _target_wanted(study.grow(usual[0]).crash or study.grow(usual[1]).crash):
                other = self._study_of(named := evolve(call, target=target), hangs)
                call, study = (named, other) if named.code() != call.code() else (call, study)
            first = study.grow(usual[0])
            tried.append(f"{call}: {first.crash or f'it returned {brief(first.returned)}'}")
            if ran := next((g for g in map(study.grow, usual) if not g.crash), None):
                if call.method and any(ran.returned[1] is each for each in (None, ran.returned[0])):
                    call = evolve(call, keeps_result=False)
                    study = self._study_of(call, hangs)
                yield call, study
            else:
                crashes += filter(None, (study.grow(probe).crash for probe in usual))
                put_off.append((call, study))
        yield from put_off[:MOST_RIVALS]

    def _kinds_of(self, study: Study) -> Kinds | None:
        """What a call takes, with the first way of writing labels on which it does best."""
        best = None
        for spelling in self._spellings(["integers", "digits", "booleans"]):
            if best and (not best[0] or spelling["labels_as"] == "booleans"):
                break
            kinds = Kinds(study, self.settings.over(spelling).data, dict(spelling))
            kinds.find_witnesses()
            # Other labels may help if these made it crash on the other kind of column.
            first = [seeds(kind, kinds.supports)[0] for kind in _kinds(self.settings)]
            faults = len(kinds.missed()) + sum(bool(study.grow(probe).crash) for probe in first)
            if kinds.witnesses and (not best or faults < best[0]):
                best = faults, kinds
        return best and best[1]

    def _with_weights(self) -> str | None:
        if not self.settings.supports.weights or "weights" in stated_parts(self.call).values():
            return self.call
        every = (p.name for _, _, given in entry_points(self.source.learner) for p in given)
        return f"{self.call or ''}, {next((n for n in every if 'weight' in n), 'weights')}=weights"

    def _start(self, calls: list[Call]) -> str:
        """The likeliest call or, if none suits its parameters, one with gaps to fill in."""
        method, *parts = next(iter(entry_points(self.source.learner)), (None, [], []))
        setup, given = (
            tuple((p.name, "...") for p in part if p.default is p.empty) for part in parts
        )
        return (calls[0] if calls else Call(self.source, method, setup, given)).code()


def _kinds(settings: Settings) -> str:
    return "c" * settings.supports.categorical + "N" * settings.supports.numeric


def _target_wanted(crash: Crash | None) -> str | None:
    """Some learners have the name of the class column written into them."""
    wanted = crash and crash.error == "KeyError" and re.match(r"\"?\[?'([^']+)'", crash.message)
    return wanted[1] if wanted and not re.fullmatch(r"x\d|label|.", wanted[1], re.ASCII) else None
