"""The tables that are timed."""

import sys
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn import datasets

import puretree as pt
from puretree.algorithms.default import has_measurements
from tests.known import J48_FOLDER


class Workload(NamedTuple):
    """Categories are whole numbers in `X`, so that every learner can take the same array."""

    name: str
    X: np.ndarray
    y: np.ndarray
    weights: np.ndarray | None = None
    categorical: tuple[str, ...] = ()

    def table(self):
        return pt.Table.from_columns(self.X, self.y, self.weights, categorical=self.categorical)


def clusters(n_rows, n_columns, n_classes=2, seed=0):
    """scikit-learn's `make_classification`, with half the columns informative and 1 % noise."""
    informative = max(min(n_columns // 2, 20), 3)
    X, y = datasets.make_classification(
        n_rows,
        n_columns,
        n_informative=informative,
        n_redundant=0,
        n_classes=n_classes,
        random_state=seed,
    )
    return Workload("clusters", X, y)


def arff(name):
    """One of the files in PURETREE_J48."""
    if not J48_FOLDER:
        sys.exit("this section needs the tables that PURETREE_J48 names")
    return J48_FOLDER / "data" / f"{name}.arff"


def real(name):
    return pt.read_table(arff(name), keep_first=True)


def write_for_r(table, path):
    """A CSV file in which each category and class is a word, so that no reader takes a number."""
    cells = {
        f"x{j}": [None if code < 0 else f"c{code}" for code in codes]
        if column.kind == "categorical"
        else table.column(column.name)
        for j, (column, codes) in enumerate(zip(table.columns, table.codes))
    }
    y = table.labels if has_measurements(table) else [f"c{code}" for code in table.y]
    pd.DataFrame(cells).assign(y=y).to_csv(path, index=False, float_format="%.7g")


def fitting_workloads():
    for name, *size in (
        ("small", 100, 6),
        ("small", 1000, 10),
        ("medium", 10_000, 20),
        ("large", 200_000, 20),
        ("narrow", 100_000, 4),
        ("wide", 20_000, 300),
        ("many classes", 20_000, 20, 26),
    ):
        yield clusters(*size, seed=7)._replace(name=name)
    yield Workload("digits", *datasets.load_digits(return_X_y=True))
    random, (_, X, y, *_) = np.random.default_rng(7), clusters(50_000, 20, seed=8)
    yield Workload("weights", X, y, random.uniform(0.5, 2, len(y)))
    yield Workload("2 % blanks", with_blanks(X, 0.02), y)
    for name, n in ("mixed", 10), ("categorical", 20):
        binned = np.hstack([np.digitize(X[:, :n], [-1.5, -0.5, 0.5, 1.5]), X[:, n:]])
        yield Workload(name, binned, y, categorical=tuple(f"x{j}" for j in range(n)))


def with_blanks(X, share):
    return np.where(np.random.default_rng(0).random(X.shape) < share, np.nan, X)
