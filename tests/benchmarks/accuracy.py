"""Mean 10-fold accuracy and tree size over the tables in PURETREE_J48, all on the same folds."""

from statistics import fmean

import numpy as np
from sklearn import datasets
from sklearn.tree import DecisionTreeClassifier

import puretree as pt
from puretree.pruning.folds import folds_to_score
from tests.benchmarks.workloads import real
from tests.known import J48_FOLDER, fold_tables


def accuracies():
    if not J48_FOLDER:
        yield ("skipped: this needs PURETREE_J48",)
        return
    tables = [
        pt.read_table(path, keep_first=True) for path in sorted(J48_FOLDER.glob("data/*.arff"))
    ]
    yield f"learner, over {len(tables)} tables", "mean accuracy", "mean nodes", "median nodes"
    learners = {
        "ID3": _ours(pt.ID3),
        "C4.5": _ours(pt.C45),
        "CART": _ours(pt.CART),
        "scikit-learn's default tree": _scikit,
    }
    for name, learner in learners.items():
        right, nodes = zip(*map(learner, tables))
        yield (
            name,
            f"{100 * fmean(right):.2f} %",
            f"{fmean(nodes):,.0f}",
            f"{np.median(nodes):,.0f}",
        )


def _ours(recipe):
    def scored(table):
        result = pt.evaluate(table, recipe)
        return result.accuracy, result.n_nodes

    return scored


def _scikit(table):
    right, nodes = 0, []
    for learn, held in fold_tables(table, folds_to_score(table, 10, 0)):
        model = DecisionTreeClassifier(random_state=0).fit(_one_hot(learn), learn.y)
        right += (model.predict(_one_hot(held)) == held.y).sum()
        nodes.append(model.tree_.node_count)
    return right / len(table), fmean(nodes)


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
    if not J48_FOLDER:
        yield ("skipped: this needs PURETREE_J48",)
        return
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
