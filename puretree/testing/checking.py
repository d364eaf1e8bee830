"""Testing a learner against the laws, from Python or from pytest."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import islice
from math import inf
from typing import Any

from attrs import asdict, evolve

from puretree.algorithms.named import CLASSIC
from puretree.algorithms.oblique import ObliqueRecipe
from puretree.data.errors import PureTreeError, unknown
from puretree.data.table import Table
from puretree.render.typeset import show
from puretree.testing.checks.habits import HABITS, Habit, possible_habits
from puretree.testing.checks.laws import LAWS, applicable
from puretree.testing.checks.notes import about_the_data, about_the_learner, about_the_terms
from puretree.testing.checks.reports import Check, Failure
from puretree.testing.checks.reproducing import code_for
from puretree.testing.checks.searching import BATCH, Search
from puretree.testing.conventions import Conventions, Supports
from puretree.testing.learners.finding import ADAPTER, CannotJudgeError, Found, Stated, find
from puretree.testing.learners.outcomes import NO_TREE, Probed
from puretree.testing.learners.programs import Program
from puretree.testing.learners.settings import declared_numbers
from puretree.testing.tables import seeded_tables
from puretree.testing.walking import Terms
from puretree.textbook.recipe import ID3, Recipe

EXAMPLES = 1000
SECONDS_TO_SEARCH = 15  # Unless a number of examples is asked for.


def check_learner(
    learn: Any,
    recipe: Recipe = ID3,
    *,
    supports: Supports | Mapping[str, Any] | None = None,
    conventions: Conventions | None = None,
    habits: Iterable[str] = HABITS,
    call: str | None = None,
    read: str | None = None,
    predict: str | None = None,
    pruned: bool = False,
    laws: Iterable[str] = LAWS,
    examples: int | None = None,
    seed: int = 0,
    time_limit: float = 5.0,
    tables: Iterable[Table] | None = None,
    progress: Callable[[int], None] | None = None,
) -> Check:
    """Run a learner on generated tables, and report the smallest on which it breaks each law.

    The learner is a function, a class, a `Program`, or a place such as "homework.py:createTree".
    `learn(columns, labels)` is judged strictly. Any other is probed for how to call and read it,
    unless `call`, `read` and `predict` state that, and it may have any of the `habits`.
    `supports` pins its data: all of it, or as a dict, some. `time_limit` is in seconds for each
    table. `tables` replaces the generated ones.

    >>> report = check_learner(lambda columns, labels: labels[0])
    >>> report.law, len(report.counterexample)
    ('leaves_are_pure_or_exhausted', 2)
    """
    laws, habits = _known("law", laws, LAWS), _known("habit", habits, HABITS)
    if (
        not isinstance(recipe, Recipe)
        or (examples or 0) < 0
        or examples == 0
        or not 0 < time_limit < 1e6
    ):
        raise PureTreeError(
            "give a recipe such as ID3, 1 or more examples and a time limit above 0"
        )
    deadline = time.monotonic() + SECONDS_TO_SEARCH if examples is None and tables is None else inf
    pinned, stated = _pins(supports, learn, recipe), Stated(call, read, predict)
    found = find(learn, recipe, Supports(**pinned), stated, time_limit)
    data, learner = evolve(found.supports or Supports(), **pinned), found.learner
    is_probed = isinstance(learner, Probed)
    if is_probed and isinstance(recipe, ObliqueRecipe):
        raise CannotJudgeError(
            f"could not judge the learner: probing cannot read a test of a sum. {ADAPTER}"
        )
    prunes = pruned or (isinstance(learner, Probed) and learner.call.prunes)
    terms = Terms(recipe, conventions or Conventions(), prunes)

    allowed = _allowed_habits(found, data, habits, time_limit)
    search = Search(learner, terms, laws, time_limit, allowed)
    generated = islice(seeded_tables(data, seed), examples or EXAMPLES)
    deadline = max(deadline, time.monotonic() + SECONDS_TO_SEARCH / 2)
    search.go_through(
        generated if tables is None else map(recipe.kind.read, tables), deadline, progress
    )

    broken = (
        search.smallest_failures(data, generated) if tables is None else search.distinct_failures()
    )
    held = [habit.name for habit in search.habits]
    options = {"supports": pinned or None, "habits": held if is_probed else None, **asdict(stated)}
    failures = tuple(
        Failure(
            b.law,
            "\n".join(map(show, b.reason)),
            table,
            code_for(learn, terms, table, b.law, options),
        )
        for table, b in broken
    )
    tested = {law for trial in search.trials for law in applicable(trial.outcome, terms)}
    has_tree = any(trial.outcome.tree is not NO_TREE for trial in search.trials)
    notes = [
        *(about_the_learner(learner) if isinstance(learner, Probed) else ()),
        *(about_the_data(data) if tables is None else ()),
        *(f"On the kind of column that was not tried: {crash}" for crash in found.refusals),
        *about_the_terms(search),
        *(_better_recipes(search) if failures and tables is None else ()),
    ]
    return Check(
        recipe.name,
        tuple(law for law in laws if law in tested),
        len(search.trials),
        seed,
        failures,
        untested=tuple(law for law in laws if law not in tested),
        why_untested="no way to predict was found" if has_tree else "no tree could be read",
        habits=tuple(held),
        notes=tuple(notes),
    )


def _pins(
    supports: Supports | Mapping[str, Any] | None, learn: Any, recipe: Recipe
) -> dict[str, Any]:
    """What the user says about the data. How its cells are written is left to probing."""
    usual = asdict(Supports())
    if isinstance(supports, Supports):
        basic = "numeric", "categorical", "max_classes"
        supports = {n: v for n, v in asdict(supports).items() if n in basic or v != usual[n]}
    _known("field of Supports", pinned := dict(supports or {}), usual)
    if isinstance(learn, Program):  # A typed language can then rely on text.
        pinned["integer_labels"] = False
    if not recipe.kind.has_classes:
        pinned |= {"labels_as": "numbers", "integer_labels": False}
    return pinned


def _allowed_habits(
    found: Found, data: Supports, names: list[str], seconds: float
) -> Callable[[Terms, list[float]], list[Habit]]:
    if not isinstance(found.learner, Probed):
        return lambda terms, gaps: []
    declared = declared_numbers(found.learner.call, next(seeded_tables(data, 0)), seconds)
    return lambda terms, gaps: [
        h for h in possible_habits(terms, declared, gaps) if h.name in names
    ]


def _better_recipes(search: Search) -> Iterator[str]:
    """A learner may simply have been checked as the wrong algorithm."""
    for other in () if not search.strict.recipe.kind.has_classes else CLASSIC:
        name = other.name
        terms = evolve(search.terms, recipe=other)
        is_other = name != search.strict.recipe.name and len(search.trials) >= BATCH
        if is_other and not next(
            search.faults(range(len(search.trials))[-2 * BATCH :], terms), None
        ):
            yield f"These tables pass as {name}: if that is what it is, give --algorithm {name}"


def law_tests(
    learn: Any, recipe: Recipe = ID3, *, xfail: Mapping[str, str] | None = None, **options: Any
) -> Callable[[str], None]:
    """A pytest test for each law: `test_laws = law_tests(learn, pt.ID3)`.

    `xfail` maps each law that is expected to fail to the reason why. Other keywords go to
    `check_learner`.
    """
    import pytest

    expected = dict(xfail or {})
    for law in _known("law", expected, LAWS):
        if not (isinstance(expected[law], str) and expected[law].strip()):
            raise PureTreeError(f"give the reason why {law} is expected to fail")
    marks = {law: pytest.mark.xfail(reason=reason, strict=True) for law, reason in expected.items()}
    all_laws = cache(lambda: check_learner(learn, recipe, **options))

    @pytest.mark.parametrize("law", [pytest.param(law, marks=marks.get(law, ())) for law in LAWS])
    def test_law(law: str) -> None:
        report = all_laws()  # One run serves every test, unless it stopped at some other law.
        if not report.ok and law not in [failure.law for failure in report.failures]:
            report = check_learner(learn, recipe, laws=[law], **options)
        if not report.ok and law not in [failure.law for failure in report.failures]:
            pytest.skip("the learner fails before this law can be tested")
        if not report.ok:
            pytest.fail(str(report), pytrace=False)
        if law not in report.laws:
            pytest.skip("the law does not apply to what this learner returns")

    return test_law


def _known(what: str, names: Iterable[str], known: Mapping[str, str]) -> list[str]:
    names = [names] if isinstance(names, str) else list(names)
    for name in names:
        if name not in known:
            raise unknown(what, name, known)
    return names
