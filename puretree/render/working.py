"""Explanations as text."""

from collections.abc import Iterable, Iterator, Sequence
from math import prod

from puretree.data.paths import Decision, Path
from puretree.data.summaries import Summary
from puretree.data.table import Table
from puretree.explaining.nodes import Score, Working, thresholds
from puretree.explaining.prediction import Prediction
from puretree.render.figures import impurity_name, label_text
from puretree.render.text import indent
from puretree.render.typeset import amount, figure, show, tabulate
from puretree.textbook.impurity import entropy, gini
from puretree.textbook.recipe import Recipe
from puretree.textbook.tree import Leaf, Stop, Tree

MOST_ROWS = 30
MOST_CONDITIONS = 12

REASONS = {
    Stop.PURE: "all its rows have one label",
    Stop.EXHAUSTED: "no column has two known values here, or at most one row is left",
    Stop.EMPTY: "no row comes here, so it answers as its parent does",
    Stop.NO_GAIN: "no test gains enough for the recipe",
    Stop.MAX_DEPTH: "it stands at the depth limit",
    Stop.MAX_LEAVES: "its split did not fit the budget of leaves",
    Stop.MIN_LEAF: "every test would leave too little weight on a branch",
    Stop.MIN_GAIN: "the best gain is under the minimum",
    Stop.PRUNED: "pruning made it one",
}


def working_text(
    workings: Iterable[Working],
    *,
    arithmetic: bool = False,
    column: str | None = None,
) -> str:
    """What `explain` found, with the sums written out or every threshold of a column if asked."""
    blocks = []
    for working in workings:
        lines = [*_node_lines(working, working.recipe, arithmetic)]
        cuts = [] if column is None else thresholds(working.table, column, working.recipe)
        if cuts and working.scores:
            rows = [(value, figure(gain)) for value, gain in cuts]
            lines += tabulate([(f"{column} <=", "gain"), *rows], right={1})
        blocks.append("\n  ".join([f"At {place(working.path)}", *map(show, lines)]))
    return "\n\n".join(blocks)


def place(path: Path) -> str:
    """A path, without the start of a very long one."""
    return show(path.ending(MOST_CONDITIONS))


def _node_lines(working: Working, recipe: Recipe, arithmetic: bool) -> Iterator[str]:
    table, node = working.table, working.node
    name = impurity_name(recipe.impurity)
    if len(table):
        yield f"rows: {_rows(table)}"
        sums = f"{_formula(table.class_weights, recipe)} = " if arithmetic else ""
        mix = _mix(table.classes, table.class_weights)
        yield f"{mix}; {name} = {sums}{figure(working.impurity)}"
    if working.scores:
        middle = "Gini index" if recipe.impurity is gini else f"{name} after"
        heading = "test", middle, "gain", "split info", "ratio", ""
        rows = [heading, *(_row(score, working) for score in working.scores)]
        rows = rows if table.classes else [(*row[:3], row[-1]) for row in rows]
        yield from tabulate(rows, right=range(1, len(rows[0]) - 1))
    for score in working.scores if arithmetic else ():
        yield from _sums(score, recipe)
    if isinstance(node, Leaf):
        yield f"leaf {show(node.label)}: {REASONS[node.reason]}"
    elif node.test not in working.best:
        yield f"tests {node.test!s}, which was raised here or chosen by another recipe"


def _row(score: Score, working: Working) -> tuple[str, ...]:
    mark = ""
    if score.test in working.best:
        mark = "best" if score.test == working.best[0] else "tied"
    figures = score.index, score.gain, score.split_info, score.ratio
    return str(score.test), *map(figure, figures), mark


def _sums(score: Score, recipe: Recipe) -> Iterator[str]:
    known = sum(sum(part.class_weights) for part in score.parts)
    yield f"{score.test!s}:"
    for part in score.parts:
        yield f"  {part.answer}: {_formula(part.class_weights, recipe)} = {figure(part.impurity)}"
    terms = [
        f"{amount(sum(p.class_weights))}/{amount(known)} * {figure(p.impurity)}"
        for p in score.parts
    ]
    gain = f"{figure(score.known_impurity)} - ({' + '.join(terms)})"
    if round(score.known_share, 12) < 1:
        gain = f"{amount(known)}/{amount(known / score.known_share)} * ({gain})"
    penalty = f" - {figure(score.penalty)} for the cuts tried" if score.penalty else ""
    yield f"  gain = {gain}{penalty} = {figure(score.gain)}"
    if not isinstance(score.parts[0].class_weights, Summary):
        yield f"  ratio = {figure(score.gain)} / {figure(score.split_info)} = {figure(score.ratio)}"


def _formula(weights: Sequence[float], recipe: Recipe) -> str:
    if isinstance(weights, Summary):
        total = figure(prod([weights.deviation] * weights.power, start=weights.weight))
        about = f"{weights.loss_name}s about {weights.centre:.10g}"
        return f"({about}: {total}) / {amount(weights.weight)}"
    shares = [f"{amount(weight)}/{amount(sum(weights))}" for weight in weights if weight]
    if recipe.impurity is entropy:
        return f"-({' + '.join(f'{p} log2 {p}' for p in shares)})"
    if recipe.impurity is gini:
        return f"1 - {' - '.join(f'({p})^2' for p in shares)}"
    return f"impurity({', '.join(shares)})"


def _rows(table: Table) -> str:
    first = table.part(table.rows.argsort()[:MOST_ROWS])
    names = [
        show(name) if weight == 1 else f"{show(name)} ({amount(weight)})"
        for name, weight in zip(first.row_names, first.weights.tolist())
    ]
    return ", ".join(names) + (f" and {more:,} more" if (more := len(table) - len(first)) else "")


def _mix(classes: Sequence[object], weights: Sequence[float]) -> str:
    if isinstance(weights, Summary):
        return f"{weights.centre_name} {weights.centre:.10g}"
    return ", ".join(f"{show(label)}: {amount(w)}" for label, w in zip(classes, weights) if w)


def decisions_text(decisions: Iterable[Decision]) -> str:
    """A pruning's decisions, one to a line."""
    rows = [
        (d.verdict, d.figure, figure(d.before), figure(d.after), place(d.path)) for d in decisions
    ]
    return "\n".join(
        tabulate([("verdict", "figure", "before", "after", "at"), *rows], right={2, 3})
    )


def prediction_text(prediction: Prediction, tree: Tree) -> str:
    """What `explain_row` found."""
    lines = []
    for step in prediction.steps:
        node, share = step.node, f" [{amount(step.share)} of the row]" if step.share < 1 else ""
        if isinstance(node, Leaf):
            says = f"leaf {_answer(tree, node.label, step.probabilities)}"
        else:
            says = (
                f"{node.test.column} is {'blank' if step.status == 'blank' else show(step.value)}"
            )
            says += {"blank": ": blend the branches", "unseen": ", unseen: blend the branches"}.get(
                step.status, ""
            )
        came = f"{step.path.last}{share}: " if step.path.last else ""
        lines.append(show(f"{indent(len(step.path) + 1)}{came}{says}"))
    answer = _answer(tree, prediction.label, prediction.probabilities)
    return "\n".join([*lines, show(f"{tree.target} = {answer}")])


def _answer(tree: Tree, label: object, probabilities: Sequence[float]) -> str:
    mix = f" ({_mix(tree.classes, probabilities)})" if tree.classes else ""
    return show(label_text(tree, label)) + mix
