"""Everything but growing: beside a peer, and on small and large inputs."""

import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import puretree as pt
from puretree.datasets import DATASETS
from puretree.plots.canvas import lone_axes
from puretree.sklearn import PureTreeClassifier, PureTreeRegressor
from puretree.testing import audit
from tests.benchmarks.fitting import ours, scikit
from tests.benchmarks.timing import duration, process, puretree, race, ratio, timed, turn
from tests.benchmarks.workloads import clusters

if hasattr(pd.options.mode, "max_threads"):
    pd.options.mode.max_threads = 1


def against_peers():
    def compared(name, peer, mine, theirs, each=1):
        seconds, other = (best / each for best, _ in race(turn(mine), turn(theirs)))
        return name, duration(seconds), peer, duration(other), ratio(other, seconds)

    yield "work", "puretree", "peer", "its time", "x the peer"
    work = clusters(100_000, 20)
    tree, model, X = ours(work)(), scikit(work)(), work.X
    yield compared(
        "predict 100,000 rows",
        "scikit-learn",
        lambda: pt.predict(tree, X),
        lambda: model.predict(X),
    )
    rows = [{f"x{j}": value for j, value in enumerate(row)} for row in X[:1000].tolist()]
    yield compared(
        "classify one row",
        "scikit-learn",
        lambda: [pt.classify(tree, row) for row in rows],
        lambda: [model.predict(row) for row in X[:1000, None]],
        each=1000,
    )
    with tempfile.TemporaryDirectory() as folder:
        for kind, frame in _large_frames():
            frame.to_csv(path := Path(folder, "large.csv"), index=False)
            name = f"read a {path.stat().st_size / 1e6:.0f} MB CSV of {kind}"
            yield compared(name, "pandas", partial(pt.read_table, path), partial(pd.read_csv, path))
    for name, file in ("watermelon-3.0",) * 2, ("melons.csv", DATASETS["watermelon-3.0"].path):
        yield compared(
            f"`puretree fit {name}`",
            "`import sklearn.tree`",
            puretree("fit", file),
            process(sys.executable, "-c", "import sklearn.tree"),
        )


def _large_frames():
    _, X, y, *_ = clusters(520_000, 20)
    words = np.array(["amber", "dark green", "vermilion", "ultramarine", "ochre"])
    kinds = {
        "numbers": X.round(6),
        "words": words[np.digitize(X, [-1.5, -0.5, 0.5, 1.5])],
    }
    for kind, cells in kinds.items():
        yield kind, pd.DataFrame(cells).add_prefix("x").assign(y=np.array(["no", "yes"])[y])


def growth():
    yield "work", "1,000 rows", "100,000 rows"
    with tempfile.TemporaryDirectory() as folder:
        columns = [dict(_timed_jobs(n, Path(folder))) for n in (1000, 100_000)]
    for name in columns[0]:
        yield name, *(column.get(name, "") for column in columns)


def _timed_jobs(n_rows, folder):
    work = clusters(n_rows, 10)
    table, frame = work.table(), pd.DataFrame(work.X).add_prefix("x")
    tree = pt.grow(table)
    text = pt.to_json(tree)
    frame.assign(y=work.y).to_csv(path := folder / "rows.csv", index=False)
    pt.save(tree, saved := folder / "tree.json")
    regressor = PureTreeRegressor(max_leaves=100, prune="none")
    jobs = {
        "`grow`": lambda: pt.grow(work.table()),
        "the estimator's `fit`": lambda: PureTreeClassifier().fit(frame, work.y),
        "`puretree fit`": puretree("fit", path),
        "`puretree evaluate`": puretree("evaluate", path),
        "`puretree explain`": puretree("explain", path),
        "`puretree export`": puretree("export", saved, "--to", "python"),
        "`puretree audit`": puretree("audit", saved, path),
        "`puretree predict`": puretree("predict", saved, path),
        "`fit`, C4.5": lambda: pt.fit(table, pt.C45),
        "`fit`, CART": lambda: pt.fit(table, pt.CART),
        "`grow`, oblique": lambda: pt.grow(table, pt.OBLIQUE),
        "`grow`, 100 leaves": lambda: pt.grow(table, pt.ID3.replace(max_leaves=100)),
        "the regressor's `fit`, 100 leaves": lambda: regressor.fit(frame, work.X.sum(axis=1)),
        "`post_prune`": lambda: pt.post_prune(tree, table),
        "`explain`": lambda: pt.explain(tree, table),
        "`audit`": lambda: audit(tree, table),
        "`plot_gains`": lambda: pt.plot_gains(table, "x0", ax=lone_axes()),
        "`from_json`": lambda: pt.from_json(text),
    }
    for render in pt.to_json, pt.to_text, pt.to_svg, pt.to_python, pt.nodes:
        jobs[f"`{render.__name__}`"] = partial(render, tree)
    yield "nodes in the ID3 tree", f"{tree.n_nodes:,}"
    for name, job in jobs.items():
        yield name, duration(timed(job, 0.3)[0])
