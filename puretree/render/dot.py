"""A tree in Graphviz's DOT language."""

from puretree.api import as_tree
from puretree.pruning.numbering import numbered
from puretree.render.figures import Possible, answer_text, label_text
from puretree.render.text import support
from puretree.render.typeset import show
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
      0 [label="a\\n1", style=rounded]
    }
    """
    lines = [
        "graph [ordering=out]",
        'node [shape=box, fontname="sans-serif"]',
        'edge [fontname="sans-serif"]',
    ]
    tree = as_tree(tree)
    nodes, _, children, _ = numbered(tree, every_empty=True)
    possible: dict[int, Possible] = {0: {}}
    for number, node in enumerate(nodes):
        if isinstance(node, Leaf):
            label = _label(label_text(tree, node.label), support(tree, node))
            lines.append(f"{number} [label={label}, style=rounded]")
            continue
        lines.append(f"{number} [label={_label(f'{node.test.column}?', support(tree, node))}]")
        for branch, child in enumerate(children[number]):
            answer, possible[child] = answer_text(node.test, branch, possible[number])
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
