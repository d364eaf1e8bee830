"""The ways in which a function or a class might be asked to grow a tree, written as Python."""

import inspect
import re
from collections.abc import Iterator, Sequence
from inspect import Parameter
from itertools import islice, permutations, product
from typing import Any

from attrs import frozen

from puretree.algorithms.named import CLASSIC
from puretree.data.errors import PureTreeError, unknown
from puretree.testing.learners.arguments import (
    COUPLES,
    FORMS,
    OTHERS,
    TABLES,
    hints_at,
    is_available,
    parameters,
)
from puretree.testing.learners.sources import Source
from puretree.textbook.impurity import gini
from puretree.textbook.recipe import Recipe, highest_gain

GROWS = r"(?i)fit|train|learn|build|create|grow|generate|construct|induce|make|^run|id3|c4_?5|cart"
DOES_OTHER_WORK = (
    r"(?i)plot|draw|show|print|save|store|dump|load|grab|graph|data_?set$|data$|leaf|node$|"
    r"depth$|split$|predict|forecast|^prun|^_make$"
)
HELD_OUT = r"valid|^val_|_val |test|prun"
LITERAL = r"'[^'\\]*'|\d+(\.\d*)?(e-?\d+)?|True|False"
CRITERION = r"crit|method|algo|mode|metric|measure|impurity |type|strategy"

type Arguments = tuple[tuple[str, str], ...]  # Each parameter's form: a key of FORMS, or a literal.


@frozen
class Call:
    """A learner, its method if it is a class or an object, and the form of each argument."""

    source: Source
    method: str | None
    setup: Arguments  # For a class's constructor.
    arguments: Arguments
    target: str = "label"
    keeps_result: bool = True  # Whether the method returns anything but its object or None.

    @property
    def forms(self) -> dict[str, str]:
        """The form of every argument."""
        return dict(self.setup + self.arguments)

    @property
    def literals(self) -> dict[str, str]:
        """The arguments that are settings, and not data."""
        return {name: form for name, form in self.forms.items() if re.fullmatch(LITERAL, form)}

    @property
    def prunes(self) -> bool:
        """Whether it asks for rows to prune on. It gets the training rows again."""
        return any(re.search(HELD_OUT, f"{name} ") for name in self.forms)

    def code(self) -> str:
        """The adapter's `learn`."""
        learner = f"homework.{self.source.name}"
        lines = [f"def learn(columns, labels{', weights' * ('weights' in self.forms.values())}):"]
        if self.method is None:
            return "\n    ".join([*lines, f"return {self._watched(learner, self.arguments)}"])
        is_class = isinstance(self.source.learner, type)
        made = self._watched(learner, self.setup) if is_class else f"deepcopy({learner})"
        grown = self._watched(f"model.{self.method}", self.arguments)
        ending = [f"return model, {grown}"] if self.keeps_result else [grown, "return model"]
        return "\n    ".join([*lines, f"model = {made}", *ending])

    def _watched(self, function: str, arguments: Arguments) -> str:
        lines = [f"\n        {name}={self._made(form)}," for name, form in arguments]
        return f"watch({function})({''.join(lines)}{'\n    ' * bool(lines)})"

    def _made(self, form: str) -> str:
        return FORMS[form].code.replace("TARGET", repr(self.target)) if form in FORMS else form

    def __str__(self) -> str:
        """As `--call` takes it."""
        return ", ".join(f"{name}={form}" for name, form in self.forms.items())


def possible_calls(source: Source, recipe: Recipe | None, stated: str | None) -> list[Call]:
    """The calls that suit a learner's parameters, likeliest first.

    `stated` fixes the forms of some, as in "data=frame, labels=names".

    >>> def create_tree(data_set, labels): ...
    >>> print(possible_calls(Source.of(create_tree), None, None)[0])
    data_set=rows, labels=names
    """
    fixed = stated_parts(stated)
    for form in fixed.values():
        if form not in FORMS and not re.fullmatch(LITERAL, form):
            raise unknown("form of argument", form, FORMS)
    ranked, criteria = [], _criteria(source, recipe)
    for order, (method, setup, given) in enumerate(entry_points(source.learner)):
        every = [*setup, *given]
        if fixed.keys() <= {parameter.name for parameter in every}:
            for cost, forms in _assignments(every, criteria, fixed):
                named = [(parameter.name, form) for parameter, form in zip(every, forms)]
                parts = named[: len(setup)], named[len(setup) :]
                first, second = (tuple(pair for pair in part if pair[1]) for part in parts)
                ranked.append((cost + 3 * order, Call(source, method, first, second)))
    ranked.sort(key=lambda pair: pair[0])
    return list(dict.fromkeys(call for _, call in ranked))


def stated_parts(text: str | None) -> dict[str, str]:
    """The pairs in "data=frame, labels=names"."""
    pairs = [part.partition("=") for part in (text or "").split(",") if part.strip()]
    if not all(sign for _, sign, _ in pairs):
        raise PureTreeError(f"write {text!r} as the report does, in pairs such as data=rows")
    return {name.strip(): value.strip() for name, _, value in pairs}


def entry_points(learner: Any) -> list[tuple[str | None, list[Parameter], list[Parameter]]]:
    """Each method that may grow the tree, with the constructor's parameters and its own."""
    is_class = isinstance(learner, type)
    names = [
        name
        for name in dir(learner)
        if re.search(GROWS, name) and not re.search(f"{DOES_OTHER_WORK}|^__|request", name)
        if inspect.isroutine(getattr(learner, name, None))
    ]
    names.sort(key=lambda name: (name not in ("fit", "train"), name.startswith("_"), len(name)))
    found: list[tuple[str | None, list[Parameter], list[Parameter]]] = []
    for name in names[:1] if "fit" in names else names:
        is_unbound = is_class and inspect.isfunction(inspect.getattr_static(learner, name))
        given = parameters(getattr(learner, name))[is_unbound:]
        found.append((name, parameters(learner) if is_class else [], given))
    return [*found, (None, [], parameters(learner))] if callable(learner) else found


def _assignments(
    every: Sequence[Parameter], criteria: list[str], fixed: dict[str, str]
) -> Iterator[tuple[float, tuple[str, ...]]]:
    """Each way to give the parameters forms, with a cost. The form "" leaves a default."""
    layouts = [*((form,) for form in TABLES), *COUPLES]
    for rank, layout in enumerate(layouts):
        if not all(map(is_available, layout)):
            continue
        others = [_other_forms(parameter, layout, criteria) for parameter in every]
        for places in permutations(range(len(every)), len(layout)):
            options = list(others)
            for place, form in zip(places, layout):
                fits, default = hints_at(every[place], FORMS[form].hint), every[place].default
                is_free = default is Parameter.empty or (default is None and fits)
                options[place] = [(place / 10 + 4 * (not fits), form)] if is_free else []
            for place, parameter in enumerate(every):
                if parameter.name in fixed:
                    options[place] = [(0, fixed[parameter.name])]
            for chosen in islice(product(*options), 2000):
                costs, forms = zip(*chosen)
                yield sum(costs) + rank % len(TABLES) / 10, forms


def _other_forms(
    parameter: Parameter, layout: Sequence[str], criteria: list[str]
) -> list[tuple[float, str]]:
    """The likeliest forms for a parameter that does not hold the table itself."""
    hinted = [f for f in OTHERS if f != "weights" and hints_at(parameter, OTHERS[f].hint)]
    named = criteria if hints_at(parameter, CRITERION) else []
    default = parameter.default
    if isinstance(default, str):
        forms = [""] if repr(default) in named else [*named, *{"target"} & {*hinted}, ""]
    elif default is None:
        forms = ["", *(form for form in hinted if form in ("names", "target", "indices"))]
    elif default is not parameter.empty:
        forms = [""]
    else:
        again = [form for form in layout if hints_at(parameter, FORMS[form].hint)] or layout[:1]
        is_copy = hints_at(parameter, f"{HELD_OUT}|orig|full.*data|data.*full|all|parent_")
        likely = [*named, *(again if is_copy else ()), *hinted]
        rest = [form for form in (*OTHERS, layout[0]) if form not in (*likely, "weights")]
        costs = [(n / 2, form) for n, form in enumerate(likely)]
        return [*costs, *((4 + n / 2, form) for n, form in enumerate(rest))][:12]
    return [(n / 2, form) for n, form in enumerate(forms)]


def names_of(recipe: Recipe) -> str:
    """A pattern for the words by which a learner may mean this recipe."""
    if not recipe.kind.has_classes:
        return r"[ms]se|squared?[ _-]?error|var(iance\w*)?|reg(ress\w*)?"
    if recipe.choose is not highest_gain:
        return r"c4[._]?5|.*ratio|.*gain.?rate"
    return (
        r"cart|gini.*" if recipe.impurity is gini else r"id3|entropy|(info\w*[ _-]?)?gain|info\w*"
    )


def _criteria(source: Source, recipe: Recipe | None) -> list[str]:
    """The words in the learner's own file that name the recipe's criterion, in quotes."""
    words = dict.fromkeys(re.findall(r"""['"]([\w .-]{2,24})['"]""", source.text))
    pattern = "|".join(map(names_of, [recipe] if recipe else CLASSIC))
    return [repr(word) for word in words if re.fullmatch(pattern, word.lower())]
