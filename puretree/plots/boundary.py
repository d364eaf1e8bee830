"""A tree's regions with the rows on top, as in figures 4.11 and 4.14."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from puretree.algorithms.oblique import floats
from puretree.api import as_tree
from puretree.data.arrays import Floats
from puretree.data.checks import check_kinds
from puretree.data.errors import PureTreeError, some
from puretree.data.table import Table
from puretree.plots.canvas import axes, finished, short
from puretree.plots.regions import DAY, regions
from puretree.render.svg import COLOURS, HATCHES, INK, LINE, MOST_IN_LEGEND
from puretree.textbook.tree import Tree

# Past the eight colours, classes differ in these, as they do by stripes in the tree's picture.
MARKERS = "os^D"


def plot_boundary(
    tree: Tree, table: Table, *, columns: Sequence[str] | None = None, ax: Any = None
) -> Any:
    """Draw the regions of two columns of numbers or dates, or for one column the step function.

    `columns` names the axes. By default they are those that the tree tests.
    """
    tree = as_tree(tree)
    check_kinds((table, Table))
    names = _columns_to_draw(tree, table, columns)
    ax, cells = axes(ax), [floats(table, name) for name in names]
    for name, axis, values in zip(names, (ax.xaxis, ax.yaxis), cells):
        if table.source[name].column.kind == "date":
            values /= DAY
            axis.axis_date()
    if len(names) == 1:
        _draw_steps(ax, tree, table, names, cells[0])
        return finished(ax, names[0], tree.target)

    from matplotlib.collections import PolyCollection

    (left, right), (low, high) = map(_span, cells)
    whole = [(left, low), (right, low), (right, high), (left, high)]
    polygons, leaves = zip(*regions(tree, names, list(whole)))
    ax.set(xlim=(left, right), ylim=(low, high))
    dots = _dots(table)
    if not tree.classes:
        rows = ax.scatter(*cells, c=tree.kind.true_labels(table), **dots)
        centres = [leaf.label for leaf in leaves]
        ax.add_collection(
            PolyCollection(polygons, array=centres, norm=rows.norm, alpha=0.6, ec=LINE, lw=0.5)
        )
        finished(ax.figure.colorbar(rows, ax=ax).ax, "", tree.target)
        return finished(ax, *names)

    labels, handles = tree.kind.true_labels(table), []
    classes = list(dict.fromkeys([*tree.classes, *labels]))
    for k, label in enumerate(classes):
        lap, colour = k % MOST_IN_LEGEND // len(COLOURS), COLOURS[k % len(COLOURS)]
        own = [polygon for polygon, leaf in zip(polygons, leaves) if leaf.label == label]
        ax.add_collection(
            PolyCollection(own, fc=(colour, 0.22), ec=LINE, lw=0.6, hatch=HATCHES[lap])
        )
        is_own = np.array([other == label for other in labels])
        handles.append(
            ax.scatter(*(c[is_own] for c in cells), color=colour, marker=MARKERS[lap], **dots)
        )
    shown = [short(label, 24) for label in classes[:MOST_IN_LEGEND]]
    place = {
        "loc": "upper left",
        "bbox_to_anchor": (1, 1),
        "ncols": 1 + len(shown) // 18,
        "markerscale": (36 / dots["s"]) ** 0.5,
    }
    ax.legend(handles[: len(shown)], shown, title=short(tree.target, 24), frameon=False, **place)
    return finished(ax, *names)


def _columns_to_draw(tree: Tree, table: Table, columns: Sequence[str] | None) -> list[str]:
    numeric = [column.name for column in table.columns if column.kind != "categorical"]
    if columns is None:
        n_axes = 2 if tree.classes else max(len(tree.tested), 1)
        wanted = list(dict.fromkeys([*tree.tested, *numeric]))[: min(n_axes, 2)]
        columns = [name for name in numeric if name in wanted]
    names = [columns] if isinstance(columns, str) else list(columns)
    if not (0 < len(set(names)) == len(names) < 3 and {*tree.tested} <= {*names} <= {*numeric}):
        raise PureTreeError(
            f"a boundary is drawn on one or two columns of numbers or dates, but the tree tests "
            f"{some(tree.tested) or 'none'}; grow it on just those, as in table.alone([x, y])"
        )
    return names


def _draw_steps(ax: Any, tree: Tree, table: Table, names: list[str], cells: Floats) -> None:
    """With classes, each stands at a height of its own."""
    labels: Any = tree.kind.true_labels(table)
    classes = dict.fromkeys([*tree.classes, *labels] if tree.classes else ())
    heights = {label: k for k, label in enumerate(classes)}
    steps = [
        (x, heights.get(leaf.label, leaf.label))
        for ends, leaf in regions(tree, names, [(end,) for end in _span(cells)])
        for [x] in (min(ends), max(ends))
    ]
    ys = [heights.get(label, label) for label in labels]
    colours = [COLOURS[k % len(COLOURS)] for k in ys] if heights else COLOURS[0]
    ax.scatter(cells, ys, c=colours, **_dots(table))
    ax.plot(*zip(*steps), color=INK, zorder=4)
    if heights:
        ax.set_yticks(range(len(heights)), [short(label, 24) for label in heights])


def _dots(table: Table) -> dict[str, Any]:
    """The more rows there are, the smaller each is drawn."""
    size = min(36, max(6, 12_000 / len(table)))
    return {"s": size, "edgecolors": "white", "linewidths": size / 72, "zorder": 3}


def _span(cells: Floats) -> tuple[float, float]:
    """From a little below the least finite value to a little above the greatest."""
    finite = cells[np.isfinite(cells)].tolist() or [0.0]
    margin = (max(finite) - min(finite)) / 16 or 1.0
    return min(finite) - margin, max(finite) + margin
