"""ID3, C4.5 and CART as pure functions over frozen values.

>>> import puretree as pt
>>> tree = pt.grow(pt.datasets.load("play-tennis"), pt.ID3)
>>> pt.classify(tree, {"Outlook": "Sunny", "Humidity": "Normal"})
'Yes'
"""

from puretree import pickles  # noqa: F401 (importing it sets up how trees pickle)
from puretree.algorithms.absolute_error import ABSOLUTE_ERROR
from puretree.algorithms.c45 import C45
from puretree.algorithms.cart import CART
from puretree.algorithms.oblique import OBLIQUE, Oblique
from puretree.algorithms.regression import REGRESSION, variance
from puretree.algorithms.subsets import Subset
from puretree.data.columns import Column
from puretree.data.errors import PureTreeError
from puretree.data.table import Table
from puretree.data.ties import TOLERANCE
from puretree.pruning.collapsing import collapse
from puretree.pruning.cost_complexity import cost_complexity_path, cost_complexity_prune
from puretree.pruning.cross_validation import CostComplexity
from puretree.pruning.error_based import ErrorBased
from puretree.textbook.questions import Multiway, Test, Threshold
from puretree.textbook.recipe import GAIN_RATIO, GINI, ID3, Recipe
from puretree.textbook.tree import Branch, Leaf, Stop, Tree, walk
lazy import puretree.datasets as datasets
lazy from puretree.api import (
    best_split,
    choose_alpha,
    classify,
    entropy,
    error_prune,
    fit,
    gain,
    gini,
    grow,
    post_prune,
    pre_prune,
    predict,
    predict_proba,
    split,
)
lazy from puretree.explaining.evaluation import evaluate
lazy from puretree.explaining.nodes import candidates, explain, thresholds
lazy from puretree.explaining.prediction import explain_row
lazy from puretree.explaining.summary import importances, nodes
lazy from puretree.io.rows import read_held_out, read_rows
lazy from puretree.io.saved import from_json, load, save, to_json
lazy from puretree.io.tables import read_table
lazy from puretree.plots.boundary import plot_boundary
lazy from puretree.plots.curves import plot_gains, plot_pruning
lazy from puretree.plots.tree import plot_tree
lazy from puretree.render.dot import to_dot
lazy from puretree.render.nested import to_nested
lazy from puretree.render.python import to_python
lazy from puretree.render.rules import rules, to_rules
lazy from puretree.render.sql import to_sql
lazy from puretree.render.svg import to_svg
lazy from puretree.render.text import to_text
lazy from puretree.render.working import decisions_text, prediction_text, working_text

__all__ = [
    "ABSOLUTE_ERROR",
    "C45",
    "CART",
    "GAIN_RATIO",
    "GINI",
    "ID3",
    "OBLIQUE",
    "REGRESSION",
    "TOLERANCE",
    "Branch",
    "Column",
    "CostComplexity",
    "ErrorBased",
    "Leaf",
    "Multiway",
    "Oblique",
    "PureTreeError",
    "Recipe",
    "Stop",
    "Subset",
    "Table",
    "Test",
    "Threshold",
    "Tree",
    "best_split",
    "candidates",
    "choose_alpha",
    "classify",
    "collapse",
    "cost_complexity_path",
    "cost_complexity_prune",
    "datasets",
    "decisions_text",
    "entropy",
    "error_prune",
    "evaluate",
    "explain",
    "explain_row",
    "fit",
    "from_json",
    "gain",
    "gini",
    "grow",
    "importances",
    "load",
    "nodes",
    "plot_boundary",
    "plot_gains",
    "plot_pruning",
    "plot_tree",
    "post_prune",
    "pre_prune",
    "predict",
    "predict_proba",
    "prediction_text",
    "read_held_out",
    "read_rows",
    "read_table",
    "rules",
    "save",
    "split",
    "thresholds",
    "to_dot",
    "to_json",
    "to_nested",
    "to_python",
    "to_rules",
    "to_sql",
    "to_svg",
    "to_text",
    "variance",
    "walk",
    "working_text",
]
