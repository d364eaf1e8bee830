"""Growing a full tree, beside scikit-learn and YDF. Above 1, puretree is the faster."""

import os
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import geometric_mean

import numpy as np
from sklearn.datasets import make_friedman1
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import puretree as pt
from tests.benchmarks.timing import HERE, added_memory, duration, process, race, ratio, timed, turn
from tests.benchmarks.workloads import Workload, clusters, fitting_workloads, with_blanks


def ours(work, recipe=pt.ID3):
    return lambda: pt.grow(work.table(), recipe)


def scikit(work, model=None):
    model = DecisionTreeClassifier(criterion="entropy") if model is None else model
    return lambda: model.set_params(random_state=0).fit(work.X, work.y, work.weights)


def yggdrasil(work, min_leaf=1):
    """YDF's seconds, nodes and added bytes. It has no build for Python 3.15, so it runs apart."""
    if not (python := os.environ.get("YDF_PYTHON")):
        sys.exit("this section needs YDF_PYTHON, the path of a Python 3.14 that has YDF")
    arrays = {name: value for name, value in work._asdict().items() if value is not None}
    with tempfile.TemporaryDirectory() as folder:
        np.savez(path := Path(folder, "rows.npz"), min_leaf=min_leaf, **arrays)
        return tuple(map(float, process(python, HERE / "ydf_cart.py", path)().split()[-3:]))


def fits():
    yield "table", "rows x columns", "ID3", "nodes", "x scikit-learn", "x YDF", "YDF's nodes"
    ratios = []
    for work in fitting_workloads():
        (seconds, tree), (theirs, _), (fastest, n_nodes, _) = race(
            turn(ours(work)), turn(scikit(work)), partial(yggdrasil, work), rounds=2
        )
        ratios.append((theirs / seconds, fastest / seconds))
        yield (
            *(work.name, "{:,} x {}".format(*work.X.shape), duration(seconds), f"{tree.n_nodes:,}"),
            *(ratio(theirs, seconds), ratio(fastest, seconds), f"{n_nodes:,.0f}"),
        )
    yield "geometric mean", "", "", "", *(f"{geometric_mean(r):.2f}" for r in zip(*ratios)), ""


def regression():
    yield "regression tree", "`grow`", "nodes", "x scikit-learn", "x YDF"
    work = Workload("", *make_friedman1(20_000, 10, noise=1, random_state=7))
    for least in 100, 20, 1:
        (seconds, tree), *others = race(
            turn(ours(work, pt.REGRESSION.replace(min_leaf=least * (least > 1)))),
            turn(scikit(work, DecisionTreeRegressor(min_samples_leaf=least))),
            partial(yggdrasil, work, least),
        )
        ratios = (ratio(other[0], seconds) for other in others)
        yield f"least leaf {least}", duration(seconds), f"{tree.n_nodes:,}", *ratios
    (seconds, tree), (theirs, _) = race(
        turn(ours(work, pt.ABSOLUTE_ERROR.replace(max_depth=6))),
        turn(scikit(work, DecisionTreeRegressor(criterion="absolute_error", max_depth=6))),
    )
    yield "absolute error, depth 6", duration(seconds), tree.n_nodes, ratio(theirs, seconds), ""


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


def memory():
    """Each fit runs in a new process."""
    yield "learner", "peak memory that a fit of 1,000,000 x 20 adds", "x the input array"
    work, added = clusters(1_000_000, 20), {}
    with tempfile.TemporaryDirectory() as folder:
        np.savez(path := Path(folder, "rows.npz"), X=work.X, y=work.y)
        for name, learner in ("puretree", ours), ("scikit-learn", scikit):
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                added[name] = pool.submit(_added_by, learner, path).result()
    for name, n_bytes in (added | {"YDF": yggdrasil(work)[-1]}).items():
        yield name, f"{n_bytes / 1e6:.0f} MB", ratio(n_bytes, work.X.nbytes)


def _added_by(learner, path):
    return added_memory(learner(Workload("", **np.load(path))))
