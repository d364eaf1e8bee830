"""A tree as one SQL expression, in the standard SQL that SQLite, DuckDB and PostgreSQL share."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from puretree.algorithms.oblique import Oblique
from puretree.algorithms.standard import check_fits
from puretree.algorithms.subsets import Subset
from puretree.api import as_tree
from puretree.data.errors import PureTreeError
from puretree.data.paths import Condition
from puretree.data.ties import TOLERANCE
from puretree.data.trees import forks
from puretree.pruning.numbering import numbered
from puretree.render.rules import Interval, OneOf, narrowed, rules
from puretree.render.sql_cells import bound, cell, guard
from puretree.render.sql_literals import identifier, literal
from puretree.textbook.questions import Multiway, Test
from puretree.textbook.tree import Branch, Tree

# SQLite's parser holds 100 open brackets and operators, and both engines nest 1,000 operations.
MAX_DEPTH = 50
MAX_NESTING = 400
MAX_CLASSES = 200
MAX_LENGTH = 1_000_000


class Sum(NamedTuple):
    """An expression, and how deeply its operations nest."""

    text: str
    nesting: int


def to_sql(tree: Tree, *, plain: bool = False) -> str:
    """An expression that gives `predict`'s label. NULL is a blank.

    A row with a blank or unseen value matches no WHEN, and the ELSE blends the branches for it.
    A `plain` one is a single CASE for columns of the right types, and gives such a row NULL.

    >>> import puretree as pt
    >>> print(to_sql(pt.grow(pt.Table.from_columns({"x": [1, 2]}, ["a", "b"]))))
    ... # doctest: +ELLIPSIS
    (SELECT CASE
      WHEN "x" <= 1.5 THEN 'a'
      WHEN "x" > 1.5 THEN 'b'
      ELSE (
    ...
    """
    check_fits(tree := as_tree(tree), "SQL")
    if not tree.tested:
        return literal(tree.root.label)
    if len({name.lower() for name in tree.tested}) < len(tree.tested):
        raise PureTreeError("SQL cannot tell apart columns that differ only in case; rename one")
    lines, length = [], 0
    for line in _plain_lines(tree) if plain else _lines(tree):
        lines.append(line)
        _check("characters or more of SQL", length := length + len(line), MAX_LENGTH)
    return "\n".join(lines)


def _plain_lines(tree: Tree) -> Iterator[str]:
    yield "CASE"
    # NaN, and in SQLite any text, counts as above every number, and would get a label.
    if numbers := [name for name, column in tree.tested.items() if column.kind == "numeric"]:
        odd = " OR ".join(f"{identifier(name)} > 1e308" for name in numbers)
        yield f"  WHEN {odd} THEN NULL  /* NaN or text */"
    yield from _whens(tree, plain=True)
    yield "END"


def _whens(tree: Tree, plain: bool) -> Iterator[str]:
    operands = {node.test.column: _operand(node.test) for node in forks(tree.root)}
    for rule in rules(tree):
        terms = (_with_digits(t, tree) if plain and type(t) is OneOf else t for t in rule.terms)
        holds = " AND ".join(_holds(term, operands[term.column]) for term in terms)
        yield f"  WHEN {holds} THEN {literal(rule.leaf.label)}"


def _with_digits(term: OneOf, tree: Tree) -> OneOf:
    """SQLite holds the words true and false as 1 and 0."""
    truths = tree.tested[term.column].booleans.items()
    digits = [str(int(truth)) for truth, v in truths if isinstance(v, str) and v in term.values]
    return OneOf(term.column, (*term.values, *digits))


def _lines(tree: Tree) -> Iterator[str]:
    _check("levels", tree.depth, MAX_DEPTH)
    _check("classes", len(tree.classes), MAX_CLASSES)
    # An alias must not hide one of the tree's own columns.
    taken = [name.lower() for name in tree.tested]
    prefix = next(
        p for n in count() if (p := "p" + "_" * n) and not any(_is_alias(t, p) for t in taken)
    )
    aliases = [f"{prefix}{k}" for k in range(len(tree.classes))]

    yield "(SELECT CASE"
    yield from _whens(tree, plain=False)
    if tree.classes:
        yield from _likeliest(tree, aliases)
    else:
        yield f"  ELSE {next(_blends(tree))}"
    yield "END FROM (SELECT"
    # DuckDB lets no alias take the name of a column that its own SELECT reads, hence two steps.
    cells = {f"{prefix}{j}": column for j, column in enumerate(tree.tested.values())}
    yield "  " + ", ".join(f"{alias} AS {identifier(c.name)}" for alias, c in cells.items())
    yield "FROM (SELECT"
    yield ",\n".join(f"  {cell(column, tree)} AS {alias}" for alias, column in cells.items())
    yield "  /* In SQLite, an overflow here means a missing column or a date in another form. */"
    yield f"  WHERE {guard(tree)}\n) AS cells) AS named)"


def _likeliest(tree: Tree, aliases: list[str]) -> Iterator[str]:
    yield "  ELSE (\n    SELECT CASE"
    for k, label in enumerate(tree.classes):
        wins = [f"{aliases[k]} >= {other} - {TOLERANCE}" for other in aliases[k + 1 :]]
        yield f"      WHEN {' AND '.join(wins) or '1 = 1'} THEN {literal(label)}"
    yield "    END FROM (SELECT"
    for alias, probability in zip(aliases, _blends(tree)):
        yield f"      {probability} AS {alias}{'' if alias == aliases[-1] else ','}"
    yield "    ) AS blend\n  )"


def _operand(test: Test) -> str:
    """What a test looks at: a column, or a sum that is added in the same order as ours."""
    if not isinstance(test, Oblique):
        return identifier(test.column)
    _check("terms in one sum", len(test.terms), MAX_NESTING)
    return f"({' + '.join(f'{literal(c)} * {identifier(name)}' for name, c in test.terms)})"


def _is_alias(name: str, prefix: str) -> bool:
    return name.startswith(prefix) and name[len(prefix) :].isdigit()


def _blends(tree: Tree) -> Iterator[str]:
    """For each class, or for the one number: the sum of the children's answers by their shares."""
    nodes, _, children, _ = whole = numbered(tree, every_empty=True)
    _check("branches at one node", max(map(len, children)), MAX_NESTING)
    factors = {
        child: _share(node.test, branch, whole.share(child))
        for node, below in zip(nodes, children)
        if isinstance(node, Branch)
        for branch, child in enumerate(below)
    }
    for leaf_values in zip(*whole.answers(tree)):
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
    operand = _operand(test)
    taken = _holds(narrowed(None, Condition(test, branch)), operand)
    if isinstance(test, Multiway | Subset):
        known = _holds(OneOf(test.column, test.values), operand)
    else:
        known = f"{operand} IS NOT NULL"
    return f"CASE WHEN {taken} THEN 1 WHEN {known} THEN 0 ELSE {literal(if_blank, exact=False)} END"


def _holds(term: Interval | OneOf, column: str) -> str:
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
