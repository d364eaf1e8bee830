"""The book's two prunings, which judge by validation rows (section 4.3).

Each step compares the whole tree's accuracy, or for numbers its mean loss. A row with a blank
is answered by several subtrees together, so a change that looks good at one node alone can make
the tree worse.
"""

from attrs import evolve

from puretree.data.paths import Decision
from puretree.data.table import Table
from puretree.data.ties import TOLERANCE
from puretree.pruning.decisions import cut_at, pruned, verdict
from puretree.pruning.scoreboard import Scoreboard
from puretree.textbook.tree import Tree


def pre_prune(tree: Tree, validation: Table, *, strict: bool = True) -> Tree:
    """From the root down, keep a split only if it raises the accuracy (figure 4.6).

    With `strict=False`, an equal accuracy is enough.
    """
    board = Scoreboard(tree, validation, tree.kind)
    board.close(0)
    waiting, cut, decisions = [0], set(), []
    while waiting:
        node = waiting.pop()
        if not (children := board.numbered.children[node]):
            continue
        opened = board.as_leaves(children)
        before, after = board.score, board.score_if(node, opened)
        if is_better(before, after, strict):
            board.apply(node, opened)
            waiting += reversed(children)
        else:
            cut.add(node)
        decision = _decision(board, node, before, after, node in cut)
        decisions.append(evolve(decision, change="the split"))
    return pruned(tree, cut_at(cut, board.numbered), decisions)


def post_prune(tree: Tree, validation: Table, *, strict: bool = True) -> Tree:
    """From the deepest node up, make it a leaf if that raises the accuracy (figure 4.7).

    With `strict=False`, an equal accuracy is enough.
    """
    board = Scoreboard(tree, validation, tree.kind)
    whole = board.numbered
    branches = [node for node, children in enumerate(whole.children) if children]
    cut, decisions = set(), []
    for node in sorted(branches, key=lambda node: -len(whole.paths[node])):
        before, after = board.score, board.score_if(node, board.as_leaves([node]))
        if is_better(before, after, strict):
            board.close(node)
            cut.add(node)
        decisions.append(_decision(board, node, before, after, node in cut))
    return pruned(tree, cut_at(cut, whole), decisions)


def is_better(before: float, after: float, strict: bool) -> bool:
    """Whether a change is worth making."""
    return after > before + TOLERANCE if strict else after >= before - TOLERANCE


def _decision(board: Scoreboard, node: int, before: float, after: float, is_cut: bool) -> Decision:
    path, kind = board.numbered.paths[node], board.kind
    before, after = kind.figure(before), kind.figure(after)
    return Decision(path, kind.figure_name, before, after, verdict(is_cut))
