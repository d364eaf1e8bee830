"""From a file to a pruned tree, as whole processes. Above 1, puretree is the faster."""

import os
import tempfile
from pathlib import Path
from statistics import geometric_mean

from sklearn.datasets import make_friedman1

import puretree as pt
from tests.benchmarks.timing import HERE, duration, process, puretree, race, ratio, turn
from tests.benchmarks.workloads import arff, clusters, real, write_for_r

WEKA = os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar")


def whole_jobs():
    yield "job", "rows x columns", "puretree", "peer", "its time", "x the peer"
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        for name, table, ours, peer, theirs in (*_c45(), *_cart(Path(folder))):
            (seconds, _), (other, _) = race(turn(ours), turn(theirs))
            ratios.append(other / seconds)
            size = f"{len(table):,} x {len(table.columns)}"
            yield name, size, duration(seconds), peer, duration(other), ratio(other, seconds)
    yield "geometric mean", "", "", "", "", f"{geometric_mean(ratios):.2f}"


def _c45():
    for name in "credit-g", "hypothyroid", "waveform", "letter", "adult":
        ours = puretree("fit", arff(name), "--algorithm", "c45")
        j48 = "weka.classifiers.trees.J48", "-t", arff(name), "-no-cv", "-v"
        yield f"C4.5, {name}", real(name), ours, "J48", process("java", "-cp", WEKA, *j48)


def _cart(folder):
    numbers = pt.Table.from_columns(*make_friedman1(20_000, 10, noise=1, random_state=7))
    for name, table, flags in (
        *((f"CART, {n}", real(n), ["--algorithm", "cart"]) for n in ("hypothyroid", "waveform")),
        ("CART, adult", real("adult"), ["--algorithm", "cart"]),
        ("CART, generated", clusters(100_000, 12, seed=7).table(), ["--algorithm", "cart"]),
        ("regression, the default", numbers, []),
        ("regression, grown in full", numbers, ["--algorithm", "regression"]),
    ):
        write_for_r(table, path := folder / f"{name}.csv")
        rpart = process("Rscript", HERE / "rpart.R", "job", path)
        yield name, table, puretree("fit", path, *flags), "rpart", rpart
