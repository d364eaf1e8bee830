"""Working out what kind of learner this is, or saying what was tried."""

import importlib
import inspect
import operator
import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from attrs import astuple, evolve, frozen

from puretree.data.errors import PureTreeError, brief, unknown
from puretree.testing.conventions import Supports
from puretree.testing.learners.arguments import parameters
from puretree.testing.learners.calls import (
    DOES_OTHER_WORK,
    GROWS,
    Call,
    entry_points,
    possible_calls,
    stated_parts,
)
from puretree.testing.learners.loading import load
from puretree.testing.learners.outcomes import NO_TREE, Documented, Probed
from puretree.testing.learners.probes import probe, seeds
from puretree.testing.learners.programs import Program
from puretree.testing.learners.running import Crash, attempt
from puretree.testing.learners.studying import LABEL_SPELLINGS, Findings, Study
from puretree.testing.trees.forms import Fork, UnknownFormError, open_node
from puretree.textbook.recipe import Recipe
from puretree.textbook.tree import Tree

FILE = re.compile(r"(?P<file>.+\.(?:py|ipynb))(?::(?P<name>[\w.]+))?", re.S)
MODULE = re.compile(r"(?P<file>[\w.]+):(?P<name>[\w.]+)")
# A misspelt name or a division by zero, but not a method that text has and a number lacks.
OF_ANY_KIND = r"NameError|ZeroDivisionError|AttributeError: (?!'(numpy\.)?(str|int|float|NoneType))"
SECONDS_TO_PROBE = 10
MOST_CALLS = 400
MOST_RIVALS = 24

ADAPTER = """\
To judge it, add an adapter to its file and check `learn`:

def learn(columns, labels):  # {"x0": [...], "x1": [...]} and a label for each row
    rows = [[*cells, label] for *cells, label in zip(*columns.values(), labels)]
    tree = ...  # Call your learner here.
    return lambda row: ...  # Predict the label of {"x0": ..., "x1": ...}, or return the tree."""


class CannotJudgeError(PureTreeError):
    """A learner cannot be called or read, so nothing is known about whether it is right."""


@frozen
class Stated:
    """What the user says about a learner, in the report's own words, in place of probing."""

    call: str | None = None
    read: str | None = None
    predict: str | None = None


class Found(NamedTuple):
    """A learner that can be run, and the data that probing showed it to take."""

    learner: Documented | Probed
    supports: Supports | None = None
    refusals: tuple[Crash, ...] = ()  # What came of the numbers or categories that it cannot take.


def find(given: Any, recipe: Recipe, supports: Supports, stated: Stated, seconds: float) -> Found:
    """The way to run a learner, which may be given as "file:name"."""
    tried: list[str] = []
    is_regression = supports.labels_as == "numbers"
    deadline = time.monotonic() + SECONDS_TO_PROBE
    for learn in learners_at(os.fspath(given)) if isinstance(given, str | Path) else [given]:
        if not (callable(learn) or isinstance(learn, Program) or entry_points(learn)):
            raise PureTreeError("the learner must be a function, a class, a Program or 'file:name'")
        documented = Documented(learn, supports.weights)
        if stated == Stated() and _is_documented(documented, supports, seconds, tried):
            return Found(documented)
        if not isinstance(learn, Program):
            calls = possible_calls(learn, recipe, _with_weights(learn, stated.call, supports))
            spellings = (supports.labels_as,) if is_regression else LABEL_SPELLINGS
            study = partial(
                Study,
                read=stated_parts(stated.read),
                predict=stated.predict,
                seconds=min(seconds, 2),
                spellings=spellings,
            )
            if found := _best_call(calls, study, deadline, tried):
                return found
    tried = tried or ["no call suits its parameters and what was stated"]
    lines = "".join(f"  {line}\n" for line in list(dict.fromkeys(tried))[:6])
    task, recipe_name = ("classes", "cart") if is_regression else ("numbers", "regression")
    lines += f"If it predicts {task}, give a recipe for them, as with --algorithm {recipe_name}.\n"
    raise CannotJudgeError(
        "could not judge the learner: no way of calling it gave a tree or predictions for a table "
        f"that one column decides. Among those tried:\n{lines}{ADAPTER}"
    )


def learners_at(place: str) -> list[Any]:
    """What "file:name" or "module:name" names; for a file alone, whatever may be its learner."""
    if not (match := FILE.fullmatch(place) or MODULE.fullmatch(place)):
        raise PureTreeError(f"cannot load {place}: name a learner as in homework.py:createTree")
    module = load(Path(match["file"])) if match.re is FILE else _imported(match["file"], place)
    own = {n: v for n, v in vars(module).items() if getattr(v, "__module__", "") == module.__name__}
    if match["name"] is None:
        found = [value for name, value in own.items() if _looks_like_a_learner(name, value)]
        if not found:
            raise PureTreeError(f"name the learner too, as in {place}:createTree")
        return sorted(found, key=lambda v: (not inspect.isclass(v), v.__name__ != "learn"))
    name, _, method = match["name"].partition(".")
    if not hasattr(module, name):
        raise PureTreeError(f"cannot load {place}: {unknown('function or class', name, own)}")
    value = getattr(module, name)
    return [getattr(value, method, None) if method else value]


def _imported(name: str, place: str) -> Any:
    """A plain file is loaded like any homework. A package has to be imported whole."""
    if (path := Path(f"{name}.py")).is_file():
        return load(path)
    sys.path.insert(0, os.getcwd())
    if isinstance(module := attempt(lambda: importlib.import_module(name), 60), Crash):
        raise PureTreeError(f"cannot load {place}: {module}")
    return module


def _looks_like_a_learner(name: str, value: Any) -> bool:
    if inspect.isclass(value):
        return any(method for method, _, _ in entry_points(value))
    is_named_so = re.search(f"{GROWS}|tree", name) and not re.search(DOES_OTHER_WORK, name)
    return inspect.isfunction(value) and bool(is_named_so and parameters(value))


def _is_documented(
    learner: Documented, supports: Supports, seconds: float, tried: list[str]
) -> bool:
    """Whether it answers as `learn(columns, labels)`. If it is named so, any answer will do."""
    learn = learner.learn
    names = [parameter.name for parameter in parameters(learn)]
    says_so = isinstance(learn, Program) or names[:2] == ["columns", "labels"]
    kinds = "c" * supports.categorical + "N" * supports.numeric
    probes = [seeds(kind, supports)[0] for kind in kinds]
    for each in probes + [probe("0A 1A", kinds[0], supports)] * says_so:
        table, asked, expected = astuple(each, recurse=False)
        tree, answers, _, crash, _ = learner.run(table, asked, seconds if says_so else 1)
        if crash or (hasattr(learn, "fit") and tree is NO_TREE):
            tried += [f"learn(columns, labels): {crash}"] * says_so
        elif answers is not None:
            if says_so or tree is not NO_TREE or tuple(answers) == expected:
                return True
        else:
            root = tree.root if isinstance(tree, Tree) else tree
            opened = attempt(partial(open_node, root, {c.name: c for c in table.columns}), seconds)
            is_unknown = isinstance(opened, Crash) and opened.error == UnknownFormError.__name__
            if isinstance(opened, Fork) or (says_so and not is_unknown):
                return True
            tried += [f"learn(columns, labels): it returned {brief(tree)}"] * says_so
    return False


def _with_weights(learn: Any, stated: str | None, supports: Supports) -> str | None:
    if not supports.weights or "weights" in stated_parts(stated).values():
        return stated
    names = [p.name for _, _, given in entry_points(learn) for p in given if "weight" in p.name]
    return f"{stated or ''}, {names[0] if names else 'weights'}=weights"


def _best_call(
    calls: Iterator[Call], study_of: Callable[[Call], Study], deadline: float, tried: list[str]
) -> Found | None:
    """The first call that works, unless one of the next few gets more of the probes right."""
    waiting, put_off = list(calls)[:MOST_CALLS][::-1], set[str]()
    best: tuple[Study, Findings] | None = None
    lacking: list[Crash] = []
    while waiting and time.monotonic() < deadline:
        study = study_of(call := waiting.pop())
        if best:
            witness, missed = evolve(best[1].witness, call=call), best[1].missed
            if not missed:
                break
            if not study.score(witness, missed[:1]):
                continue
        # A call that crashes on the usual kinds of data waits until the others have been tried.
        is_due = best or str(call) in put_off or study.runs_at_all()
        findings, first = study.findings() if is_due else None, next(iter(study.grown.values()))
        crashes = [grown for grown in study.grown.values() if isinstance(grown, Crash)]
        if not (best or lacking) and (lacking := [c for c in crashes if c.is_the_setups]):
            waiting = waiting[-MOST_RIVALS:]  # A list may yet have the method that a frame lacks.
        if findings and (not best or _is_better(findings, best[1])):
            best, waiting = (study, findings), waiting[-MOST_RIVALS:]
        elif target := _target_wanted(call, crashes):
            waiting = [evolve(other, target=target) for other in (*waiting, call)]
        elif not is_due:
            put_off.add(str(call))
            waiting.insert(0, call)
        said = first if isinstance(first, Crash) else f"it returned {brief(first.result)}"
        tried += [f"{call}: {said}"] * (not is_due or str(call) not in put_off)
    if lacking and not best:
        raise cannot_run(lacking[0])
    return best and Found(best[1].learner, *_refusals(best[0], best[1].supports))


def _is_better(one: Findings, other: Findings) -> bool:
    """A call must not win by leaving out the kind of column on which the other went wrong."""
    kinds = [(found.supports.numeric, found.supports.categorical) for found in (one, other)]
    return len(one.missed) < len(other.missed) and all(map(operator.ge, *kinds))


def _refusals(study: Study, supports: Supports) -> tuple[Supports, tuple[Crash, ...]]:
    """An error that has nothing to do with the kind of a column does not excuse that kind."""
    crashes = []
    for kind, name in ("c", "categorical"), ("N", "numeric"):
        grown = None if getattr(supports, name) else study.grow(seeds(kind, supports)[0])
        if isinstance(grown, Crash) and re.match(OF_ANY_KIND, f"{grown.error}: {grown.message}"):
            supports = evolve(supports, **{name: True})  # type: ignore[arg-type]
        elif isinstance(grown, Crash):
            crashes.append(grown)
    return supports, tuple(crashes)


def _target_wanted(call: Call, crashes: list[Crash]) -> str | None:
    """Some learners have the name of the class column written into them."""
    for crash in crashes if call.target == "label" else ():
        wanted = re.match(r"\"?\[?'([^']+)'", crash.message) if crash.error == "KeyError" else None
        if wanted and not re.fullmatch(r"x\d|label|.", wanted[1], re.ASCII):
            return wanted[1]
    return None


def cannot_run(crash: Crash) -> CannotJudgeError:
    """The error for a learner that needs what is not installed."""
    return CannotJudgeError(
        "could not judge the learner: it needs a library, a file or an older version of a library "
        f"that is not here. Install that, or change the line.\n  {crash}"
    )
