"""A tree as one SQL expression, in the standard SQL that SQLite, DuckDB and PostgreSQL share."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from puretree.impurity import shares
from puretree.numbering import numbered
from puretree.paths import Condition
from puretree.questions import Multiway, Test
from puretree.render.rules import Interval, OneOf, narrowed, rules
from puretree.render.sql_cells import bound, cell, guard
from puretree.render.sql_literals import identifier, literal
from puretree.subsets import Subset
from puretree.support.errors import PureTreeError
from puretree.ties import TOLERANCE
from puretree.tree import Branch, Tree, as_tree

# SQLite's parser holds 100 open brackets and operators, and both engines nest 1,000 operations.
MAX_DEPTH = 50
MAX_NESTING = 400
MAX_CLASSES = 200
MAX_LENGTH = 1_000_000


class Sum(NamedTuple):
    """An expression, and how deeply its operations nest."""

    text: str
    nesting: int


def to_sql(tree: Tree) -> str:
    """An expression that gives `predict`'s label. NULL is a blank.

    A row with a blank or unseen value matches no WHEN, and the ELSE blends the branches for it.

    >>> import puretree as pt
    >>> print(to_sql(pt.grow(pt.Table.from_columns({"x": [1, 2]}, ["a", "b"]))))
    ... # doctest: +ELLIPSIS
    (SELECT CASE
      WHEN "x" <= 1.5e0 THEN 'a'
      WHEN "x" > 1.5e0 THEN 'b'
      ELSE (
    ...
    """
    tree = as_tree(tree)
    if not tree.tested:
        return literal(tree.root.label)
    _check("levels", tree.depth, MAX_DEPTH)
    _check("classes", len(tree.classes), MAX_CLASSES)
    if len({name.lower() for name in tree.tested}) < len(tree.tested):
        raise PureTreeError("SQL cannot tell apart columns that differ only in case; rename one")
    lines, length = [], 0
    for line in _lines(tree):
        lines.append(line)
        _check("characters or more of SQL", length := length + len(line), MAX_LENGTH)
    return "\n".join(lines)


def _lines(tree: Tree) -> Iterator[str]:
    # An alias must not hide one of the tree's own columns.
    taken = [name.lower() for name in tree.tested]
    prefix = next(
        p for n in count() if (p := "p" + "_" * n) and not any(_is_alias(t, p) for t in taken)
    )
    aliases = [f"{prefix}{k}" for k in range(len(tree.classes))]

    yield "(SELECT CASE"
    for rule in rules(tree):
        yield f"  WHEN {' AND '.join(map(_holds, rule.terms))} THEN {literal(rule.leaf.label)}"
    yield "  ELSE (\n    SELECT CASE"
    for k, label in enumerate(tree.classes):
        wins = [f"{aliases[k]} >= {other} - {TOLERANCE}" for other in aliases[k + 1 :]]
        yield f"      WHEN {' AND '.join(wins) or '1 = 1'} THEN {literal(label)}"
    yield "    END FROM (SELECT"
    for alias, probability in zip(aliases, _probabilities(tree)):
        yield f"      {probability} AS {alias}{'' if alias == aliases[-1] else ','}"
    yield "    ) AS blend\n  )\nEND FROM (SELECT"
    # DuckDB lets no alias take the name of a column that its own SELECT reads, hence two steps.
    cells = {f"{prefix}{j}": column for j, column in enumerate(tree.tested.values())}
    yield "  " + ", ".join(f"{alias} AS {identifier(c.name)}" for alias, c in cells.items())
    yield "FROM (SELECT"
    yield ",\n".join(f"  {cell(column, tree)} AS {alias}" for alias, column in cells.items())
    yield "  /* In SQLite, an overflow here means a missing column or a date in another form. */"
    yield f"  WHERE {guard(tree)}\n) AS cells) AS named)"


def _is_alias(name: str, prefix: str) -> bool:
    return name.startswith(prefix) and name[len(prefix) :].isdigit()


def _probabilities(tree: Tree) -> Iterator[str]:
    """For each class, the sum over a node's children of their probability times their share."""
    nodes, _, children, _ = whole = numbered(tree)
    _check("branches at one node", max(map(len, children)), MAX_NESTING)
    factors = {
        child: _share(node.test, branch, whole.share(child))
        for node, below in zip(nodes, children)
        if isinstance(node, Branch)
        for branch, child in enumerate(below)
    }
    for leaf_values in zip(*(shares(whole.speaker(n).weights) for n in range(len(nodes)))):
        sums: dict[int, Sum] = {}
        for number in reversed(range(len(nodes))):
            terms = [(sums.pop(child), child) for child in children[number] if child in sums]
            if terms:
                terms.sort(key=lambda term: -term[0].nesting)  # Spares the parser's stack.
                text = " + ".join(f"{term.text} * {factors[child]}" for term, child in terms)
                sums[number] = Sum(f"({text})", terms[0][0].nesting + len(terms))
            elif not children[number] and leaf_values[number]:
                sums[number] = Sum(literal(leaf_values[number], exact=False), 0)
        total = sums.get(0, Sum("0", 0))
        _check("nested operations", total.nesting, MAX_NESTING)
        yield total.text


def _share(test: Test, branch: int, if_blank: float) -> str:
    """How much of a row goes down a branch."""
    taken = _holds(narrowed(None, Condition(test, branch)))
    if isinstance(test, Multiway | Subset):
        known = _holds(OneOf(test.column, test.values))
    else:
        known = f"{identifier(test.column)} IS NOT NULL"
    return f"CASE WHEN {taken} THEN 1 WHEN {known} THEN 0 ELSE {literal(if_blank, exact=False)} END"


def _holds(term: Interval | OneOf) -> str:
    column = identifier(term.column)
    match term:
        case OneOf(values=()):
            return "1 = 0"
        case OneOf(values=(value,)):
            return f"{column} = {literal(value)}"
        case OneOf():
            return f"{column} IN ({', '.join(map(literal, term.values))})"
    ends = (">", term.above), ("<=", term.at_most)
    return " AND ".join(f"{column} {sign} {bound(end)}" for sign, end in ends if end is not None)


def _check(what: str, size: int, limit: int) -> None:
    if size > limit:
        raise PureTreeError(
            f"the tree is too large for a SQL engine: it has {size:,} {what}, and the limit is "
            f"{limit:,}; prune it, or export it as Python"
        )
