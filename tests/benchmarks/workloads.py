"""The tables that are timed. Those marked as held out had no part in any tuning."""

from typing import NamedTuple

import numpy as np
from sklearn import datasets

import puretree as pt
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


def real(name):
    """One of the tables in PURETREE_J48, if that is set."""
    return pt.read_table(J48_FOLDER / "data" / f"{name}.arff") if J48_FOLDER else None


def fitting_workloads():
    for size in (17, 6), (100, 6), (1000, 10), (10_000, 20), (100_000, 20), (1_000_000, 20):
        yield clusters(*size)
    yield clusters(50_000, 20, 5)
    yield clusters(100_000, 5)
    if letter := real("letter"):
        yield Workload("letter", np.array(list(letter.to_columns().values()), float).T, letter.y)

    yield Workload("iris, held out", *datasets.load_iris(return_X_y=True))
    yield Workload("breast cancer, held out", *datasets.load_breast_cancer(return_X_y=True))
    X, y = datasets.make_hastie_10_2(n_samples=100_000, random_state=1)
    yield Workload("Hastie, held out", X, (y > 0).astype(int))
    X, y = datasets.make_friedman1(200_000, 30, noise=1, random_state=1)
    yield Workload("Friedman, held out", X, (y > 14).astype(int))
    X, y = datasets.make_friedman2(100_000, noise=100, random_state=1)
    yield Workload("Friedman 2, held out", X, (y > np.median(y)).astype(int))
    yield Workload("digits, held out", *datasets.load_digits(return_X_y=True))
    X, y = datasets.make_blobs(80_000, 12, centers=3, cluster_std=9, random_state=1)
    yield Workload("blobs, held out", X, y)
    yield clusters(50_000, 500, seed=1)._replace(name="wide, held out")
    yield clusters(200_000, 4, seed=1)._replace(name="narrow, held out")
    yield clusters(50_000, 20, 26, seed=1)._replace(name="many classes, held out")

    random, (_, X, y, *_) = np.random.default_rng(1), clusters(50_000, 20, seed=1)
    yield Workload("weights, held out", X, y, random.uniform(0.5, 2, len(y)))
    yield Workload("2 % blanks, held out", np.where(random.random(X.shape) < 0.02, np.nan, X), y)
    for name, n in ("mixed, held out", 10), ("categorical, held out", 20):
        binned = np.hstack([np.digitize(X[:, :n], [-1.5, -0.5, 0.5, 1.5]), X[:, n:]])
        yield Workload(name, binned, y, categorical=tuple(f"x{j}" for j in range(n)))
