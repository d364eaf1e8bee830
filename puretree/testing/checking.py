"""Testing a learner against the laws, from Python or from pytest."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

from attrs import asdict, evolve

from puretree.data.errors import PureTreeError
from puretree.data.table import Table
from puretree.testing.checks.answers import rows_to_ask
from puretree.testing.checks.judging import Run
from puretree.testing.checks.laws import LAWS
from puretree.testing.checks.reports import Check
from puretree.testing.conventions import Conventions, Supports
from puretree.testing.learners.finding import Finder, Found
from puretree.testing.learners.loading import DECLARATION
from puretree.testing.learners.locating import sources
from puretree.testing.learners.probes import probe
from puretree.testing.learners.programs import Program, running
from puretree.testing.learners.running import CannotJudgeError
from puretree.testing.learners.sources import Source
from puretree.testing.settings import SUPPORTS, Settings, known, of_recipe
from puretree.testing.trees.plain import AS_REGRESSION
from puretree.textbook.recipe import Recipe

EXAMPLES = 1000


def check_learner(
    learn: Any,
    recipe: Recipe | str | None = None,
    *,
    supports: Supports | Mapping[str, Any] | None = None,
    conventions: Conventions | None = None,
    habits: Iterable[str] | None = None,
    call: str | None = None,
    read: str | None = None,
    predict: str | None = None,
    pruned: bool = False,
    settings: Mapping[str, Any] | None = None,
    laws: Iterable[str] = LAWS,
    xfail: Iterable[str] = (),
    examples: int | None = None,
    seed: int = 0,
    time_limit: float = 5.0,
    tables: Iterable[Table] | None = None,
    progress: Callable[[int], None] | None = None,
) -> Check:
    """Run a learner on generated tables, and report the smallest on which it breaks each law.

    The learner is a function, a class, a `Program`, or a place such as "homework.py:createTree".
    Unless it is an adapter, `learn(columns, labels)`, probing writes one for it. With no recipe,
    each is tried. `settings` is a dict like an adapter's `PURETREE`. `time_limit` is in seconds
    for each table. `tables` replaces the generated ones.

    >>> report = check_learner(lambda columns, labels: labels[0], "id3")
    >>> report.law, len(report.counterexample)
    ('leaves_are_pure_or_exhausted', 2)
    """
    if (examples is not None and examples < 1) or not 0 < time_limit < 1e6:
        raise PureTreeError("give 1 or more examples, and a time limit above 0")
    if tables is not None and not (tables := list(tables)):
        raise PureTreeError("give at least one table")
    keywords = {**of_recipe(recipe), **_pins(supports), **_changed(conventions or Conventions())}
    keywords |= {"habits": habits, "read": read, "pruned": pruned or None}
    said = Settings.of(keywords).over(Settings.of(settings or {}).said)
    run = Run(
        given=learn,
        call=call,
        predict=predict,
        laws=known("law", laws, LAWS),
        xfail=known("law", xfail, LAWS),
        examples=examples or EXAMPLES,
        seed=seed,
        seconds=time_limit,
        tables=tables,
        progress=progress or (lambda n_tables: None),
    )
    if isinstance(learn, Program):
        return _either_task(lambda settings: _check_program(learn, settings, run), said)
    named = said.recipes[0] if "algorithm" in said.said else None
    return _check_one_of(sources(learn, named), said, run)


def _pins(supports: Supports | Mapping[str, Any] | None) -> dict[str, Any]:
    """What the user says about the data. How its cells are written is left to probing."""
    if isinstance(supports, Supports):
        basic = {
            name: getattr(supports, name) for name in ("numeric", "categorical", "max_classes")
        }
        return basic | _changed(supports)
    known("field of Supports", supports or {}, SUPPORTS)
    return dict(supports or {})


def _changed(record: Supports | Conventions) -> dict[str, Any]:
    usual = asdict(type(record)())
    return {name: value for name, value in asdict(record).items() if value != usual[name]}


def _check_one_of(found: list[Source], said: Settings, run: Run) -> Check:
    """The first learner of a file that can be run, and is not simply another algorithm."""
    errors, reports = list[CannotJudgeError](), list[Check]()
    for source in found:

        def check(settings: Settings, source: Source = source) -> Check:
            return run.judge(Finder(source, settings, run.call, run.predict, run.seconds).find())

        declared = Settings.of(source.names.get(DECLARATION, {})).said
        try:
            report = _either_task(check, Settings.of(said.over(declared).said))
        except CannotJudgeError as error:
            if error.was_called and not reports:
                raise
            errors.append(error)
            continue
        others = ", ".join(other.name for other in found if other is not source)
        listed = [f"Checked {source.name}. To check another, name it after a colon: {others}"]
        reports.append(evolve(report, notes=(*listed * bool(others), *report.notes)))
        if "--algorithm" not in report.passes_with:
            return reports[-1]
    if not reports:
        raise errors[0]
    return reports[0]


def _either_task(check: Callable[[Settings], Check], said: Settings) -> Check:
    """With no algorithm given, a learner that answers with means is judged as regression."""
    if "algorithm" in said.said or "class_names" in said.said:
        return check(said)
    as_regression = said.over({"algorithm": "regression"})
    try:
        report = check(said)
    except CannotJudgeError as error:
        try:
            if not error.was_called:
                return check(as_regression)
        except CannotJudgeError as other:
            error = other if other.was_called else error
        raise error from None
    gives_means = any(AS_REGRESSION in failure.reason for failure in report.failures)
    return check(as_regression) if gives_means else report


def _check_program(program: Program, said: Settings, run: Run) -> Check:
    if run.call or run.predict or "read" in said.said:
        raise PureTreeError("--call, --read and --predict are for Python, and not for a program")
    settings = said.over({"integer_labels": False})  # A typed language can then rely on text.
    supports = settings.supports
    kinds = "c" * supports.categorical + "N" * supports.numeric
    simplest = [
        probe(pattern, kind, supports).table for pattern in ("0A 1B", "0A 1A") for kind in kinds
    ]
    with running(program, supports.weights) as runner:
        crashes = []
        for table in simplest:
            if not (crash := runner.run(table, rows_to_ask(table), run.seconds).crash):
                return run.judge(Found(runner, settings))
            crashes.append(crash)
            if crash.is_endless:
                break
    lines = [str(crashes[0]), *crashes[0].line.splitlines()]
    if program.lines and crashes[0].is_endless:
        lines.append("With --lines it must answer each line at once, and flush its output.")
    why = "\n  ".join(["the program fails on the simplest tables.", *lines])
    raise CannotJudgeError(why, was_called=False)


def law_tests(
    learn: Any,
    recipe: Recipe | str | None = None,
    *,
    xfail: Mapping[str, str] | None = None,
    **options: Any,
) -> Callable[[str], None]:
    """A pytest test for each law: `test_laws = law_tests(learn, pt.ID3)`.

    `xfail` maps each law that is expected to fail to the reason why. Other keywords go to
    `check_learner`.
    """
    import pytest

    expected = dict(xfail or {})
    for law in known("law", expected, LAWS):
        if not (isinstance(expected[law], str) and expected[law].strip()):
            raise PureTreeError(f"give the reason why {law} is expected to fail")
    marks = {law: pytest.mark.xfail(reason=reason, strict=True) for law, reason in expected.items()}
    all_laws = cache(lambda: check_learner(learn, recipe, **options))

    @pytest.mark.parametrize("law", [pytest.param(law, marks=marks.get(law, ())) for law in LAWS])
    def test_law(law: str) -> None:
        report = all_laws()  # One run serves every test, unless it stopped at some other law.
        if not report.ok and law not in [failure.law for failure in report.failures]:
            report = check_learner(learn, recipe or report.recipe, laws=[law], **options)
        if not report.ok and law not in [failure.law for failure in report.failures]:
            pytest.skip("the learner fails before this law can be tested")
        if not report.ok:
            pytest.fail(str(report), pytrace=False)
        if law not in report.laws:
            pytest.skip("the law does not apply to what this learner returns")

    return test_law
