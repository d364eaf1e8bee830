"""The ways in which a learner might be asked for a prediction, written as Python."""

import inspect
import re
from collections.abc import Collection, Iterator, Mapping
from itertools import permutations
from typing import Any, NamedTuple

from puretree.testing.learners.arguments import FORMS, HALVES, hints_at, is_available, parameters
from puretree.testing.learners.running import is_own
from puretree.testing.learners.sources import Source

PREDICTS = (
    r"(?i)^(?!test_).*(pred|classif|infer|decide|query|forecast|traverse|search|guess|分类|预测)"
)
SURELY_PREDICTS = r"(?i)(predict|classify|分类|预测)"
SHARES = "predict_proba"

MANY = (*(form for form in HALVES if form.startswith("X")), "frame", "rows")
ONE: Mapping[str, str] = frozendict(
    {
        "row list": "list(row.values())",
        "row dict": "row",
        "row array": "array([list(row.values())])[0]",
        "row series": "series(list(row.values()), index=list(row))",
        "row frame": "frame({name: [cell] for name, cell in row.items()})",
    }
)


class Predictor(NamedTuple):
    """A function or a method that may predict, and Python that reaches it from an adapter."""

    name: str
    code: str
    function: Any

    @property
    def is_method(self) -> bool:
        """Whether it needs no tree to be handed to it."""
        return not self.code.startswith("homework.")

    @property
    def is_sure(self) -> bool:
        """Whether it can hardly be anything else, so that it must not be passed over."""
        given = parameters(self.function)
        takes_a_tree = any(hints_at(parameter, "tree|node|root|model") for parameter in given)
        is_named_so = re.match(SURELY_PREDICTS, self.name) or (
            takes_a_tree and not re.search("traverse|search|^_", self.name)
        )
        return bool(is_named_so) and len(given) + self.is_method >= 2


def predictors(source: Source, held: Mapping[str, Any], stated: str | None) -> list[Predictor]:
    """Whatever is named as if it predicts, likeliest first. `held` maps Python to its value."""

    def is_likely(name: str) -> bool:
        return name == stated if stated else bool(re.search(PREDICTS, name)) and "prob" not in name

    found = [
        Predictor(name, f"{owner}.{name}", getattr(value, name))
        for owner, value in held.items()
        for name in dir(value)
        if is_likely(name) and callable(getattr(value, name, None))
    ]
    found += [Predictor("", code, value) for code, value in held.items() if callable(value)]
    found += [
        Predictor(name, f"homework.{name}", value)
        for name, value in source.names.items()
        if inspect.isfunction(value) and is_own(value.__code__.co_filename)
        if is_likely(name) and value is not source.learner
    ]
    found = [predictor for predictor in found if predictor.name or not stated]
    return sorted(
        found, key=lambda p: (not p.is_sure, not p.is_method, p.name != "predict", len(p.name))
    )


def askings(
    predictor: Predictor, held: Collection[str], liked: Collection[str], target: str, label: Any
) -> Iterator[list[str]]:
    """An adapter's `predict` for each call that suits, in groups that differ only in the rows.

    The forms that are `liked` come first. Where it wants rows with a class, they all get `label`.
    """
    every = parameters(predictor.function)
    needed = sum(parameter.default is parameter.empty for parameter in every)
    takes_many = any(hints_at(p, r"^x |^x_|rows|columns|samples|data") for p in every)
    forms = [form for form in (*ONE, *MANY) if is_available(form)]
    forms.sort(key=lambda form: ((form in MANY) != takes_many, form not in liked))

    def code(others: tuple[str, ...], form: str, place: int) -> str:
        taken, rows = ("row", ONE[form]) if form in ONE else ("columns", FORMS[form].code)
        given = ", ".join([*others[:place], rows, *others[place:]])
        given = given.replace("NAMES", f"list({taken})").replace("TARGET", repr(target))
        labels = f"labels = [{label!r}] * len(columns[list(columns)[0]])\n    "
        start = f"def predict(tree, {taken}):\n    {labels * ('labels' in rows)}"
        return f"{start}return {predictor.code}({given})"

    for count in dict.fromkeys((max(needed, 1), min(needed + 1, len(every)))):
        for others in permutations([*held, "NAMES", "TARGET"], count - 1) if 0 < count <= 4 else ():
            if predictor.is_method or not set(others).isdisjoint(held):
                yield [code(others, form, place) for form in forms for place in range(count)]


def for_shares(code: str, predictor: Predictor, source: Source, held: Mapping[str, Any]) -> str:
    """The same call of a `predict_proba` that stands beside the predictor, or nothing."""
    for other in predictors(source, held, SHARES):
        if other.code.removesuffix(SHARES) == predictor.code.removesuffix(predictor.name):
            code = code.replace("def predict(", f"def {SHARES}(")
            return code.replace(f"return {predictor.code}(", f"return {other.code}(")
    return ""
