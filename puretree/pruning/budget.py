"""Growing within a budget of leaves, with a queue in place of recursion (exercises 4.7 and 4.8)."""

from heapq import heappop, heappush

from attrs import evolve

from puretree.data.depth import any_depth
from puretree.data.table import Table
from puretree.pruning.impurities import removed
from puretree.textbook import growing
from puretree.textbook.recipe import Recipe
from puretree.textbook.splitting import split
from puretree.textbook.tree import Branch, Leaf, Node, Stop, Tree


def grow(table: Table, recipe: Recipe) -> Tree:
    """The book's tree, or as much of it as the budget allows, with a note of how it was grown."""
    table = recipe.kind.read(table)
    with any_depth():
        if recipe.max_leaves is None:
            rows = table.shortcuts.for_growing(table, recipe) if table.shortcuts else table
            tree = growing.grow(rows, recipe)
        else:
            tree = Tree(grow_by_queue(table, recipe), table.columns, table.classes, table.target)
    how = {"impurity": recipe.impurity, "recipe": recipe, "shortcuts": table.shortcuts}
    return evolve(tree, reading=table.reading, **how)


def grow_by_queue(table: Table, recipe: Recipe) -> Node:
    """Make splits in the recipe's order, for as long as they fit within `max_leaves`."""
    nodes: list[Node] = []  # Each as a leaf, or as a split one level deep.
    below: dict[int, list[int]] = {}  # For each split that was made, its children's numbers.
    queue: list[tuple[float, int, Table, int]] = []

    def add(rows: Table, depth: int) -> int:
        """One step of the recursion: the subtree for these rows, if it may go one level down."""
        limit = depth if depth == recipe.max_depth else depth + 1
        nodes.append(node := growing.grow_node(rows, recipe.replace(max_depth=limit), depth))
        if isinstance(node, Branch):
            turn = {"best": -worth(node, table, recipe), "breadth": depth, "depth": -depth}
            heappush(queue, (turn[recipe.order], len(nodes) - 1, rows, depth))
        return len(nodes) - 1

    add(table, 0)
    spare = (recipe.max_leaves or 1) - 1
    while queue:
        _, number, rows, depth = heappop(queue)
        node = nodes[number]
        assert isinstance(node, Branch)
        if len(node.children) - 1 > spare:
            nodes[number] = Leaf(node.label, node.weights, Stop.MAX_LEAVES)
            continue
        spare -= len(node.children) - 1
        below[number] = [
            add(part, depth + 1) if len(part) else -1 for part in split(rows, node.test)
        ]

    for number in sorted(below, reverse=True):  # Children have higher numbers than their parents.
        node = nodes[number]
        assert isinstance(node, Branch)
        children = [leaf if n < 0 else nodes[n] for n, leaf in zip(below[number], node.children)]
        nodes[number] = evolve(node, children=children)
    return nodes[0]


def worth(node: Branch, table: Table, recipe: Recipe) -> float:
    """What a split takes off the whole tree's impurity. Rounding lets the first of equals win."""
    share = sum(node.weights) / table.weight
    return float(f"{removed(node, recipe.impurity) * share:.11g}")
