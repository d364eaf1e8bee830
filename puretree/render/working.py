"""Worked answers. Each is described once, as sections, for every form and language."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import prod
from statistics import fmean

from puretree.algorithms.c45 import MEAN_GAIN_SLACK, C45Recipe
from puretree.data.paths import Decision
from puretree.data.summaries import Summary
from puretree.data.table import Table
from puretree.data.ties import TOLERANCE
from puretree.data.values import spell
from puretree.explaining.nodes import Score, Working, thresholds
from puretree.explaining.prediction import Prediction
from puretree.explaining.sizes import PruningCurve
from puretree.render.figures import impurity_name, label_text
from puretree.render.pages import Block, Grid, Listing, Section, written
from puretree.render.text import indent
from puretree.render.typeset import amount, figure, show
from puretree.render.wording import Wording
from puretree.textbook.impurity import Impurity, Weights, entropy, gini
from puretree.textbook.questions import Threshold
from puretree.textbook.tree import Branch, Leaf, Stop, Tree

MOST_ROWS = 30

REASONS = {
    Stop.PURE: "all its rows have one label",
    Stop.EXHAUSTED: "its rows are alike, or at most one is left",
    Stop.EMPTY: "no row comes here, so it answers as its parent does",
    Stop.NO_GAIN: "no test gains enough for the recipe",
    Stop.MAX_DEPTH: "it stands at the depth limit",
    Stop.MAX_LEAVES: "its split did not fit the budget of leaves",
    Stop.MIN_LEAF: "every test would leave too little weight on a branch",
    Stop.MIN_GAIN: "the best gain is under the minimum",
    Stop.PRUNED: "pruning made it one",
}
STEPS = {
    "known": "{} is {}",
    "blank": "{} is blank: blend the branches",
    "unseen": "{} is {}, unseen: blend the branches",
}


def working_text(
    workings: Iterable[Working],
    *,
    arithmetic: bool = False,
    column: str | None = None,
    to: str = "text",
    lang: str = "en",
) -> str:
    """What `explain` found, with the sums written out or every threshold of a column if asked.

    `to` is "text" or "markdown", and `lang` is "en" or "zh".
    """
    return written(working_sections(tuple(workings), arithmetic, column, lang), to)


def working_sections(
    workings: Sequence[Working],
    arithmetic: bool = False,
    column: str | None = None,
    lang: str = "en",
) -> Iterator[Section]:
    """A section for each node."""
    tests = [score.test for working in workings for score in working.scores]
    say = Wording.of([*tests, *(w.node.test for w in workings if isinstance(w.node, Branch))], lang)
    for working in workings:
        blocks = [*_node(working, arithmetic, say)]
        if column is not None and working.scores:
            blocks += _every_threshold(working, column, say)
        yield say("At {}", say.place(working.path)), blocks


def _every_threshold(working: Working, column: str, say: Wording) -> Iterator[Grid]:
    if cuts := thresholds(working.table, column, working.recipe):
        own = Wording.of(Threshold(column, value) for value, _ in cuts)
        rows = [(own.cut(column, value), figure(gain)) for value, gain in cuts]
        yield Grid([(f"{column} <=", say("gain")), *rows], {1})


def _node(working: Working, arithmetic: bool, say: Wording) -> Iterator[Block]:
    table, node, impurity = working.table, working.node, working.recipe.impurity
    if len(table):
        yield say("rows: {}", _rows(table, say))
        sums = f"{_formula(table.class_weights, impurity, say)} = " if arithmetic else ""
        mix = _mix(table.classes, table.class_weights, say)
        yield f"{mix}; {say(impurity_name(impurity))} = {sums}{figure(working.impurity)}"
    if working.scores:
        yield _scores(working, say)
    for score in working.scores if arithmetic else ():
        yield from (f"{say.test(score.test)}:", [*_sums(score, working, say)])
    yield from _mean_gain(working, say)
    if isinstance(node, Leaf):
        yield say("leaf {}: {}", label_text(node.weights, node.label), say(REASONS[node.reason]))
    elif node.test not in working.best:
        yield say("tests {}, raised here or chosen by another recipe", say.test(node.test))


def _scores(working: Working, say: Wording) -> Grid:
    """A row for each test, with every figure that goes into its gain."""
    scores, impurity = working.scores, working.recipe.impurity
    name = say(impurity_name(impurity))
    columns = {say("test"): [say.test(score.test) for score in scores]}

    def add(heading: str, figures: Iterable[float | None]) -> None:
        columns[heading] = ["-" if number is None else figure(number) for number in figures]

    if any(score.known_share < 1 for score in scores):
        add("ρ", (score.known_share for score in scores))
        add(say("{} of known", name), (score.known_impurity for score in scores))
    add(say("Gini index") if impurity is gini else say("{} after", name), (s.index for s in scores))
    if any(score.penalty for score in scores):
        add(say("charge"), (score.penalty or None for score in scores))
    add(_gain_name(impurity, say), (score.gain for score in scores))
    if impurity is entropy or working.averaged is not None:
        add(say("split info"), (score.split_info for score in scores))
        add(say("ratio"), (None if s.gain < -TOLERANCE else s.ratio for s in scores))
    best = sorted(working.best, key=lambda test: test != getattr(working.node, "test", None))
    marks = {test: "tied" if n else "best" for n, test in enumerate(best)}
    columns[""] = [say(marks.get(score.test, "")) for score in scores]
    return Grid([list(columns), *zip(*columns.values())], range(1, len(columns) - 1))


def _sums(score: Score, working: Working, say: Wording) -> Iterator[str]:
    impurity, whole = working.recipe.impurity, _weight(working.table.weight)
    known, before = _weight(sum(score.known_weights)), figure(score.known_impurity)
    if score.known_share < 1:
        yield f"ρ = {known}/{whole} = {figure(score.known_share)}"
        formula = _formula(score.known_weights, impurity, say)
        yield f"{say('{} of known', say(impurity_name(impurity)))} = {formula} = {before}"
    for part in score.parts:
        formula = _formula(part.class_weights, impurity, say)
        yield f"{say.condition(score.test, part.branch)}: {formula} = {figure(part.impurity)}"
    terms = [f"{_weight(sum(p.class_weights))}/{known} * {figure(p.impurity)}" for p in score.parts]
    gain = f"{before} - ({' + '.join(terms)})"
    if impurity is gini:
        yield f"{say('Gini index')} = {' + '.join(terms)} = {figure(score.index)}"
        gain = f"{before} - {figure(score.index)}"
    if score.known_share < 1:
        gain = f"{known}/{whole} * ({gain})"
    if score.penalty:
        gain += f" - {figure(score.penalty)}"
    if score.penalty and isinstance(working.recipe, C45Recipe):
        charge = f"log2({score.n_tried}) / {whole} = {figure(score.penalty)}"
        yield f"{say('charge for trying {} thresholds', score.n_tried)} = {charge}"
    yield f"{_gain_name(impurity, say)} = {gain} = {figure(score.gain)}"
    if working.averaged is None:
        return
    formula = _formula(score.sizes, entropy, say)
    yield f"{say('split info')} = {formula} = {figure(score.split_info)}"
    if score.ratio:
        yield f"{say('ratio')} = {_quotient(score.gain, score.split_info)} = {figure(score.ratio)}"
    else:
        yield say("it gains nothing, so its ratio does not count")


def _quotient(above: float, below: float) -> str:
    """A division, with as many places as it needs to come out as it is printed.

    >>> _quotient(0.24675, 1.57741), _quotient(0.021856, 0.026035)
    ('0.2467 / 1.5774', '0.021856 / 0.026035')
    """
    for places in range(4, 17):
        top, bottom = round(above, places), round(below, places)
        if top and bottom and abs(top / bottom - above / below) < 1e-4:
            break
    return f"{top:.{places}f} / {bottom:.{places}f}"


def _mean_gain(working: Working, say: Wording) -> Iterator[str]:
    """Where the ratio alone would not give the winner, or the mean alone would not allow it."""
    if not (working.averaged and working.best):
        return
    gains = [score.gain for score in working.scores if score.test in working.averaged]
    winner = next(score for score in working.scores if score.test == working.best[0])
    passed = [say.test(s.test) for s in working.scores if s.ratio > winner.ratio + TOLERANCE]
    is_under = winner.gain < fmean(gains) - TOLERANCE
    if passed or is_under:
        names = ", ".join(test.column for test in working.averaged)
        mean = f"({' + '.join(map(figure, gains))}) / {len(gains)} = {figure(fmean(gains))}"
        yield f"{say('mean gain of {}', names)} = {mean}"
    if passed:
        yield say("a higher ratio, but under the mean gain: {}", "; ".join(passed))
    if is_under:
        yield say("C4.5 allows a gain of up to {} under the mean", MEAN_GAIN_SLACK)


def _gain_name(impurity: Impurity, say: Wording) -> str:
    """In Chinese, only a fall in entropy is called information gain."""
    return say.phrases.get("information gain", "gain") if impurity is entropy else say("gain")


def _formula(weights: Weights, impurity: Impurity, say: Wording) -> str:
    if isinstance(weights, Summary):
        total = figure(prod([weights.deviation] * weights.power, start=weights.weight))
        about = say("{}s about {}", say(weights.loss_name), label_text(weights, weights.centre))
        return f"({about}: {total}) / {_weight(weights.weight)}"
    shares = [f"{_weight(weight)}/{_weight(sum(weights))}" for weight in weights if weight]
    if impurity is entropy:
        return f"-({' + '.join(f'{p} log2 {p}' for p in shares)})"
    if impurity is gini:
        return f"1 - {' - '.join(f'({p})^2' for p in shares)}"
    return f"impurity({', '.join(shares)})"


def _weight(weight: float) -> str:
    """A weight in a sum, with enough digits for the sum to come out as it is printed."""
    return spell(round(weight, 4) if weight >= 10 else float(f"{weight:.6g}"))


def _rows(table: Table, say: Wording) -> str:
    first = table.part(table.rows.argsort()[:MOST_ROWS])
    names = ", ".join(
        spell(name) if weight == 1 else f"{spell(name)} ({amount(weight)})"
        for name, weight in zip(first.row_names, first.weights.tolist())
    )
    return say("{} and {:,} more", names, more) if (more := len(table) - len(first)) else names


def _mix(classes: Sequence[object], weights: Weights, say: Wording) -> str:
    if isinstance(weights, Summary):
        return f"{say(weights.centre_name)} {label_text(weights, weights.centre)}"
    return ", ".join(f"{spell(label)}: {amount(w)}" for label, w in zip(classes, weights) if w)


def decisions_text(decisions: Iterable[Decision], *, to: str = "text", lang: str = "en") -> str:
    """A pruning's decisions, one to a line."""
    return written([("", decision_grids(tuple(decisions), lang))], to)


def decision_grids(decisions: Sequence[Decision], lang: str) -> Iterator[Grid]:
    """A table for each step of a pruning."""
    say = Wording.of((d.path.last.test for d in decisions if d.path.last), lang)
    for (name, change), own in groupby(decisions, lambda d: (d.figure, d.change)):
        before, after = say(f"{{}} before {change}", say(name)), say(f"after {change}")
        verdicts = {"kept": "split", "pruned": "not split"} if change == "the split" else {}
        rows = [
            (
                say(verdicts.get(d.verdict, d.verdict)),
                *map(figure, (d.before, d.after)),
                say.place(d.path),
            )
            for d in own
        ]
        yield Grid([(say("verdict"), before, after, say("at")), *rows], {1, 2})


def curve_section(curve: PruningCurve, lang: str) -> Section:
    """The table behind cross-validated pruning, as rpart's `printcp` gives it.

    A long one skips from the whole tree to those of about twice the size that matters.
    """
    say, scores = Wording.of((), lang), zip(curve.training, curve.held_out, curve.errors)
    heading = [*map(say, ("alpha", "leaves", "training", "held out", "standard error", ""))]
    marks = {curve.best: "best", curve.chosen: "chosen"}
    rows: list[Sequence[object]] = [
        (f"{alpha:.6g}", n_leaves, *map(figure, own), say(marks.get(n_leaves, "")))
        for alpha, n_leaves, own in zip(curve.alphas, curve.n_leaves, scores)
    ]
    n_shown = max(MOST_ROWS, sum(n_leaves <= 2 * max(marks) for n_leaves in curve.n_leaves))
    if len(rows) > n_shown + 2:
        rows[1:-n_shown] = [["..."] * 5 + [""]]
    return say("Cross-validation, by {}", say(curve.figure)), [Grid([heading, *rows], range(5))]


def prediction_text(
    prediction: Prediction, tree: Tree, *, to: str = "text", lang: str = "en"
) -> str:
    """What `explain_row` found."""
    return written([prediction_section(prediction, tree, lang)], to)


def prediction_section(prediction: Prediction, tree: Tree, lang: str = "en") -> Section:
    """A line for each node that the row reaches, and then the answer."""
    lines, say = [], Wording.of(tree, lang)

    def answer(label: object, probabilities: Weights) -> str:
        mix = f" ({_mix(tree.classes, probabilities, say)})" if tree.classes else ""
        return label_text(tree.root.weights, label) + mix

    for step in prediction.steps:
        if isinstance(node := step.node, Leaf):
            says = say("leaf {}", answer(node.label, step.probabilities))
        else:
            says = say(STEPS[step.status], node.test.column, spell(step.value))
        if last := step.path.last:
            share = say(" [{} of the row]", amount(step.share)) if step.share < 1 else ""
            says = f"{say.condition(last.test, last.branch)}{share}: {says}"
        lines.append(indent(len(step.path) + 1) + says)
    lines.append(f"{tree.target} = {answer(prediction.label, prediction.probabilities)}")
    return "", [Listing("\n".join(map(show, lines)))]
