"""Answers from outside the code under test, and small helpers that several tests share."""

import json
import os
import re
from pathlib import Path
from unittest.mock import patch

import numpy as np

import puretree as pt

ROOT = Path(__file__).parents[1]
DATA = Path(__file__).with_name("data")
BOOK = json.loads((DATA / "book.json").read_text("utf-8"))
HARD_CASES = {case["name"]: case for case in json.loads((DATA / "hard_cases.json").read_bytes())}
J48_FOLDER = Path(os.environ["PURETREE_J48"]) if os.environ.get("PURETREE_J48") else None

CRITERIA = {"gain": pt.ID3, "gain_ratio": pt.GAIN_RATIO, "gini": pt.GINI}
RECIPES = pt.ID3, pt.GAIN_RATIO, pt.GINI, pt.C45, pt.CART


def by_id(cases):
    """Arguments for `parametrize`."""
    ids = [
        re.sub(r"[^\w.]+", "-", f"{n}-{case['id']}", flags=re.ASCII) for n, case in enumerate(cases)
    ]
    return {"argnames": "case", "argvalues": cases, "ids": ids}


def book_table(case):
    """The table of a case in `BOOK`, with its columns in the case's order."""
    return pt.datasets.load(case["data"]).alone(case.get("columns"))


def book_path(path):
    """A path as `BOOK` writes it."""
    return [str(condition).replace(" ", "") for condition in path]


def table_of(labels, weights=None, **columns):
    return pt.Table.from_columns(columns, list(labels), weights)


def rearranged(table, rows, weights=None):
    """A table made afresh from the given rows."""
    columns = {name: [cells[i] for i in rows] for name, cells in table.to_columns().items()}
    weights = table.weights[rows] if weights is None else weights
    return pt.Table.from_columns(columns, [table.labels[i] for i in rows], weights)


def shape(tree):
    """A tree's tests and labels, without its weights."""
    return [(getattr(node, "test", None), node.label) for _, node in pt.walk(tree)]


def tables_at_nodes(tree, table):
    """Each node with the part of the table that reaches it."""
    waiting = [table]
    for _, node in pt.walk(tree):
        part = waiting.pop()
        yield node, part
        if isinstance(node, pt.Branch):
            waiting += reversed(pt.split(part, node.test))


def accuracy(tree, table):
    right = [guess == label for guess, label in zip(pt.predict(tree, table), table.labels)]
    return table.weights[right].sum() / table.weight


def noisy(n_rows, seed):
    random = np.random.default_rng(seed)
    x = random.random((n_rows, 3))
    return pt.Table.from_columns(x, (x[:, 0] > 0.5) ^ (random.random(n_rows) < 0.15))


def numbered_labels(table):
    """The table with each label replaced by its class's number."""
    return pt.Table.from_columns(table, table.y, table.weights)


def shortcuts_above(n_rows):
    """A context in which tables of more rows than this enter `fast/`."""
    return patch("puretree.api.BOOK_SIZE", n_rows)


def fold_tables(table, folds):
    """The rows to learn from and the rows held out, for each fold."""
    return [(table.part(learn).alone(), table.part(held)) for learn, held in folds]
