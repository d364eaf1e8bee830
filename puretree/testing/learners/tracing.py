"""Guessing the shape of a learner's nodes from where a probe's two labels turn up."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from numbers import Real
from typing import Any

from attrs import evolve

from puretree.testing.learners.parts import KEY, VALUE, Place, Reader
from puretree.testing.learners.shapes import Shape

DEEPEST = 6
MOST_ECHOES = 2  # A label that turns up more often side by side is in the rows or in many branches.
SIGN = re.compile(r"<=|>=|≤|≥|<|>")
YES, NO = {"yes", "y", "true", "是"}, {"no", "n", "false", "否"}


def possible_shapes(grown: Any, reader: Reader) -> Iterator[Shape]:
    """Every layout that might explain a tree of one test and two leaves.

    The way to the first leaf's label differs from the way to the second's in a single step,
    which is the choice of branch. What comes before it leads to the root and its children, and
    what comes after it leads to the label.
    """
    ways: dict[tuple[Place, Place], list[list[Any]]] = defaultdict(lambda: [[], []])
    for place, part in reader.places(grown, DEEPEST):
        if reader.is_class(label := reader.label(part)):
            for i, step in enumerate(place):
                if step not in (KEY, VALUE):
                    ways[place[:i], place[i + 1 :]][reader.classes.index(label)].append(step)
    for (before, after), steps in sorted(ways.items(), key=lambda way: len(way[0][1])):
        for sides in product(*steps) if max(map(len, steps)) <= MOST_ECHOES else ():
            for end in range(len(before), max(len(before) - 3, -1), -1):
                for start in range(min(len(after), 1) + 1):
                    places = {"root": before[:end], "children": before[end:]}
                    places |= {"child": after[:start], "label": after[start:]}
                    yield from _with_tests(reader.at(grown, before[:end]), places, sides, reader)


def _with_tests(
    root: Any, places: dict[str, Any], sides: tuple[Any, ...], reader: Reader
) -> Iterator[Shape]:
    """The layouts with these children, for each place that may hold the column and the cut."""
    branches = [(*places["children"], side) for side in (*sides, VALUE)]
    own = [
        (place, part)
        for place, part in sorted(reader.places(root, 2), key=lambda found: len(found[0]))
        if isinstance(part, str | Real | list | tuple | set | frozenset) and place
        if not any(place[: len(branch)] == branch for branch in branches)
    ]
    columns = [place for place, part in own if _may_be_a_column(part, reader)]
    columns.sort(key=lambda place: not isinstance(reader.at(root, place), str))
    cuts = [place for place, part in own if reader.mentions(part)]
    if len(branches[0]) > 2:
        cuts.append((*places["children"], KEY))
    is_numeric = reader.table.columns[0].kind != "categorical"
    record = reader.at(root, branches[0])
    fields = [place for place, part in reader.places(record, 1) if place and reader.mentions(part)]
    for column, among_the_rest in product(columns, (False, True)):
        if among_the_rest and isinstance(reader.at(root, column), str):
            continue
        shape = Shape(column=column, among_the_rest=among_the_rest, relation="each", **places)
        if is_numeric:
            for cut in cuts:
                yield evolve(shape, relation="<=", sides=sides, cut=cut)
                yield evolve(shape, relation="<", sides=sides, cut=cut)
        else:
            yield from (evolve(shape, cut=field) for field in (None, *fields))
            for value, order in product((*cuts, None), (sides, sides[::-1])):
                yield evolve(shape, relation="in", sides=order, cut=value)


def _may_be_a_column(part: Any, reader: Reader) -> bool:
    if isinstance(part, str):
        return any(name in part for name in reader.names) or bool(re.search(r"\d", part))
    is_number = isinstance(part, Real) and not isinstance(part, bool)
    return is_number and part in range(len(reader.names))


def as_written(shape: Shape, grown: Any, reader: Reader) -> Shape:
    """A tree that spells out its comparison is taken at its word, whichever way rows went."""
    if not shape.is_numeric or shape.cut is None:
        return shape
    low = str(shape.sides[0]).lower()
    question = reader.at(grown, (*shape.root, *shape.cut))
    if sign := SIGN.search(low):
        holds = True
    elif isinstance(question, str) and low in YES | NO and (sign := SIGN.search(question)):
        holds = low in YES
    else:
        return shape
    sides = shape.sides if (sign[0][0] in "<≤") == holds else shape.sides[::-1]
    return evolve(shape, sides=sides, relation="<" if sign[0] in ("<", ">=", "≥") else "<=")
