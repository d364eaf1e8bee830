"""Growing a full tree, beside scikit-learn, YDF and J48. Above 1, puretree is the faster."""

import os
import subprocess
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import ydf
from sklearn.tree import DecisionTreeClassifier

import puretree as pt
from tests.benchmarks.timing import duration, ratio, timed
from tests.benchmarks.workloads import Workload, clusters, fitting_workloads, real
from tests.known import J48_FOLDER

WEKA = Path(os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar"))


def ours(work, recipe=pt.ID3):
    return lambda: pt.grow(work.table(), recipe)


def scikit(work, criterion="entropy"):
    model = DecisionTreeClassifier(criterion=criterion, random_state=0)
    return lambda: model.fit(work.X, work.y, work.weights)


def yggdrasil(work):
    columns = {f"x{j}": values.copy() for j, values in enumerate(work.X.T)}
    columns |= {name: columns[name].astype(int).astype("S") for name in work.categorical}
    columns |= {"y": work.y} | ({} if work.weights is None else {"w": work.weights})
    settings = {"max_depth": -1, "min_examples": 1, "validation_ratio": 0.0, "num_threads": 1}
    learner = ydf.CartLearner("y", weights=None if work.weights is None else "w", **settings)
    return lambda: learner.train(columns, verbose=0)


def fits():
    yield (
        *("table", "rows x columns", "classes", "ID3", "nodes", "x scikit-learn", "its nodes"),
        *("x YDF", "its nodes", "CART, x scikit-learn's Gini"),
    )
    for work in fitting_workloads():
        (seconds, tree), (theirs, model), (fastest, forest) = (
            timed(learner(work)) for learner in (ours, scikit, yggdrasil)
        )
        gini = ratio(timed(scikit(work, "gini"))[0], timed(ours(work, pt.CART))[0])
        yield (
            *(work.name, "{:,} x {}".format(*work.X.shape), len(tree.classes), duration(seconds)),
            *(f"{tree.n_nodes:,}", ratio(theirs, seconds), f"{model.tree_.node_count:,}"),
            *(ratio(fastest, seconds), f"{forest.num_nodes():,}", gini),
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
