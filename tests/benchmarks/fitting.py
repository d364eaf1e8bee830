"""Growing a full tree, beside scikit-learn, YDF and J48. Above 1, puretree is the faster."""

import os
import subprocess
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import ydf
from sklearn.datasets import make_friedman1
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import puretree as pt
from tests.benchmarks.timing import duration, ratio, timed
from tests.benchmarks.workloads import Workload, clusters, fitting_workloads, real, with_blanks
from tests.known import J48_FOLDER

WEKA = Path(os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar"))


def ours(work, recipe=pt.ID3):
    return lambda: pt.grow(work.table(), recipe)


def scikit(work, criterion="entropy"):
    model = DecisionTreeClassifier(criterion=criterion, random_state=0)
    return lambda: model.fit(work.X, work.y, work.weights)


def yggdrasil(work, min_leaf=1, task=ydf.Task.CLASSIFICATION):
    columns = {f"x{j}": values.copy() for j, values in enumerate(work.X.T)}
    columns |= {name: columns[name].astype(int).astype("S") for name in work.categorical}
    columns |= {"y": work.y} | ({} if work.weights is None else {"w": work.weights})
    settings = {"max_depth": -1, "min_examples": min_leaf, "validation_ratio": 0.0}
    weights = None if work.weights is None else "w"
    learner = ydf.CartLearner("y", task, weights=weights, num_threads=1, **settings)
    return lambda: learner.train(columns, verbose=0)


def fits():
    yield "table", "rows x columns", "ID3", "nodes", "x scikit-learn", "x YDF", "YDF's nodes"
    ratios = []
    for work in fitting_workloads():
        (seconds, tree), (theirs, _), (fastest, forest) = (
            timed(learner(work)) for learner in (ours, scikit, yggdrasil)
        )
        ratios.append((theirs / seconds, fastest / seconds))
        yield (
            *(work.name, "{:,} x {}".format(*work.X.shape), duration(seconds), f"{tree.n_nodes:,}"),
            *(ratio(theirs, seconds), ratio(fastest, seconds), f"{forest.num_nodes():,}"),
        )
    yield "geometric mean", "", "", "", *(f"{geometric_mean(r):.2f}" for r in zip(*ratios)), ""


def regression():
    yield "least leaf", "`grow`", "nodes", "x scikit-learn", "x YDF"
    work = Workload("", *make_friedman1(100_000, 20, noise=1, random_state=7))
    for least in 100, 20, 1:
        seconds, tree = timed(ours(work, pt.REGRESSION.replace(min_leaf=least * (least > 1))))
        theirs = timed(partial(DecisionTreeRegressor(min_samples_leaf=least).fit, work.X, work.y))[
            0
        ]
        fastest = timed(yggdrasil(work, least, ydf.Task.REGRESSION))[0]
        yield (
            least,
            duration(seconds),
            f"{tree.n_nodes:,}",
            ratio(theirs, seconds),
            ratio(fastest, seconds),
        )


def hard_tables():
    yield "table", "learning", "nodes", "predicting its rows"
    (_, X, y, *_), random, make = (
        clusters(10_000, 10),
        np.random.default_rng(0),
        pt.Table.from_columns,
    )
    texts = {name: random.integers(0, 2000, 10_000).astype(str) for name in "abc"}
    for name, table, recipe in (
        *(
            (f"10,000 x 10, {n} % blank", make(with_blanks(X, n / 100), y), pt.ID3)
            for n in (0, 10, 30, 50)
        ),
        ("4,000 x 10, 2,000 classes, C4.5", make(X[:4000], np.arange(4000) % 2000), pt.C45),
        ("10,000 x 3, text with 2,000 values", make(texts, y), pt.ID3),
    ):
        seconds, tree = timed(partial(pt.fit, table, recipe), 0.3)
        yield (
            name,
            duration(seconds),
            f"{tree.n_nodes:,}",
            duration(timed(partial(pt.predict, tree, table), 1e-9)[0]),
        )


def _c45(table):
    columns = {column.name: table.cells(column.name) for column in table.columns}
    order = {column.name: column.categories for column in table.columns if column.categories}
    parts = columns, table.labels, None, table.classes
    return lambda: pt.fit(pt.Table.from_columns(*parts, categories=order), pt.C45)


def j48():
    if not (J48_FOLDER and WEKA.exists()):
        yield ("skipped: this needs PURETREE_J48 and Weka",)
        return
    yield "table", "C4.5, pruned", "nodes", "x J48", "its nodes"
    ratios = []
    for name in "adult", "letter", "waveform":
        seconds, tree = timed(_c45(real(name)), 4)
        program = Path(__file__).with_name("J48Trees.java")
        command = [
            "java",
            "-XX:+UseSerialGC",
            "-cp",
            WEKA,
            program,
            "time",
            J48_FOLDER / "data" / f"{name}.arff",
        ]
        theirs, nodes = subprocess.check_output(command).split()
        ratios.append(float(theirs) / seconds)
        yield name, duration(seconds), f"{tree.n_nodes:,}", f"{ratios[-1]:.2f}", f"{int(nodes):,}"
    yield "geometric mean", "", "", f"{geometric_mean(ratios):.2f}", ""


def memory():
    """Each fit runs in a new process. Linux reports its resident size."""
    yield "learner", "peak memory that a fit of 1,000,000 x 20 adds", "x the input array"
    work = clusters(1_000_000, 20)
    with tempfile.TemporaryDirectory() as folder:
        np.savez(path := Path(folder, "rows.npz"), X=work.X, y=work.y)
        for name, learner in ("puretree", ours), ("scikit-learn", scikit), ("YDF", yggdrasil):
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                added = process.submit(_added_memory, learner, path).result()
            yield name, f"{added / 1e6:.0f} MB", ratio(added, work.X.nbytes)


def _added_memory(learner, path):
    def resident(field):
        return 1024 * int(Path("/proc/self/status").read_text().split(field)[1].split()[0])

    fit = learner(Workload("", **np.load(path)))
    before = resident("VmRSS:")
    fit()
    return resident("VmHWM:") - before
