"""How the SQL export reads a table's cells, whatever types the engine holds them in."""

from datetime import date

import numpy as np

from puretree.data.columns import Column
from puretree.data.trees import forks
from puretree.data.values import EXACT_FLOATS
from puretree.render.sql_literals import IN_SQLITE, identifier, literal
from puretree.textbook.questions import Threshold
from puretree.textbook.tree import Tree

BLANKS = "'', '?', 'na', 'n/a', 'nan', '-nan', 'null', 'none', '-'"


def cell(column: Column, tree: Tree) -> str:
    """A column's value in the form that the tree's tests compare."""
    name = identifier(column.name)
    text = f"LOWER(TRIM(CAST({name} AS TEXT)))"
    if column.booleans:
        spellings = {True: "'true', '1', '1.0'", False: "'false', '0', '0.0'"}
        cases = (
            f"WHEN {text} IN ({spellings[b]}) THEN {literal(v)}" for b, v in column.booleans.items()
        )
        return f"CASE {' '.join(cases)} END"
    if column.kind == "date":
        return f"CASE WHEN {text} NOT IN ({BLANKS}) THEN {name} END"
    if column.kind == "categorical":  # Like the reader, this ignores spaces round a file's words.
        are_words = all(isinstance(c, str) and c == c.strip() for c in column.categories)
        return f"TRIM(CAST({name} AS TEXT))" if column.keys and are_words else name
    tests = [node.test for node in forks(tree.root) if column.name in node.test.columns]
    cuts = [test.value for test in tests if type(test) is Threshold]
    if any(isinstance(cut, int) and abs(cut) >= EXACT_FLOATS for cut in cuts):
        return name  # A double would round such integers.
    number = f"CAST({name} AS DOUBLE PRECISION)"
    with np.errstate(over="ignore"):
        suits_floats = np.array(cuts, np.float32).tolist() == cuts and len(cuts) == len(tests)
    # A four-byte FLOAT holds 0.1 as a little more, but it is still 0.1 as text.
    by_text = f"WHEN {IN_SQLITE} THEN {number} ELSE CAST({text} AS DOUBLE PRECISION)"
    known = f"ELSE {number}" if suits_floats else by_text
    return f"CASE WHEN {text} IN ({BLANKS}) THEN NULL {known} END"


def guard(tree: Tree) -> str:
    """A condition that holds, or that stops SQLite with an overflow where it would mislead.

    SQLite takes a quoted name that is no column as text, and it compares dates as text.
    """
    faults = []
    for name, column in tree.tested.items():
        text = f"CAST({identifier(name)} AS TEXT)"
        if name not in column.codes:
            faults.append(f"{text} = {literal(name)}")
        if column.kind == "date":
            day, time = "____-__-__", "____-__-__ __:__:__"
            forms = (f"{text} LIKE '{form}'" for form in (day, time, f"{time}.______"))
            faults.append(f"NOT (LOWER({text}) IN ({BLANKS}) OR {' OR '.join(forms)})")
    fault = " OR ".join(faults) or "1 = 0"
    return f"ABS(CASE WHEN {IN_SQLITE} AND ({fault}) THEN -{2**63 - 1} - 1 ELSE 0 END) = 0"


def bound(value: object) -> str:
    """A threshold. A date is in UTC, so that a column with a zone compares rightly.

    >>> print(bound(84.0), bound(23.35), bound(0.1234567))
    84 23.35 0.1234567e0
    """
    if isinstance(value, float) and float(f"{value:.6g}") == value:
        # DuckDB turns a decimal into the column's type, and even a FLOAT holds six digits.
        return literal(value).removesuffix("e0").removesuffix(".0")
    return literal(f"{value}+00:00" if isinstance(value, date) else value)
