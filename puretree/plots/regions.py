"""The exact region of a plane that each leaf of a tree answers for."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from puretree.algorithms.standard import check_fits, tested_value
from puretree.data.values import as_number
from puretree.textbook.tree import Branch, Node, Tree

DAY = 86_400e6  # In microseconds. Matplotlib places a date by its days since 1970.

type Point = tuple[float, ...]
type Polygon = list[Point]


def regions(tree: Tree, names: Sequence[str], whole: Polygon) -> Iterator[tuple[Polygon, Node]]:
    """Each leaf's part of a convex polygon, whose points give values for the named columns.

    >>> import puretree as pt
    >>> tree = pt.grow(pt.Table.from_columns({"x": [0, 2]}, ["a", "b"]))
    >>> [(sorted(set(part)), leaf.label) for part, leaf in regions(tree, ["x"], [(0,), (3,)])]
    [([(0,), (1.0,)], 'a'), ([(1.0,), (3,)], 'b')]
    """
    check_fits(tree, "a plot of the boundary")
    stack = [(whole, tree.root)]
    while stack:
        polygon, node = stack.pop()
        if not isinstance(node, Branch):
            yield polygon, node
            continue
        test: Any = node.test
        places = [names.index(name) for name in test.columns]
        cut = as_number(test.value) / (DAY if isinstance(test.value, date) else 1)
        excess = [tested_value(test, [point[i] for i in places]) - cut for point in polygon]
        sides = clipped(polygon, excess), clipped(polygon, [-amount for amount in excess])
        stack += [(side, child) for side, child in zip(sides, node.children) if side][::-1]


def clipped(polygon: Polygon, excess: Sequence[float]) -> Polygon:
    """The part where a linear function, given at the corners, is at most 0."""
    kept = []
    for i, (here, over) in enumerate(zip(polygon, excess)):
        last, before = polygon[i - 1], excess[i - 1]
        if min(over, before) < 0 < max(over, before):
            along = before / (before - over)
            kept.append(tuple(a + along * (b - a) for a, b in zip(last, here)))
        if over <= 0:
            kept.append(here)
    return kept
