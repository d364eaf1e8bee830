"""The impurity of a tree's nodes."""

from puretree.data.checks import definition_of
from puretree.textbook.impurity import Impurity, entropy, gini, impurity_removed
from puretree.textbook.tree import Branch, Tree


def impurity_for(tree: Tree, impurity: Impurity) -> Impurity:
    """This impurity, unless it is one of classes and the tree's kind of target has its own."""
    impurity = definition_of(impurity)
    return (tree.kind.impurity if impurity in (entropy, gini) else None) or impurity


def removed(node: Branch, impurity: Impurity) -> float:
    """How much purer the children are. This is the gain, unless blank rows were shared out."""
    parts = [child.weights for child in node.children if any(child.weights)]
    return impurity_removed(node.weights, parts, impurity)
