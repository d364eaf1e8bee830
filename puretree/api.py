"""The whole of learning: grow a tree, and then prune it."""

from math import inf

from puretree.data.checks import check_kinds
from puretree.data.errors import unknown
from puretree.data.inputs import columns_of
from puretree.data.table import Table
from puretree.textbook.growing import grow
from puretree.textbook.recipe import ID3, Recipe
from puretree.textbook.tree import Tree


def fit(
    table: object, recipe: Recipe = ID3, *, target: str | None = None, fast: bool = True
) -> Tree:
    """Grow a tree, then prune it as the recipe says.

    `table` is a Table or, with the name of its `target`, a data frame or {column: values}.

    >>> fit({"x": [1, 2], "y": ["a", "b"]}, target="y").classes
    ('a', 'b')
    """
    if target is not None and not (isinstance(table, Table) and table.target == target):
        columns, name = dict(columns_of(table)), str(target)
        if name not in columns:
            raise unknown("column", name, columns)
        labels = columns.pop(name)
        table = Table.from_columns(columns, labels, target=name)
    check_kinds((table, Table), (recipe, Recipe))
    assert isinstance(table, Table)
    recipe = recipe if fast else recipe.replace(fast_above=inf)
    tree = grow(table, recipe)
    return recipe.prune(tree, table, recipe) if recipe.prune else tree
