"""ID3, C4.5 and CART as pure functions over frozen values.

>>> import puretree as pt
>>> tree = pt.grow(pt.datasets.load("play-tennis"), pt.ID3)
>>> pt.classify(tree, {"Outlook": "Sunny", "Humidity": "Normal"})
'Yes'
"""

from puretree import datasets
from puretree.core.c45 import C45
from puretree.core.cart import CART
from puretree.core.data.columns import Column
from puretree.core.display import picture as _picture
from puretree.core.errors import PureTreeError
from puretree.core.evaluating import evaluate, importances
from puretree.core.growing import fit, grow
from puretree.core.impurity import entropy, gini
from puretree.core.predicting import classify, predict, predict_proba
from puretree.core.pruning.choosing_alpha import CostComplexity, choose_alpha
from puretree.core.pruning.cost_complexity import cost_complexity_path, cost_complexity_prune
from puretree.core.pruning.error_based import ErrorBased, collapse, error_prune
from puretree.core.pruning.validation import post_prune, pre_prune
from puretree.core.questions import Multiway, Subset, Threshold
from puretree.core.recipe import GAIN_RATIO, GINI, ID3, Recipe
from puretree.core.scoring.node import candidates
from puretree.core.splitting import best_split, split
from puretree.core.table import Table
from puretree.core.ties import TOLERANCE
from puretree.core.tree import Branch, Leaf, Stop, Tree, walk
from puretree.explaining.nodes import explain, thresholds
from puretree.explaining.prediction import explain_row
from puretree.io import frames as _frames  # noqa: F401 (lets the core take data frames)
from puretree.io.nested import to_nested
from puretree.io.rows import read_held_out, read_rows
from puretree.io.saved import from_json, load, save, to_json
from puretree.io.tables import read_table
from puretree.render.dot import to_dot
from puretree.render.python import to_python
from puretree.render.rules import rules, to_rules
from puretree.render.sql import to_sql
from puretree.render.svg import to_svg
from puretree.render.text import to_text
from puretree.render.working import decisions_text, prediction_text, working_text

_picture.register(Tree, to_svg)

__all__ = [
    "C45",
    "CART",
    "GAIN_RATIO",
    "GINI",
    "ID3",
    "TOLERANCE",
    "Branch",
    "Column",
    "CostComplexity",
    "ErrorBased",
    "Leaf",
    "Multiway",
    "PureTreeError",
    "Recipe",
    "Stop",
    "Subset",
    "Table",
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
    "gini",
    "grow",
    "importances",
    "load",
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
    "walk",
    "working_text",
]
