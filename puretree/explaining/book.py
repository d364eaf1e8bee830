"""Chapter 4 of Zhou Zhihua's Machine Learning (2016), recomputed beside what it prints.

Figure numbers are the Chinese edition's. The printed values come from public scans and
transcriptions, and the misprints are not confirmed by the author's errata.
"""

from collections.abc import Iterator
from typing import Any

from attrs import field, frozen

from puretree.algorithms.oblique import OBLIQUE, Oblique
from puretree.api import grow
from puretree.data.table import Table
from puretree.data.values import as_tuple
from puretree.datasets import load
from puretree.explaining.evaluation import score_classes
from puretree.explaining.nodes import Score, Working, explain, thresholds
from puretree.pruning.validation import post_prune, pre_prune
from puretree.textbook.splitting import split
from puretree.textbook.tree import Branch, Leaf, Node, Stop, Tree

# What is printed, in the order of the table's columns or of the steps.
GAINS = "0.109 0.143 0.141 0.381 0.289 0.006"
GAINS_WHERE_CLEAR = "0.043 0.458 0.331 0.458 0.458"
GAINS_WITH_BLANKS = "0.252 0.171 0.252 0.424 0.289 0.006"
COLOUR_ENTROPIES = {"青绿": "1.000", "乌黑": "0.918", "浅白": "0.722"}
COLOUR_ENTROPIES_WITH_BLANKS = {"青绿": "1.000", "乌黑": "0.918", "浅白": "0.000"}
THRESHOLDS = {
    "密度": "0.244 0.294 0.351 0.381 0.420 0.459 0.518 0.574 "
    "0.600 0.621 0.636 0.648 0.661 0.681 0.708 0.746",
    "含糖率": "0.049 0.074 0.095 0.101 0.126 0.155 0.179 0.204 "
    "0.213 0.226 0.250 0.265 0.292 0.344 0.373 0.418",
}
PRE = "0.714 0.571 0.714"  # The accuracy with each change that pruning weighs.
POST = "0.571 0.571 0.714 0.714 0.429"

ORDER = (
    "Needs 脐部 as the first column: it ties with 色泽 at the root, and the first column wins. "
    "No one order gives both this figure and 4.4. A tied majority goes to 是."
)
SWAPPED = "The scan swaps the two leaves under 纹理 = 稍糊, which would get five rows wrong."
STIFF = "The scan labels a branch of 触感 as 硬挺, where the value is 硬滑."
CUT, ROUNDED = "0.3815 is printed as 0.381.", "0.2045 is printed as 0.205."
NO_METHOD = (
    "The chapter gives no method for finding its sums, so its tree is checked by its predictions "
    "alone. Ours takes Fisher's discriminant, and an ordinary test where that is as good."
)


@frozen
class Number:
    """A number that the chapter prints."""

    name: str
    printed: str
    computed: float
    note: str = ""

    @property
    def remark(self) -> str:
        """Nothing if the printed digits are the computed ones rounded, and otherwise why not."""
        gap = self.computed - float(self.printed)
        if abs(gap) < 0.0005 - 1e-9:
            return ""
        return self.note or ("cut off, not rounded" if 0 < gap < 0.001 else "differs")


@frozen
class Section:
    """A figure of the chapter, with the numbers that lead up to it."""

    figure: str
    title: str
    numbers: tuple[Number, ...] = field(converter=as_tuple)
    tree: Tree
    notes: tuple[str, ...]
    printed_tree: Tree | None = None  # The chapter's own, where it cannot be recomputed.


def chapter() -> tuple[Section, ...]:
    """Figures 4.4 to 4.10, and 4.13."""
    plain, mixed = load("watermelon-2.0"), load("watermelon-3.0")
    blanks, numeric = load("watermelon-2.0-alpha"), load("watermelon-3.0-alpha")
    train = load("watermelon-2.0-train").alone(["脐部", "色泽", "根蒂", "敲声", "纹理", "触感"])
    held = load("watermelon-2.0-validation")
    full = grow(train)
    pre, post = pre_prune(full, held), post_prune(full, held)
    printed, ours = figure_4_13(numeric), grow(numeric, OBLIQUE)
    fits = [_fits("the chapter's", printed, numeric), _fits("our", ours, numeric)]
    unpruned = _accuracies(full, held, "0.429")
    return (
        Section("4.4", "information gain, on table 4.1", _gains(plain), grow(plain), (SWAPPED,)),
        Section("4.5", "unpruned, on table 4.2", unpruned, full, (ORDER,)),
        Section("4.6", "pre-pruned", _accuracies(pre, held, "0.714", PRE), pre, (ORDER,)),
        Section("4.7", "post-pruned", _accuracies(post, held, "0.714", POST), post, (ORDER,)),
        Section("4.8", "numbers, on table 4.3", _cuts(mixed), grow(mixed), (SWAPPED, STIFF, CUT)),
        Section("4.9", "blanks, on table 4.4", _with_blanks(blanks), grow(blanks), (STIFF,)),
        Section("4.10", "numbers alone, on table 4.5", (), grow(numeric), (CUT, ROUNDED)),
        Section("4.13", "an oblique tree, on table 4.5", fits, ours, (NO_METHOD,), printed),
    )


def figure_4_13(melons: Table) -> Tree:
    """The chapter's oblique tree as it is printed, with these rows sent down it."""

    def fork(rows: Table, test: Oblique, *children: Node) -> Branch:
        return Branch(test, children, rows.majority, rows.class_weights)

    first = Oblique([("密度", -0.8), ("含糖率", -0.044)], -0.313)
    second = Oblique([("密度", -0.365), ("含糖率", 0.366)], -0.158)
    dense, light = split(melons, first)
    parts = *split(dense, second), light
    leaves = [Leaf(label, part.class_weights, Stop.PURE) for label, part in zip("否是否", parts)]
    root = fork(melons, first, fork(dense, second, *leaves[:2]), leaves[2])
    return Tree(root, melons.columns, melons.classes, melons.target)


def _fits(whose: str, tree: Tree, table: Table) -> Number:
    accuracy = score_classes([(tree, table)]).accuracy
    return Number(f"training accuracy of {whose} tree", "1.000", accuracy)


def _root(table: Table) -> Working:
    return explain(grow(table), table, max_depth=0)[0]


def _listed(
    where: str, scores: tuple[Score, ...], printed: str, notes: dict[str, str]
) -> Iterator[Number]:
    for scored, text in zip(scores, printed.split(), strict=True):
        column = scored.test.column
        yield Number(f"Gain({where}, {column})", text, scored.gain, notes.get(column, ""))


def _by_colour(colour: Score, printed: dict[str, str]) -> Iterator[Number]:
    entropies = {part.answer: part.impurity for part in colour.parts}
    for value, text in printed.items():
        yield Number(f"Ent(色泽 = {value})", text, entropies[f"= {value}"])


def _gains(table: Table) -> Iterator[Number]:
    nodes = {str(working.path): working for working in explain(grow(table), table)}
    root = nodes["the root"]
    colour, *_, touch = root.scores
    yield Number("Ent(D)", "0.998", root.impurity)
    yield from _by_colour(colour, COLOUR_ENTROPIES)
    yield from _listed("D", root.scores, GAINS, {"色泽": "worked from rounded entropies"})
    yield from _listed("纹理 = 清晰", nodes["纹理 = 清晰"].scores, GAINS_WHERE_CLEAR, {})
    [number] = _root(Table.from_columns({"编号": table.row_names}, table.labels)).scores
    yield Number("Gain(D, 编号)", "0.998", number.gain)
    yield Number("IV(触感)", "0.874", touch.split_info)
    yield Number("IV(色泽)", "1.580", colour.split_info)
    yield Number("IV(编号)", "4.088", number.split_info, "log2(17) rounds to 4.087")


def _accuracies(tree: Tree, held: Table, printed: str, steps: str = "") -> Iterator[Number]:
    for decision, text in zip(tree.decisions, steps.split(), strict=True):
        yield Number(
            f"accuracy if changed at {decision.path} ({decision.verdict})", text, decision.after
        )
    yield Number("validation accuracy", printed, score_classes([(tree, held)]).accuracy)


def _cuts(table: Table) -> Iterator[Number]:
    *_, density, sugar = _root(table).scores
    for scored, best, gain in (density, "0.381", "0.262"), (sugar, "0.126", "0.349"):
        test: Any = scored.test
        cuts: list[Any] = thresholds(table, test.column)
        for n, (text, (value, _)) in enumerate(zip(THRESHOLDS[test.column].split(), cuts), 1):
            yield Number(f"{test.column}, threshold {n}", text, value)
        yield Number(f"{test.column}, best threshold", best, test.value)
        yield Number(f"Gain(D, {test.column})", gain, scored.gain)


def _with_blanks(table: Table) -> Iterator[Number]:
    scores = _root(table).scores
    colour = scores[0]
    yield Number("Ent(rows with a known 色泽)", "0.985", colour.known_impurity)
    yield from _by_colour(colour, COLOUR_ENTROPIES_WITH_BLANKS)
    yield Number("Gain(those rows, 色泽)", "0.306", colour.known_impurity - colour.index)
    repeated = {"敲声": "the English transcription repeats the gain of 色泽"}
    yield from _listed("D", scores, GAINS_WITH_BLANKS, repeated)
