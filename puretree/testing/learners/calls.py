"""The ways in which a function or a class might be asked to grow a tree."""

import inspect
import linecache
import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from inspect import Parameter
from itertools import islice, permutations, product
from typing import Any, NamedTuple

from attrs import frozen

from puretree.data.errors import PureTreeError, unknown
from puretree.testing.learners.arguments import (
    COUPLES,
    FORMS,
    HALVES,
    OTHERS,
    TABLES,
    Data,
    hints_at,
    is_available,
    parameters,
)
from puretree.textbook.impurity import gini
from puretree.textbook.recipe import Recipe, highest_gain

GROWS = r"(?i)fit|train|learn|build|create|grow|generate|construct|induce|make|run|id3|c4_?5|cart"
DOES_OTHER_WORK = r"(?i)plot|draw|show|print|save|store|dump|load|data_?set$|data$|graph|leaf|node$"
HELD_OUT = r"valid|^val_|_val |test|prun"
CRITERION = r"crit|method|algo|mode|metric|measure|impurity |type|strategy"


class Grown(NamedTuple):
    """What came of a call: its result, the object that it was made on, and its arguments."""

    result: Any
    model: Any
    changed: list[str]

    @property
    def kept(self) -> dict[str, Any]:
        """Where a tree may be found."""
        return {"result": self.result, "self": self.model}


@frozen
class Call:
    """A learner, its method if it is a class or an object, and the form of each argument.

    A form is a key of `FORMS`, or else some text to be passed as it is, in quotes.
    """

    learner: Any
    method: str | None
    setup: tuple[tuple[str, str], ...]  # For a class's constructor.
    arguments: tuple[tuple[str, str], ...]
    target: str = "label"

    def __call__(self, data: Data) -> Grown:
        data = data._replace(target=self.target)
        setup, given = (
            {name: _make(form, data) for name, form in each}
            for each in (self.setup, self.arguments)
        )
        watched = {
            name: made[name]
            for made, each in ((setup, self.setup), (given, self.arguments))
            for name, form in each
            if form in TABLES or form in HALVES
        }
        before = {name: _contents(value) for name, value in watched.items()}
        if self.method is None:
            model, result = None, self.learner(**given)
        else:
            is_class = isinstance(self.learner, type)
            model = self.learner(**setup) if is_class else deepcopy(self.learner)
            result = getattr(model, self.method)(**given)
        changed = [name for name, value in watched.items() if _contents(value) != before[name]]
        return Grown(result, model, changed)

    @property
    def prunes(self) -> bool:
        """Whether it asks for rows to prune on. It gets the training rows again."""
        return any(re.search(HELD_OUT, f"{name} ") for name, _ in (*self.setup, *self.arguments))

    def __str__(self) -> str:
        setup, given = (
            ", ".join(f"{name}={form}" for name, form in each)
            for each in (self.setup, self.arguments)
        )
        name = getattr(self.learner, "__name__", type(self.learner).__name__)
        return f"{name}({setup}).{self.method}({given})" if self.method else f"{name}({given})"


def possible_calls(learner: Any, recipe: Recipe, stated: str | None = None) -> Iterator[Call]:
    """The calls that suit a learner's parameters, likeliest first.

    `stated` fixes the forms of some, as in "data=frame, labels=names".

    >>> from puretree import ID3
    >>> def create_tree(data_set, labels): ...
    >>> print(next(possible_calls(create_tree, ID3)))
    create_tree(data_set=rows, labels=names)
    """
    fixed = stated_parts(stated)
    for form in fixed.values():
        if form not in FORMS and not re.fullmatch(r"'.*'|[\d.]+", form):
            raise unknown("form of argument", form, FORMS)
    ranked, criteria = [], _criterion(learner, recipe)
    for order, (method, setup, given) in enumerate(entry_points(learner)):
        every = [*setup, *given]
        if fixed.keys() <= {parameter.name for parameter in every}:
            for cost, forms in _assignments(every, criteria, fixed):
                named = [(parameter.name, form) for parameter, form in zip(every, forms)]
                parts = named[: len(setup)], named[len(setup) :]
                first, second = (tuple(pair for pair in part if pair[1]) for part in parts)
                ranked.append((cost + 3 * order, Call(learner, method, first, second)))
    ranked.sort(key=lambda pair: pair[0])
    return iter({str(call): call for _, call in ranked}.values())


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
                # A numbered frame would excuse a learner that skips its first column.
                yield sum(costs) + rank % len(TABLES) / 10 + 2 * ("numbered frame" in forms), forms


def _other_forms(
    parameter: Parameter, layout: Sequence[str], criteria: list[str]
) -> list[tuple[float, str]]:
    """The likeliest forms for a parameter that does not hold the table itself."""
    hinted = [form for form in OTHERS if hints_at(parameter, OTHERS[form].hint)]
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
        rest = [form for form in (*OTHERS, layout[0]) if form not in likely]
        costs = [(n / 2, form) for n, form in enumerate(likely)]
        return [*costs, *((4 + n / 2, form) for n, form in enumerate(rest))][:12]
    return [(n / 2, form) for n, form in enumerate(forms)]


def _criterion(learner: Any, recipe: Recipe) -> list[str]:
    """The words in the learner's own file that name the recipe's criterion, in quotes."""
    pattern = r"id3|entropy|(info\w*[ _-]?)?gain|info\w*|ig"
    if recipe.choose is not highest_gain:
        pattern = r"c4[._]?5|.*ratio|.*gain.?rate"
    elif recipe.impurity is gini:
        pattern = r"cart|gini.*"
    elif not recipe.kind.has_classes:
        pattern = r"[ms]se|squared?[ _-]?error|var(iance\w*)?|reg(ress\w*)?"
    members = vars(learner).values() if isinstance(learner, type) else [learner]
    files = {member.__code__.co_filename for member in members if inspect.isfunction(member)}
    text = "".join(line for file in sorted(files) for line in linecache.getlines(file))
    words = dict.fromkeys(re.findall(r"""['"]([\w .-]{2,24})['"]""", text))
    return [repr(word) for word in words if re.fullmatch(pattern, word.lower())]


def _make(form: str, data: Data) -> Any:
    if form in FORMS:
        return FORMS[form].make(data)
    return form[1:-1] if form.startswith("'") else int(form) if form.isdigit() else float(form)


def _contents(argument: Any) -> list[str]:
    """An argument's rows. Their order is left out, since sorting them loses nothing."""
    if isinstance(argument, dict):
        return [repr(argument)]
    rows = argument.to_numpy() if hasattr(argument, "iloc") else argument
    return sorted(map(repr, rows.tolist() if hasattr(rows, "tolist") else rows))
