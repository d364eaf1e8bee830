"""A tree in Graphviz's DOT language."""

from puretree.api import as_tree
from puretree.pruning.numbering import numbered
from puretree.render.figures import label_text, size_text, support
from puretree.render.typeset import show
from puretree.render.wording import Possible, Wording, possible_below
from puretree.textbook.tree import Leaf, Tree

LINE_LENGTH = 60


def to_dot(tree: Tree) -> str:
    """The whole tree, with the question in each node and the answer on each edge.

    >>> import puretree as pt
    >>> print(to_dot(pt.grow(pt.Table.from_columns({"x": [1]}, ["a"]))))
    digraph tree {
      graph [ordering=out]
      node [shape=box, fontname="sans-serif"]
      edge [fontname="sans-serif"]
      0 [label="a\\nn = 1\\n100% of rows\\n100% sure", style=rounded]
    }
    """
    lines = [
        "graph [ordering=out]",
        'node [shape=box, fontname="sans-serif"]',
        'edge [fontname="sans-serif"]',
    ]
    say = Wording.of(tree := as_tree(tree))
    nodes, _, children, _ = numbered(tree, every_empty=True)
    possible: dict[int, Possible] = {0: {}}
    for number, node in enumerate(nodes):
        if isinstance(node, Leaf):
            label = _label(label_text(tree.root.weights, node.label), *support(tree, node, say))
            lines.append(f"{number} [label={label}, style=rounded]")
            continue
        label = _label(f"{node.test.column}?", size_text(tree, node.weights, say))
        lines.append(f"{number} [label={label}]")
        for branch, child in enumerate(children[number]):
            answer = say.answer(node.test, branch, possible[number])
            possible[child] = possible_below(node.test, branch, possible[number])
            lines.append(f"{number} -> {child} [label={_label(answer)}]")
    return "digraph tree {\n" + "".join(f"  {text}\n" for text in lines) + "}"


def _label(*values: object) -> str:
    """Each value on a line of its own. Graphviz gives a meaning to backslashes and to `&`."""
    texts = list(map(show, values))
    lines = [
        t[start : start + LINE_LENGTH] for t in texts for start in range(0, len(t), LINE_LENGTH)
    ]
    escaped = (t.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for t in lines)
    return '"' + "\\n".join(escaped) + '"'
