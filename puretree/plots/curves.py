"""Gain against threshold, and score against size."""

from typing import Any

from puretree.algorithms.cart import CART
from puretree.algorithms.named import recipe_named
from puretree.data.errors import PureTreeError
from puretree.data.table import Table
from puretree.data.ties import tied_best
from puretree.data.values import spell
from puretree.explaining.nodes import thresholds
from puretree.explaining.sizes import pruning_curve
from puretree.plots.canvas import axes, finished, short
from puretree.render.figures import score_text
from puretree.render.svg import COLOURS, FAINT
from puretree.render.wording import shortened
from puretree.textbook.recipe import ID3, Recipe

MOST_DOTS = 60


def plot_gains(table: Table, column: str, recipe: Recipe | str = ID3, *, ax: Any = None) -> Any:
    """Draw the gain of every threshold of a column, and mark the best."""
    if not (cuts := thresholds(table, column, recipe)):
        raise PureTreeError(f"column {column!r} has under two values, so it has no thresholds")
    values, gains = zip(*cuts)
    value, gain = tied_best(cuts, gains, recipe_named(recipe).kind.read(table).tolerance)[0]
    ax = axes(ax)
    ax.plot(values, gains, color=COLOURS[0], marker="." if len(cuts) <= MOST_DOTS else "")
    cut = shortened(value, []) if isinstance(value, float) else value
    best = f"best: {short(column, 24)} <= {spell(cut)}, gain {score_text(gain)}"
    ax.plot([value], [gain], "o", color=COLOURS[1], markersize=9)
    ax.set_title(best, fontsize="medium")
    ax.set_ylim(0, 1.1 * gain if gain > 0 else 1)
    return finished(ax, f"threshold on {short(column, 26)}", "gain")


def plot_pruning(table: Table, recipe: Recipe | str = CART, *, ax: Any = None) -> Any:
    """Draw the training and the cross-validated score at each size, and mark the size chosen."""
    curve = pruning_curve(table, recipe_named(recipe))
    ax, dots = axes(ax), "." if len(curve.n_leaves) <= MOST_DOTS else ""
    ax.plot(curve.n_leaves, curve.training, color=COLOURS[0], marker=dots, label="training rows")
    ax.plot(curve.n_leaves, curve.held_out, color=COLOURS[1], marker=dots, label="held-out rows")
    chosen = f"chosen: {curve.chosen:,} {'leaf' if curve.chosen == 1 else 'leaves'}"
    ax.axvline(curve.chosen, color=FAINT, linestyle="--", label=chosen)
    if max(curve.n_leaves) > MOST_DOTS:
        ax.set_xscale("log")
        ax.xaxis.set_major_formatter("{x:,.0f}")
    else:
        ax.locator_params("x", integer=True)
    ax.legend(frameon=False)
    return finished(ax, "leaves", curve.figure)
