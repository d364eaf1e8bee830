"""A tree as JSON: one line for each column and each node, with the nodes in `walk`'s order."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from typing import Any

from attrs import asdict, evolve

from puretree.algorithms.named import RECIPES
from puretree.algorithms.oblique import Oblique
from puretree.algorithms.standard import check_fits
from puretree.algorithms.subsets import Subset
from puretree.api import as_tree
from puretree.data.cells import Cells
from puretree.data.columns import Column, is_saved_as_text, kind_of_cells
from puretree.data.errors import PureTreeError, brief
from puretree.data.reading import Reading
from puretree.data.summaries import Summary, unit_for
from puretree.data.targets import Numbers
from puretree.data.ties import majority
from puretree.data.trees import assemble
from puretree.data.values import Value
from puretree.io.files import FilePath, about, decode, read_bytes, write_text
from puretree.pruning.impurities import removed
from puretree.textbook.impurity import Impurity
from puretree.textbook.questions import Multiway, Test, Threshold
from puretree.textbook.tree import Branch, Leaf, Node, Stop, Tree, walk

FORMAT = "puretree"
VERSION = 2
IMPURITIES: dict[str | None, Impurity] = {r.impurity.__name__: r.impurity for r in RECIPES.values()}
COLUMN_KINDS = "numeric", "date", "categorical"
# A node of a regression tree holds its deviation under a key that tells the loss.
KINDS = [recipe.kind for recipe in RECIPES.values() if isinstance(recipe.kind, Numbers)]
SUMMARIES = {kind.whole.deviation_name: type(kind.whole) for kind in KINDS}

type Flat = Leaf | tuple[Test, Value, Any]  # A node without its children.


def save(tree: Tree, path: FilePath) -> None:
    """Write a tree's JSON to a file. A failure leaves any old file as it was."""
    write_text(path, to_json(tree))


def load(path: FilePath) -> Tree:
    """Read a tree that `save` wrote."""
    with about(path):
        return from_json(decode(read_bytes(path), "utf-8"))


def to_json(tree: Tree) -> str:
    """Strict JSON that holds all that prediction needs.

    >>> import puretree as pt
    >>> tree = pt.grow(pt.datasets.load("golf"))
    >>> from_json(to_json(tree)) == tree
    True
    """
    check_fits(tree := as_tree(tree), "a saved tree")
    dump = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode

    def lines(items: Iterable[object]) -> str:
        return "[" + ",".join(f"\n    {dump(item)}" for item in items) + "\n  ]"

    named = next((name for name, known in IMPURITIES.items() if known is tree.impurity), None)
    fields = {
        "format": dump(FORMAT),
        "version": dump(VERSION),
        "target": dump(tree.target),
        "classes": dump(_write_values(tree.classes)),
        "impurity": dump(named),
        "reading": dump(tree.reading and asdict(tree.reading)),
        "columns": lines(map(_write_column, tree.saved_columns)),
        "nodes": lines(_write_node(node, IMPURITIES.get(named)) for _, node in walk(tree)),
    }
    return "{\n" + ",\n".join(f'  "{key}": {text}' for key, text in fields.items()) + "\n}\n"


def _write_column(column: Column) -> dict[str, Any]:
    details = {"categories": _write_values(column.categories), "ordered": column.ordered}
    return {"name": column.name, "kind": column.kind} | {k: v for k, v in details.items() if v}


def _write_node(node: Node, impurity: Impurity | None) -> dict[str, Any]:
    details: dict[str, Any]
    match node:
        case Leaf(reason=reason):
            details = {"leaf": reason}
        case Branch(Oblique(terms, value)):
            details = {"sum": terms, "threshold": _write_value(value)}
        case Branch(Threshold(column, value)):
            details = {"test": column, "threshold": _write_value(value)}
        case Branch(Subset(column, first, _)):
            details = {"test": column, "subset": _write_values(first)}
        case _:
            details = {"test": node.test.column}
    if isinstance(node.weights, Summary):
        details[node.weights.deviation_name] = node.weights.deviation
    # A gain is left out if the weights give it. Its last digits depend on the order of the rows.
    if impurity and isinstance(node, Branch) and node.gain is not None:
        whole = impurity(node.weights)
        if abs(node.gain - removed(node, impurity)) > 1e-9 * whole > 0:
            details["gain"] = float(f"{node.gain:.6g}") if node.gain > 1e-9 * whole else 0.0
    return {**details, "label": _write_value(node.label), "weights": list(node.weights)}


def _write_values(values: Iterable[Value]) -> list[Any]:
    return list(map(_write_value, values))


def _write_value(value: Value) -> Any:
    if isinstance(value, date):
        return {"datetime" if isinstance(value, datetime) else "date": value.isoformat()}
    if isinstance(value, float) and math.isinf(value):
        return {"float": str(value)}
    if type(value) in (str, int, float, bool):
        return value
    if is_saved_as_text(value):
        return str(value)
    raise PureTreeError(f"JSON cannot hold {brief(value)}; use text, numbers or dates, or pickle")


def from_json(text: str | bytes) -> Tree:
    """The tree that `to_json` wrote. Anything damaged, or from a newer release, is refused."""
    try:
        match json.loads(text, parse_constant=_refuse):
            case {"format": "puretree", "version": int(version)} if version > VERSION:
                raise PureTreeError(
                    f"the tree has format version {version}, newer than the {VERSION} that this "
                    "release reads; upgrade puretree"
                )
            case {"format": "puretree"} as document:
                return _read_tree(_upgraded(document))
    except PureTreeError:
        raise
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        if text.lstrip()[:1] in ("{", b"{", "[", b"["):
            raise PureTreeError(f"the saved tree is damaged ({error}); save it again") from None
    raise PureTreeError("this is not a saved tree; write one with to_json or `puretree fit --save`")


def _refuse(entry: object) -> Any:
    raise ValueError(f"{brief(entry)} does not belong there")


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


def _upgraded(document: dict[str, Any]) -> dict[str, Any]:
    """A document of version 1 as one of version 2, which adds how the training file was read."""
    match document:
        case {"version": 1 as version, "target": target, "columns": list(described)}:
            _require(version is not True and "reading" not in document, "it is not of version 1")
            names = [target, *(_read_column(entry).name for entry in described)]
            reading = None
            # Such names tell that the file had no header, and where each column stood.
            if all(re.fullmatch(r"column \d{1,5}", name) for name in names):
                width = max(int(name.split()[1]) for name in names)
                reading = {"columns": [f"column {n + 1}" for n in range(width)], "header": False}
            return {**document, "version": 2, "reading": reading}
    return document


def _read_tree(document: dict[str, Any]) -> Tree:
    match document:
        case {
            "version": 2,
            "reading": dict() | None as reading,
            "target": str(target),
            "classes": list(labels),
            "columns": list(described),
            "nodes": list(nodes),
            **rest,
        } if rest.keys() <= {"format", "impurity"} and rest.get("impurity") in (None, *IMPURITIES):
            classes, columns = _read_values(labels), list(map(_read_column, described))
            named = {column.name: column for column in columns}
            _require(len(named) == len(columns), "two columns have one name")
            flat = [_read_node(node, named, classes) for node in nodes]
            gains = [_read_gain(node) for node in nodes if "leaf" not in node]
            open_branches = 1
            for entry in flat:
                _require(open_branches, "it has nodes to spare")
                open_branches += -1 if isinstance(entry, Leaf) else entry[0].n_branches - 1
            _require(not open_branches, "nodes are missing")
            how = None if reading is None else Reading(**reading)
            impurity = IMPURITIES.get(rest.get("impurity"))
            root = assemble(flat if classes else _in_one_unit(flat), gains, Branch)
            tree = Tree(root, columns, classes, target, reading=how, impurity=impurity)
            _check_weights(tree)
            return tree
    raise ValueError("it needs just a format, version, target, classes, reading, columns and nodes")


def _read_column(entry: object) -> Column:
    match entry:
        case {"name": str(name), "kind": kind, **rest} if not rest and kind in COLUMN_KINDS:
            return Column(name, kind)
        case {"name": str(name), "kind": "categorical", "categories": list(values), **rest}:
            if rest in ({}, {"ordered": True}):
                return Column(name, "categorical", _read_values(values), ordered=bool(rest))
    raise ValueError(f"{brief(entry)} is not a column")


def _read_node(entry: Any, columns: dict[str, Column], classes: tuple[Value, ...]) -> Flat:
    match entry:
        case {"label": written, "weights": list(numbers), **rest} if (
            len(numbers) == max(len(classes), 1)
            and all(map(_is_amount, numbers))
            and ((label := _read_value(written)) in classes or not classes)
        ):
            weights: Any = tuple(map(float, numbers))
            if classes:
                label = classes[classes.index(label)]
            else:
                key = next((key for key in SUMMARIES if key in rest), "deviation")
                deviation: Any = rest.pop(key, None if any(weights) else 0)
                _require(_is_number(written) and _is_amount(deviation), "a mean is not a number")
                label = float(written)
                weights = SUMMARIES[key](weights[0], label, deviation) if any(weights) else weights
            if rest.keys() == {"leaf"}:
                return Leaf(label, weights, Stop(str(rest["leaf"])))
            rest.pop("gain", None)
            return _read_test(rest, columns), label, weights
    raise ValueError(f"{brief(entry)} is not a node of this tree")


def _is_number(entry: Any) -> bool:
    return type(entry) in (int, float) and math.isfinite(entry)


def _is_amount(entry: Any) -> bool:
    return _is_number(entry) and 0 <= entry <= 1e300


def _read_gain(entry: dict[str, Any]) -> float | None:
    _require(_is_amount(entry.get("gain", 0)), "a gain is not a number")
    return entry.get("gain")


def _in_one_unit(flat: list[Flat]) -> Iterator[Flat]:
    """A regression tree's losses are all in the unit of its root."""
    root: Summary | None = None
    for entry in flat:
        weights = entry.weights if isinstance(entry, Leaf) else entry[2]
        if isinstance(weights, Summary):
            root = root or weights
            _require(type(weights) is type(root), "its nodes are summed up in different ways")
            weights = evolve(weights, unit=unit_for(root.deviation))
        yield evolve(entry, weights=weights) if isinstance(entry, Leaf) else (*entry[:2], weights)


def _read_test(entry: dict[Any, Any], columns: dict[str, Column]) -> Test:
    match entry:
        case {"sum": [_, _, *_] as terms, "threshold": written, **rest} if (
            not rest
            and all(
                _is_number(coefficient) and name in columns and columns[name].kind == "numeric"
                for name, coefficient in terms
            )
            and _is_number(written)
        ):
            return Oblique([(name, float(coefficient)) for name, coefficient in terms], written)
    column = columns.get(entry.get("test", ""))
    details = {key: value for key, value in entry.items() if key != "test"}
    match column, list(details.items()):
        case Column(name, "categorical", (_, _, *_) as categories), []:
            return Multiway(name, categories)
        case Column(name, "categorical", categories), [("subset", list(values))]:
            first = set(_read_values(values))
            if first and first < set(categories):
                inside = [value for value in categories if value in first]
                return Subset(name, inside, [value for value in categories if value not in first])
        case Column(name, kind), [("threshold", written)]:
            value: Any = _read_value(written)
            if kind == "numeric" and type(value) in (int, float):
                return Threshold(name, value)
            if kind == "date" and type(value) is datetime and not value.tzinfo:
                return Threshold(name, value)
    raise ValueError(f"{brief(entry)} is not a test on one of its columns")


def _read_values(entries: list[Any]) -> tuple[Value, ...]:
    values = list(map(_read_value, entries))
    _require(len(set(values)) == len(values), f"{brief(entries)} has a repeat")
    kind_of_cells("of the saved tree", Cells(values))
    return tuple(values)


def _read_value(entry: object) -> Value:
    match entry:
        case str() | int() | float():
            return entry
        case {"float": "inf" | "-inf" as text}:
            return float(text)
        case {"date": str(text)}:
            return date.fromisoformat(text)
        case {"datetime": str(text)}:
            return datetime.fromisoformat(text)
    raise ValueError(f"{brief(entry)} is not a value")


def _check_weights(tree: Tree) -> None:
    """Prediction trusts that weights add up and that labels follow them."""
    _require(any(tree.root.weights), "its root has no weight")
    for path, node in walk(tree):
        if isinstance(node, Branch):
            slack = 1e-6 * sum(node.weights)
            totals = map(sum, zip(*(child.weights for child in node.children)))
            adds_up = slack and all(abs(a - b) <= slack for a, b in zip(totals, node.weights))
            inherited = all(c.label == node.label for c in node.children if not any(c.weights))
            if not (adds_up and inherited):
                raise ValueError(f"the children at depth {len(path) + 1} do not match their parent")
        has_majority = tree.classes and any(node.weights)
        if has_majority and node.label != majority(tree.classes, node.weights):
            raise ValueError(f"a label at depth {len(path)} is not its node's majority")
