"""Strategies for puretree's own properties, built on the public ones."""

import math

from attrs import evolve
from hypothesis import strategies as st

import puretree as pt
from puretree.testing import Supports
from puretree.testing.strategies import recipes, tables

EVERYTHING = Supports(blanks=True, weights=True, extreme_numbers=True)


def any_tables(**changes):
    return tables(evolve(EVERYTHING, **changes), max_rows=20)


@st.composite
def regression_tables(draw, **changes):
    """Targets that are small multiples of a quarter, so that they can be shifted exactly."""
    table = draw(any_tables(**changes))
    numbers = st.sampled_from([0.0, 1.0, 2.0, -3.0, 0.25, 10.5, 1000.0])
    y = draw(st.lists(numbers, min_size=len(table), max_size=len(table)))
    return pt.Table.from_columns(table, y, table.weights)


def unlimited_recipes():
    return st.sampled_from([pt.ID3, pt.GAIN_RATIO, pt.GINI, pt.CART])


def trees(**changes):
    return st.builds(pt.grow, any_tables(**changes), recipes())


@st.composite
def trees_with_rows(draw, **changes):
    """A tree, and rows with blanks, unseen values, and numbers on and beside its thresholds."""
    tree = draw(trees(**changes))
    tests = [node.test for _, node in pt.walk(tree) if isinstance(node, pt.Branch)]
    cells = {}
    for column in tree.columns:
        values = [None, *column.categories]
        if column.kind == "categorical":
            values.append("unseen")
        for cut in (t.value for t in tests if t.column == column.name and column.kind == "numeric"):
            values += (
                [cut, cut + 1] if isinstance(cut, int) else [cut, math.nextafter(cut, math.inf)]
            )
        cells[column.name] = st.sampled_from(values)
    return tree, draw(st.lists(st.fixed_dictionaries(cells), min_size=1, max_size=8))


AWKWARD = st.text(
    st.sampled_from("'\"\\<>&;,%{}`$=-\n\r\t\x1b\x07\x7f\u2028\u202e 晴é😀")
    | st.characters(codec="utf-8", min_codepoint=1),
    min_size=1,
    max_size=8,
)


@st.composite
def awkward_tables(draw):
    """Tables whose names, values and labels are full of quotes, brackets and control characters."""
    name, target = draw(AWKWARD), draw(AWKWARD)
    values, labels = (draw(st.lists(AWKWARD, min_size=3, max_size=3, unique=True)) for _ in "vl")
    return pt.Table.from_columns({name: values}, labels, target=target)
