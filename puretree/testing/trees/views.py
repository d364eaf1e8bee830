"""Picking the reader for a tree."""

from collections.abc import Mapping
from typing import Any

from puretree.data.errors import PureTreeError, brief
from puretree.data.table import Table
from puretree.testing.trees import export_text, j48, rpart
from puretree.testing.trees.lightgbm import is_lightgbm, lightgbm_view
from puretree.testing.trees.plain import View, check_task, with_blanks_to_one_side
from puretree.testing.trees.scikit import is_scikit_tree, scikit_view
from puretree.testing.trees.ydf import is_ydf_model, ydf_view
from puretree.textbook.recipe import Recipe
from puretree.textbook.tree import Tree

# Each has a pattern SIGN that its printouts match, and a function `view`.
PRINTERS = rpart, export_text, j48


def is_printed(text: str) -> bool:
    """Whether some text is a tree as another library prints it."""
    return any(printer.SIGN.search(_tidy(text)) for printer in PRINTERS)


def view_of(tree: Any, table: Table, recipe: Recipe) -> View:
    """Any tree that can be read, in the plain form."""
    view = _as_given(tree, table, recipe)
    if view.table.source.has_blanks and (is_scikit_tree(tree) or _places_blanks(view.root)):
        return with_blanks_to_one_side(view)
    return view


def _places_blanks(root: Any) -> bool:
    """Whether any node of the nested form says where its blanks go."""
    waiting, seen = [root], set()
    while waiting:
        node = waiting.pop()
        if (
            isinstance(node, Mapping)
            and isinstance(node.get("branches"), Mapping)
            and id(node) not in seen
        ):
            if node.get("blanks") is not None:
                return True
            seen.add(id(node))
            waiting += node["branches"].values()
    return False


def _as_given(tree: Any, table: Table, recipe: Recipe) -> View:
    if is_scikit_tree(tree):
        return scikit_view(tree, table, recipe)
    if is_ydf_model(tree):
        return ydf_view(tree, table, recipe)
    if is_lightgbm(tree):
        return lightgbm_view(tree, table, recipe)
    if isinstance(tree, str) and tree not in table.classes:
        for printer in PRINTERS:
            if printer.SIGN.search(_tidy(tree)):
                view: View = printer.view(_tidy(tree), table, recipe)
                return view
        if "\n" in tree:
            raise PureTreeError(
                f"{brief(tree)} is not a tree as J48, rpart or export_text prints it"
            )
    tree = getattr(tree, "tree_", tree)
    if isinstance(tree, Tree):
        check_task(not tree.classes, recipe)
    return View(tree.root if isinstance(tree, Tree) else tree, table, recipe)


def _tidy(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.splitlines())
