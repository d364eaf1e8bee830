"""Run in a Python that has YDF: `ydf_cart.py ROWS.npz` prints seconds, nodes and added bytes."""

import sys

import numpy as np
import ydf
from timing import added_memory, timed

rows = dict(np.load(sys.argv[1]))
columns = {f"x{j}": values.copy() for j, values in enumerate(rows["X"].T)}
columns |= {str(name): columns[name].astype(int).astype("S") for name in rows["categorical"]}
columns |= {name: rows[name] for name in ("y", "weights") if name in rows}
learner = ydf.CartLearner(
    "y",
    ydf.Task.REGRESSION if rows["y"].dtype.kind == "f" else ydf.Task.CLASSIFICATION,
    weights="weights" if "weights" in rows else None,
    max_depth=-1,
    min_examples=int(rows["min_leaf"]),
    validation_ratio=0.0,
    num_threads=1,
)
added = added_memory(lambda: learner.train(columns, verbose=0))
seconds, model = timed(lambda: learner.train(columns, verbose=0), 0.3)
print(seconds, model.num_nodes(), added)
