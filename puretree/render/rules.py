"""A tree as a list of rules, one for each leaf."""

from collections.abc import Iterator
from typing import Any

from attrs import frozen

from puretree.algorithms.standard import STANDARD
from puretree.algorithms.subsets import Subset
from puretree.api import as_tree
from puretree.data.paths import Condition
from puretree.data.shown import Shown
from puretree.data.values import Value, spell, spell_set
from puretree.render.figures import label_text, support
from puretree.render.typeset import show
from puretree.render.wording import Wording
from puretree.textbook.questions import Multiway, Threshold
from puretree.textbook.tree import Leaf, Tree, walk


@frozen
class Interval:
    """above < column <= at_most, where None leaves that end open."""

    column: str
    above: Any = None
    at_most: Any = None

    def shortened(self, say: Wording) -> Interval:
        """With its ends as they are shown."""
        return Interval(self.column, *(say.cut(self.column, e) for e in (self.above, self.at_most)))

    def __str__(self) -> str:
        if self.at_most is None:
            return f"{self.column} > {spell(self.above)}"
        lower = "" if self.above is None else f"{spell(self.above)} < "
        return f"{lower}{self.column} <= {spell(self.at_most)}"


@frozen
class OneOf:
    """The column holds one of these categories."""

    column: str
    values: tuple[Value, ...]

    def __str__(self) -> str:
        if len(self.values) == 1:
            return f"{self.column} = {spell(self.values[0])}"
        return f"{self.column} in {spell_set(self.values)}"


@frozen
class Rule:
    """All that holds on the way to a leaf, with each column named once."""

    terms: tuple[Any, ...]  # Each is an Interval, a OneOf or, for a user's own test, a Condition.
    leaf: Leaf


class Rules(Shown, tuple[Rule, ...]):
    """A tree's rules."""

    tree: Tree

    def in_words(self) -> Iterator[tuple[str, str, str]]:
        """Each rule's conditions, label and support."""
        say = Wording.of(tree := self.tree)
        for rule in self:
            terms = [t.shortened(say) if isinstance(t, Interval) else t for t in rule.terms]
            label = label_text(tree.root.weights, rule.leaf.label)
            facts = ", ".join(support(tree, rule.leaf, say))
            yield " and ".join(map(str, terms)) or "true", label, facts


def to_rules(tree: Tree) -> str:
    """The rules as text. A row with no blank or unseen value matches exactly one.

    >>> import puretree as pt
    >>> print(to_rules(pt.grow(pt.Table.from_columns({"x": [1, 2, 3]}, ["a", "b", "a"]))))
    if x <= 1.5 then class = a  (n = 1, 33% of rows, 100% sure)
    if 1.5 < x <= 2.5 then class = b  (n = 1, 33% of rows, 100% sure)
    if x > 2.5 then class = a  (n = 1, 33% of rows, 100% sure)
    """
    found = rules(tree)
    return "\n".join(
        show(f"if {terms} then {found.tree.target} = {label}  ({facts})")
        for terms, label, facts in found.in_words()
    )


def rules(tree: Tree) -> Rules:
    """The rules as data, with their thresholds exact."""
    found = Rules(_each_rule(tree := as_tree(tree)))
    found.tree = tree
    return found


def _each_rule(tree: Tree) -> Iterator[Rule]:
    line: list[dict[Any, Any]] = [{}]  # What holds at each depth on the way down.
    for path, node in walk(tree):
        if path.last:
            del line[len(path) :]
            term, column = path.last, path.last.test.column
            if type(term.test) in STANDARD:
                line.append({**line[-1], column: narrowed(line[-1].get(column), term)})
            else:
                line.append({**line[-1], term: term})
        if isinstance(node, Leaf):
            yield Rule(tuple(line[-1].values()), node)


def narrowed(term: Interval | OneOf | None, condition: Condition) -> Interval | OneOf:
    """What holds of a column once one more condition does."""
    match condition.test:
        case Threshold(column, value):
            interval = term if isinstance(term, Interval) else Interval(column)
            above, at_most = interval.above, interval.at_most
            if condition.branch == 0:
                return Interval(column, above, value if at_most is None else min(at_most, value))
            return Interval(column, value if above is None else max(above, value), at_most)
        case Multiway(column, categories):
            values: tuple[Value, ...] = (categories[condition.branch],)
        case Subset(column, first, second):
            values = (first, second)[condition.branch]
    allowed = set(term.values if isinstance(term, OneOf) else values)
    return OneOf(column, tuple(value for value in values if value in allowed))
