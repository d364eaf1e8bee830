"""Evaluations, side by side."""

from collections.abc import Iterable, Iterator, Mapping
from math import isnan
from typing import Any

from puretree.explaining.evaluation import Evaluation
from puretree.render.pages import Grid, Section
from puretree.render.typeset import amount


def score_sections(results: Mapping[str, Any]) -> Iterator[Section]:
    """A line for each named result, and then each one's figures by class."""
    of_classes = {name: r for name, r in results.items() if isinstance(r, Evaluation)}
    rows = [
        _line(name, map(_percent, (r.accuracy, r.baseline, r.balanced_accuracy)), r)
        for name, r in of_classes.items()
    ]
    yield from [_grid(rows, "accuracy", "majority baseline", "balanced accuracy")] if rows else ()
    for name, r in of_classes.items():
        shares = zip(r.classes, r.confusion, r.precision.values(), r.recall.values())
        rows = [(label, *map(amount, row), *map(_percent, two)) for label, row, *two in shares]
        grid = Grid([("", *r.classes, "precision", "recall"), *rows], range(1, len(rows) + 3))
        yield f"confusion matrix of {name}: true classes down, predicted across", [grid]
    if lines := {name: r for name, r in results.items() if name not in of_classes}:
        order = ("mae", "rmse") if all(r.loss == "mae" for r in lines.values()) else ("rmse", "mae")
        lines |= {f"the {r.centre}": r.baseline for r in lines.values()}
        rows = [
            _line(name, [*(f"{getattr(r, error):.5g}" for error in order), f"{r.r2:z.4f}"], r)
            for name, r in lines.items()
        ]
        yield _grid(rows, *map(str.upper, order), "R²")


def _grid(rows: list[tuple[object, ...]], *figures: str) -> Section:
    return "", [Grid([("algorithm", *figures, "nodes", "leaves"), *rows], range(1, 6))]


def _line(name: str, figures: Iterable[str], result: object) -> tuple[object, ...]:
    """A baseline has no sizes: it is one leaf."""
    return name, *figures, *(f"{getattr(result, size, 1):.1f}" for size in ("n_nodes", "n_leaves"))


def _percent(share: float) -> str:
    return "-" if isnan(share) else f"{share:.2%}"
