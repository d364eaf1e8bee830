"""python -m tests.benchmarks [SECTION ...] prints Markdown tables; by default, all of them."""

import os
import sys

for pool in "OMP", "OPENBLAS", "MKL":  # Before NumPy loads.
    os.environ[f"{pool}_NUM_THREADS"] = "1"

from tests.benchmarks import accuracy, fitting, jobs, other_work  # noqa: E402

SECTIONS = {
    "jobs": jobs.whole_jobs,
    "fit": fitting.fits,
    "regression": fitting.regression,
    "hard": fitting.hard_tables,
    "memory": fitting.memory,
    "use": other_work.against_peers,
    "growth": other_work.growth,
    "accuracy": accuracy.accuracies,
    "r2": accuracy.regression_scores,
    "oblique": accuracy.oblique,
}

if unknown := set(sys.argv[1:]) - SECTIONS.keys():
    sys.exit(f"the sections are {', '.join(SECTIONS)}; not {', '.join(unknown)}")
for name in sys.argv[1:] or SECTIONS:
    print(f"\n## {name}\n")
    for number, row in enumerate(SECTIONS[name]()):
        print("|", " | ".join(map(str, row)), "|", flush=True)
        if not number:
            print("|---" * len(row) + "|")
