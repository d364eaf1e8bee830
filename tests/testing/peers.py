"""Running J48 and rpart. `python -m tests.testing.peers` records their output in printed/."""

import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np

import puretree as pt

FOLDER = Path(__file__).with_name("printed")
WEKA = os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar")


def awkward_table(seed, measured=False):
    """Long decimals, and names and values that hold the printers' own punctuation."""
    random = np.random.default_rng(seed)
    size, kind = random.random(40), random.choice(["a, b", "c: (1)", "d"], 40)
    count = random.integers(0, 6, 40)
    score = size + (kind == "d") / 2 + count / 10 + random.random(40) / 2
    labels = score if measured else np.where(score > 1.15, "yes: sure", "no")
    return pt.Table.from_columns({"size": size, "kind": kind, "count": count}, labels)


def _run(command, name, text):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_text(text, "utf-8")
        return subprocess.check_output(command, cwd=folder, text=True, stderr=subprocess.DEVNULL)


def _rows(table):
    return "\n".join(
        ",".join(map(repr, row)) for row in zip(*table.to_columns().values(), table.labels)
    )


def j48(table):
    """What J48 prints without pruning, up to its statistics."""

    def kind(values):
        return f"{{{','.join(map(repr, values))}}}" if values else "numeric"

    kinds = [*((c.name, c.categories) for c in table.columns), ("class", table.classes)]
    head = "".join(f"@attribute {name} {kind(values)}\n" for name, values in kinds)
    command = ["java", "-cp", WEKA, "weka.classifiers.trees.J48", "-U", "-no-cv", "-t", "t.arff"]
    printed = _run(command, "t.arff", f"@relation t\n{head}@data\n{_rows(table)}\n")
    return printed.partition("Time taken")[0].strip() + "\n"


def rpart(table, control="minsplit=2, minbucket=1, cp=-1, xval=0"):
    """What rpart prints for a full tree."""
    script = (
        "d <- read.csv('t.csv', quote=\"'\", stringsAsFactors=TRUE); "
        f"print(rpart::rpart(class ~ ., d, control=list({control})))"
    )
    names = ",".join([*table.to_columns(), "class"])
    return _run(["Rscript", "-e", script], "t.csv", f"{names}\n{_rows(table)}\n")


if __name__ == "__main__":
    (FOLDER / "j48.txt").write_text(j48(awkward_table(0)))
    (FOLDER / "rpart.txt").write_text(rpart(awkward_table(0)))
    (FOLDER / "rpart-default.txt").write_text(rpart(awkward_table(0), "xval=0"))
    (FOLDER / "rpart-anova.txt").write_text(rpart(awkward_table(0, measured=True)))
