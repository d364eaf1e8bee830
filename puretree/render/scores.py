"""Evaluations, side by side."""

from collections.abc import Iterator, Mapping
from math import isnan
from typing import Any

from puretree.explaining.evaluation import Errors, Evaluation, RegressionEvaluation
from puretree.render.pages import Grid, Section
from puretree.render.typeset import amount


def score_sections(results: Mapping[str, Any]) -> Iterator[Section]:
    """A line for each named result, and then each one's figures by class."""
    if of_classes := {name: r for name, r in results.items() if isinstance(r, Evaluation)}:
        yield "", [_accuracies(of_classes)]
    for name, result in of_classes.items():
        yield f"confusion matrix of {name}: true classes down, predicted across", [_matrix(result)]
    if of_numbers := {name: r for name, r in results.items() if name not in of_classes}:
        yield "", [_errors(of_numbers)]


def _accuracies(results: Mapping[str, Evaluation]) -> Grid:
    heading = "algorithm", "accuracy", "majority baseline", "balanced accuracy", "nodes", "leaves"
    rows = [
        (name, *map(_percent, (r.accuracy, r.baseline, r.balanced_accuracy)), *_sizes(r))
        for name, r in results.items()
    ]
    return Grid([heading, *rows], range(1, len(heading)))


def _matrix(result: Evaluation) -> Grid:
    heading = "", *result.classes, "precision", "recall"
    lines = zip(result.classes, result.confusion, result.precision.values(), result.recall.values())
    rows = [(label, *map(amount, row), *map(_percent, shares)) for label, row, *shares in lines]
    return Grid([heading, *rows], range(1, len(heading)))


def _errors(results: Mapping[str, RegressionEvaluation]) -> Grid:
    """The error that the trees minimise comes first."""
    order = ("mae", "rmse") if all(r.loss == "mae" for r in results.values()) else ("rmse", "mae")
    heading = "algorithm", *map(str.upper, order), "R²", "nodes", "leaves"
    baselines = {f"the {r.centre}": r.baseline for r in results.values()}
    rows = [
        (name, *(f"{getattr(r, error):.5g}" for error in order), f"{r.r2:z.4f}", *_sizes(r))
        for name, r in {**results, **baselines}.items()
    ]
    return Grid([heading, *rows], range(1, len(heading)))


def _sizes(result: Evaluation | Errors) -> list[str]:
    """A baseline has no sizes of its own: it is one leaf."""
    return [f"{getattr(result, size, 1):.1f}" for size in ("n_nodes", "n_leaves")]


def _percent(share: float) -> str:
    return "-" if isnan(share) else f"{share:.2%}"
