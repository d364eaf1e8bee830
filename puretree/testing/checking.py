"""Testing a learner against the laws, from Python or from pytest."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

from attrs import evolve

from puretree.recipe import ID3, Recipe
from puretree.render.typeset import show
from puretree.support.errors import PureTreeError, unknown
from puretree.table import Table
from puretree.testing.conventions import Conventions, Supports
from puretree.testing.laws import LAWS
from puretree.testing.programs import Program
from puretree.testing.reports import Check
from puretree.testing.reproducing import code_for
from puretree.testing.searching import Search
from puretree.testing.walking import Terms

# Most tables are small, so that a failure is easy to read. The rest reach what those cannot.
ROUNDS = (0.85, 10), (0.15, 30)


def check_learner(
    learn: Any,
    recipe: Recipe = ID3,
    *,
    supports: Supports | None = None,
    conventions: Conventions | None = None,
    pruned: bool = False,
    laws: Iterable[str] = LAWS,
    examples: int = 1500,
    seed: int = 0,
    time_limit: float = 5.0,
    tables: Iterable[Table] | None = None,
    progress: Callable[[int], None] | None = None,
) -> Check:
    """Run a learner on generated tables, and report the smallest on which it breaks a law.

    `learn(columns, labels)` returns a tree in any form that `audit` reads, or something that
    only predicts. It may also be an estimator with `fit` and `predict`, or a `Program`.
    `time_limit` is in seconds for each table. `tables` replaces the generated ones.

    >>> report = check_learner(lambda columns, labels: labels[0])
    >>> report.law, len(report.counterexample)
    ('leaves_are_pure_or_exhausted', 2)
    """
    laws = _known_laws([laws] if isinstance(laws, str) else laws)
    if not (callable(learn) or hasattr(learn, "fit") or isinstance(learn, Program)):
        raise PureTreeError("the learner must be a function, an estimator with fit, or a Program")
    if not isinstance(recipe, Recipe) or examples < 1 or not 0 < time_limit < 1e6:
        raise PureTreeError(
            "give a recipe such as ID3, 1 or more examples and a time limit above 0"
        )
    supports = supports or Supports()
    if isinstance(learn, Program):  # A typed language can then rely on text.
        supports = evolve(supports, integer_labels=False)
    terms = Terms(recipe, conventions or Conventions(), pruned)
    search = Search(learn, terms, supports, laws, time_limit, progress)
    if tables is not None:
        any(map(search.fails_on, tables))
    else:
        for share, max_rows in ROUNDS:
            if search.failure is None and (count := round(share * examples)):
                search.generate(count, seed, max_rows)
        search.trim()
    report = Check(
        recipe.name, tuple(law for law in laws if law in search.tested), search.examples, seed
    )
    if (failure := search.failure) is None:
        return report
    reason = "\n".join(map(show, failure.reason))
    code = code_for(learn, terms, supports, failure)
    return evolve(report, law=failure.law, reason=reason, counterexample=failure.table, code=code)


def law_tests(
    learn: Any, recipe: Recipe = ID3, *, xfail: Mapping[str, str] | None = None, **options: Any
) -> Callable[[str], None]:
    """A pytest test for each law: `test_laws = law_tests(learn, pt.ID3)`.

    `xfail` maps each law that is expected to fail to the reason why. Other keywords go to
    `check_learner`.
    """
    import pytest

    expected = dict(xfail or {})
    for law in _known_laws(expected):
        if not (isinstance(expected[law], str) and expected[law].strip()):
            raise PureTreeError(f"give the reason why {law} is expected to fail")
    marks = {law: pytest.mark.xfail(reason=reason, strict=True) for law, reason in expected.items()}
    all_laws = cache(lambda: check_learner(learn, recipe, **options))

    @pytest.mark.parametrize("law", [pytest.param(law, marks=marks.get(law, ())) for law in LAWS])
    def test_law(law: str) -> None:
        report = all_laws()  # One run serves every test, unless it stopped at some other law.
        if report.law not in (None, law):
            report = check_learner(learn, recipe, laws=[law], **options)
        if report.law == "finishes" != law:
            pytest.skip("the learner fails before this law can be tested")
        if not report.ok:
            pytest.fail(str(report), pytrace=False)
        if law not in report.laws:
            pytest.skip("the law does not apply to what this learner returns")

    return test_law


def _known_laws(names: Iterable[str]) -> list[str]:
    names = list(names)
    for name in names:
        if name not in LAWS:
            raise unknown("law", name, LAWS)
    return names
