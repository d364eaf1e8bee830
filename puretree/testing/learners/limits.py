"""Finding which of a learner's arguments are limits, by changing each and watching the tree.

A name proves nothing, and nor does a constant in its file: either could explain a bug away.
"""

from collections.abc import Callable, Iterator
from math import log
from typing import Any, NamedTuple

from attrs import evolve

from puretree.testing.conventions import Supports
from puretree.testing.learners.calls import Call, entry_points
from puretree.testing.learners.probes import Probe, probe

DEEPEST = 30  # No generated table can be split further.
STAIRS = (
    "100A 000B",
    "100A 110A 010B 010B 000A",
    "100A 110A 101A 111A 010B 011B 001A 000B",
)  # Tables that need one, two and three levels.


class Knob(NamedTuple):
    """A number among a learner's arguments, and how to make the call with another in its place."""

    value: float
    turned: Callable[[float], Call]


def limits_of(
    call: Call, supports: Supports, fits: Callable[[Call, Probe], bool]
) -> dict[str, list[float]]:
    """The values that each limit may have.

    `fits` says whether a call's tree gets a probe right.
    """
    kind, found = "c" if supports.categorical else "n", dict[str, list[float]]()

    def rows(n_a: int, n_b: int) -> Probe:
        return probe("0A " * n_a + "1B " * n_b, kind, supports, copies=1)

    def offset(knob: Knob, values: list[int], needs: Callable[[int], Probe]) -> int | None:
        """Learners compare with < or with <=, so the least size that is split may be one more."""
        for more in 0, 1:
            edges = ((knob.turned(v), needs(v + more), needs(v + more - 1)) for v in values)
            if all(fits(made, enough) and not fits(made, short) for made, enough, short in edges):
                return more
        return None

    def levels(knob: Knob, value: int) -> int:
        stairs = STAIRS[: len(supports.column_names) or None]
        return sum(fits(knob.turned(value), probe(each, kind * 3, supports)) for each in stairs)

    for knob in _knobs(call):
        value, simplest = knob.value, rows(12, 12)
        huge = 1e6 if supports.labels_as == "numbers" else 2.0
        splits = [fits(knob.turned(v), simplest) for v in (1e-3, huge, 1e6)]
        if (one := levels(knob, 1)) + 1 == levels(knob, 2):  # It may count the root as 0 or as 1.
            found |= {"max_depth": [int(value) + one - 1]} if 0 < value <= DEEPEST else {}
        elif (more := offset(knob, [21, 31], lambda n: rows(n // 2, n - n // 2))) is not None:
            found["min_split"] = [value + more]
        elif (more := offset(knob, [7, 9], lambda n: rows(24, n))) is not None:
            found["min_leaf"] = [value + more]
        elif splits == [True, False, False] and value:  # It may measure entropy in nats.
            found["min_gain"] = [value, value / log(2)]
    return found


def _knobs(call: Call) -> Iterator[Knob]:
    """Each number that is an argument, or is in one, as in `ops=(1, 4)`."""
    [(_, setup, given)] = (e for e in entry_points(call.source.learner) if e[0] == call.method)
    for part, every in ("setup", setup), ("arguments", given):
        forms = dict(getattr(call, part))
        for parameter in every:
            name, value = parameter.name, parameter.default
            if name in forms:
                value = float(forms[name]) if forms[name][0].isdigit() else None
            is_many = isinstance(value, tuple | list)
            numbers = list(value) if is_many else [value]
            if all(type(number) in (int, float) and number >= 0 for number in numbers):
                for place, number in enumerate(numbers):
                    yield Knob(number, _turner(call, part, name, numbers, place, is_many))


def _turner(
    call: Call, part: str, name: str, numbers: list[float], place: int, is_many: bool
) -> Callable[[float], Call]:
    def turned(value: float) -> Call:
        changed = (*numbers[:place], value, *numbers[place + 1 :]) if is_many else value
        forms: Any = tuple((dict(getattr(call, part)) | {name: repr(changed)}).items())
        return evolve(call, **{part: forms})

    return turned
