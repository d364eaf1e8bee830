"""Testing the four functions that a student writes before there is a tree."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from numbers import Real
from typing import Any

from attrs import define, frozen
lazy import hypothesis
lazy import pytest

from puretree.algorithms.cart import CART
from puretree.data.errors import PureTreeError, unknown
from puretree.textbook.impurity import entropy
from puretree.textbook.recipe import ID3, Recipe
lazy from puretree.testing.part_laws import LAWS_OF

EXAMPLES = 100  # For each law. The best split gets five times as many, since near ties are rare.
PHASES = "generate", "shrink"

FORMS = frozendict(
    entropy="a number",
    split="a list or dict of parts; or for a threshold, the low rows and the high",
    gain="a number",
    best_split="None, a column's index or, for numbers, (column, threshold)",
)


@frozen(repr=False)
class PartsCheck:
    """The laws that were tried, and how each broken one fails. It is true when all held."""

    laws: tuple[str, ...]
    failures: Mapping[str, str]

    @property
    def ok(self) -> bool:
        """Whether every law held."""
        return not self.failures

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        held = f"{len(self.laws) - len(self.failures)} of {len(self.laws)} laws held."
        broken = [f"{law}:\n{how}" for law, how in self.failures.items()]
        return "\n".join([f"{'PASS' if self.ok else 'FAIL'}: {held}", *broken])


def check_parts(
    *, numeric: bool = False, recipe: Recipe = ID3, seed: int = 0, **parts: Callable[..., Any]
) -> PartsCheck:
    """Hold any of `entropy`, `split`, `gain` and `best_split` to their laws.

    Rows are lists, with the label last. With `numeric`, columns are cut at a threshold.

    >>> check_parts(split=lambda rows, column: [rows]).ok
    False
    """
    outcomes = {name: run() for name, run in _runs(parts, numeric, recipe, seed).items()}
    return PartsCheck(tuple(outcomes), frozendict({n: how for n, how in outcomes.items() if how}))


def part_tests(
    *, numeric: bool = False, recipe: Recipe = ID3, seed: int = 0, **parts: Callable[..., Any]
) -> Callable[[str], None]:
    """A pytest test for each law: `test_parts = part_tests(entropy=entropy, gain=gain)`."""
    runs = _runs(parts, numeric, recipe, seed)

    @pytest.mark.parametrize("law", runs)
    def test_law(law: str) -> None:
        if how := runs[law]():
            pytest.fail(how, pytrace=False)

    return test_law


@define
class Watched:
    """A part that remembers its last call. Hypothesis makes the smallest failing call last."""

    name: str
    function: Callable[..., Any]
    story: str = ""
    returned: Any = None
    unit: float = 1  # What it returns is divided by this.

    def __call__(self, *arguments: Any) -> Any:
        self.story = f"  {self.name}({', '.join(map(repr, arguments))})\n"
        try:
            with redirect_stdout(StringIO()):
                got = self.function(*arguments)
                self.returned = list(got) if isinstance(got, Iterator) else got
        except (Exception, SystemExit) as error:
            self.story += f"  raised {type(error).__name__}: {error}"
            raise TypeError from error
        self.story += f"  returned {self.returned!r}"
        return self.returned if self.unit == 1 else self.returned / self.unit


def _runs(
    parts: Mapping[str, Any], numeric: bool, recipe: Recipe, seed: int
) -> dict[str, Callable[[], str | None]]:
    """For each law, a function that says how it fails, if it does."""
    for name in parts.keys() - FORMS.keys():
        raise unknown("part", name, FORMS)
    if not parts or not all(map(callable, parts.values())):
        raise PureTreeError(f"give a function for one or more of {', '.join(FORMS)}")
    is_plain = isinstance(recipe, Recipe) and recipe.replace(name="id3", impurity=entropy) == ID3
    if not (is_plain or (numeric and recipe == CART)):
        raise PureTreeError("parts are judged by gain alone; give the recipe ID3 or GINI")
    if not __debug__:
        raise PureTreeError("the laws are asserts, so run Python without -O")
    runs: dict[str, Callable[[], str | None]] = {}
    for part in (Watched(name, parts[name]) for name in FORMS if name in parts):
        for law in LAWS_OF[part.name](part, numeric, recipe):
            runs[f"{part.name}_{law.__name__}"] = partial(_how_it_fails, _seeded(law, seed), part)
    return runs


def _seeded(law: Callable[[], None], seed: int) -> Callable[[], None]:
    """The law, under settings that no profile of the user's can weaken."""
    settings = hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        max_examples=EXAMPLES * (5 if law.__name__ == "is_one_of_the_best" else 1),
        phases=[hypothesis.Phase[name] for name in PHASES],
        database=None,
        deadline=None,
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    return hypothesis.seed(seed)(settings(law))


def _how_it_fails(law: Callable[[], None], part: Watched) -> str | None:
    try:
        law()
    except AssertionError as error:
        story, [right] = part.story, error.args
        if isinstance(right, str):
            return f"{story}, but should give {right}"
        return f"{story}, but should give {right:z.7g}{_about_a_factor(law, part, right)}"
    except TypeError, ValueError:
        return f"{part.story}, but should give {FORMS[part.name]}"
    except hypothesis.errors.Flaky:
        return f"  {part.name} gave different answers to one call; does it keep state?"
    return None


def _about_a_factor(law: Callable[[], None], part: Watched, right: float) -> str:
    """A hint, if the law holds once the part's answers are put in another unit."""
    if part.unit != 1 or not (isinstance(part.returned, Real) and float(part.returned) * right > 0):
        return ""
    part.unit = factor = float(part.returned) / right
    is_constant, part.unit = not _how_it_fails(law, part), 1
    hint = f"\n  It is always {factor:.4g} times that: check the base of the logarithm, which is 2."
    return hint if is_constant else ""
