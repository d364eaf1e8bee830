"""Held-out scores and tree sizes, by 5-fold cross-validation on the same folds for all."""

import tempfile
from pathlib import Path
from statistics import fmean, geometric_mean

import numpy as np
from sklearn import datasets, metrics
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import puretree as pt
from puretree.algorithms.default import has_measurements
from puretree.pruning.folds import folds_to_score
from tests.benchmarks.timing import HERE, process
from tests.benchmarks.workloads import arff, real, write_for_r
from tests.known import fold_tables

NUMERIC_TARGETS = {
    "autos": "price",
    "credit-g": "credit_amount",
    "diabetes": "mass",
    "glass": "RI",
    "heart-c": "thalach",
    "iris": "petalwidth",
    "vehicle": "COMPACTNESS",
}


def accuracies():
    tables = [pt.read_table(path) for path in sorted(arff("*").parent.glob("*.arff"))]
    ours = {"C4.5, the default": _ours(None), "ID3": _ours(pt.ID3), "CART": _ours(pt.CART)}
    yield f"{len(tables)} tables of classes", "accuracy", "leaves"
    for name, accuracy, leaves in _compared(tables, ours, metrics.accuracy_score):
        yield name, f"{100 * accuracy:.1f} %", f"{leaves:.0f}"


def regression_scores():
    tables = [pt.read_table(arff(name), target=y) for name, y in NUMERIC_TARGETS.items()]
    tables.append(pt.Table.from_columns(*datasets.load_diabetes(return_X_y=True)))
    yield f"{len(tables)} tables of numbers", "R²", "leaves"
    for name, score, leaves in _compared(tables, {"the default": _ours(None)}, metrics.r2_score):
        yield name, f"{score:.2f}", f"{leaves:.1f}"


def _compared(tables, ours, measure):
    """Each learner's mean score, and the geometric mean of its leaves."""
    for name, learner in (ours | {"rpart": _rpart, "scikit-learn": _scikit}).items():
        scores, sizes = [], []
        for table in tables:
            folds = fold_tables(table, folds_to_score(table, 5, 0))
            answers, leaves = zip(*[learner(learn, held) for learn, held in folds])
            truths = [*_targets(held) for _, held in folds]
            scores.append(measure(truths, np.concatenate(answers)))
            sizes.append(fmean(leaves))
        yield name, fmean(scores), geometric_mean(sizes)


def _targets(table):
    """The numbers, or the position of each row's class."""
    return table.labels if has_measurements(table) else table.y


def _ours(recipe):
    def learner(learn, held):
        tree = pt.fit(learn, recipe)
        answers = pt.predict(tree, held)
        return list(map(tree.classes.index, answers)) if tree.classes else answers, tree.n_leaves

    return learner


def _rpart(learn, held):
    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder, "learn.csv"), Path(folder, "held.csv")
        for table, path in zip((learn, held), paths):
            write_for_r(table, path)
        leaves, *answers = process("Rscript", HERE / "rpart.R", "fold", *paths)().split()
    return [float(answer.removeprefix("c")) for answer in answers], int(leaves)


def _scikit(learn, held):
    kind = DecisionTreeRegressor if has_measurements(learn) else DecisionTreeClassifier
    model = kind(random_state=0).fit(_one_hot(learn), _targets(learn))
    return model.predict(_one_hot(held)), model.get_n_leaves()


def _one_hot(table):
    """A column for each category. A blank stays NaN, which scikit-learn handles in its own way."""
    blocks = []
    for position, column in enumerate(table.columns):
        if column.kind == "categorical":
            n = len(column.categories)
            blocks.append(np.vstack([np.eye(n), np.full(n, np.nan)])[table.codes[position]])
        else:
            blocks.append(np.array(table.column(column.name), dtype=float)[:, None])
    return np.hstack(blocks)


def oblique():
    bundled = datasets.load_iris, datasets.load_wine, datasets.load_breast_cancer
    tables = [pt.Table.from_columns(*load(return_X_y=True)) for load in bundled]
    tables += map(
        real, ["vehicle", "sonar", "ionosphere", "glass", "segment", "diabetes", "waveform"]
    )
    plain, sums = (
        [pt.evaluate(t, recipe, folds=5) for t in tables] for recipe in (pt.ID3, pt.OBLIQUE)
    )
    yield "ID3's accuracy", "the oblique tree's", "its leaves, x ID3's"
    accuracies = (f"{fmean(result.accuracy for result in each):.1%}" for each in (plain, sums))
    yield *accuracies, f"{fmean(b.n_leaves / a.n_leaves for a, b in zip(plain, sums)):.2f}"
