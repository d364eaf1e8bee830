"""What an audit finds: as data, as text for people, and as JSON for programs."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum, auto
from typing import Any, NamedTuple

from attrs import frozen

from puretree.data.paths import Path
from puretree.render.pages import Grid, Listing, html
from puretree.render.typeset import show, tabulate
from puretree.render.wording import Wording
from puretree.textbook.questions import Test

MOST_FAULTS = 10


class Kind(StrEnum):
    """What was found at a node. The first five pass."""

    BEST = auto()
    TIED = auto()
    RAISED = auto()
    LEAF = auto()
    SHORTFALL = auto()
    WORSE = auto()
    WRONG_TEST = auto()
    WRONG_LABEL = auto()
    SHOULD_SPLIT = auto()
    SHOULD_STOP = auto()
    WRONGLY_PRUNED = auto()
    CONVENTION = auto()
    UNREACHED = auto()
    MALFORMED = auto()
    CANNOT_JUDGE = auto()

    @property
    def shows_scores(self) -> bool:
        """Whether the columns' scores help to understand it."""
        return self in (Kind.TIED, Kind.WORSE, Kind.WRONG_TEST, Kind.SHOULD_SPLIT)

    def __repr__(self) -> str:
        return repr(self.value)


class Finding(NamedTuple):
    """What a property found, why, and how far short of the best a test falls."""

    kind: Kind
    reason: str = ""
    gap: float = 0.0


@frozen
class Scored:
    """A column's best test at a node."""

    test: Test
    gain: float
    ratio: float | None  # A fall in variance has none.

    def cells(self) -> tuple[str, ...]:
        """As a row of a table. A variance may be of any size, so it keeps six digits."""
        if self.ratio is None:
            return str(self.test), f"{self.gain:z.6g}"
        return str(self.test), f"{self.gain:z.6f}", f"{self.ratio:z.6f}"


@frozen
class Verdict:
    """The judgement of one node. `gap` is how far its score falls short of the best."""

    path: Path
    kind: Kind
    reason: str = ""
    gap: float = 0.0
    n_rows: int = 0
    scores: tuple[Scored, ...] = ()

    @property
    def ok(self) -> bool:
        """Whether the node is as the recipe allows."""
        return self.kind in (Kind.BEST, Kind.TIED, Kind.RAISED, Kind.LEAF, Kind.SHORTFALL)

    def lines(self) -> Iterator[str]:
        """The verdict in words, with the scores."""
        yield show(
            f"At {Wording().place(self.path)}: {self.reason or self.kind}.".replace("?.", "?")
        )
        if self.scores:
            rows = [("each column's best", "gain", "ratio"), *(s.cells() for s in self.scores)]
            table = tabulate([row[: len(rows[1])] for row in rows], right={1, 2})
            yield from (f"  {line}" for line in table)

    def to_dict(self) -> dict[str, Any]:
        """For JSON."""
        scores = [{"test": str(s.test), "gain": s.gain, "ratio": s.ratio} for s in self.scores]
        facts = {name: getattr(self, name) for name in ("kind", "reason", "gap", "n_rows")}
        return {"path": list(map(str, self.path)), **facts, "scores": scores}


@frozen(repr=False)
class Audit:
    """The verdicts on a tree. It is true when the tree passes."""

    recipe: str
    nodes: tuple[Verdict, ...]
    satisfies: tuple[str, ...] = ()  # If it fails: the other recipes that it would pass as.
    notes: tuple[str, ...] = ()

    @property
    def faults(self) -> tuple[Verdict, ...]:
        """The verdicts that fail, parents first."""
        return tuple(verdict for verdict in self.nodes if not verdict.ok)

    @property
    def ok(self) -> bool:
        """Whether every node passes."""
        return not self.faults

    @property
    def judged(self) -> bool:
        """False if the audit could not say."""
        return self.nodes[0].kind != Kind.CANNOT_JUDGE

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        if not self.judged:
            return show(f"Could not judge the tree: {self.nodes[0].reason}.")
        kinds = Counter(verdict.kind.replace("_", " ") for verdict in self.nodes)
        counts = ", ".join(f"{n} {kind}" for kind, n in kinds.items())
        lines = [f"{'PASS' if self.ok else 'FAIL'} as {show(self.recipe)}: {counts}."]
        lines += self.faults[0].lines() if self.faults else ()
        lines += (next(fault.lines()) for fault in self.faults[1:MOST_FAULTS])
        short = [verdict for verdict in self.nodes if verdict.kind == Kind.SHORTFALL]
        lines += (next(verdict.lines()) for verdict in short[:MOST_FAULTS])
        if self.satisfies:
            lines.append(show(f"The tree does pass as: {'; '.join(self.satisfies)}."))
        return "\n".join([*lines, *(show(f"Note: {note}.") for note in self.notes)])

    def _repr_html_(self) -> str:
        """The text, and then the verdicts as a table, with the faults first."""
        verdicts = sorted(self.nodes, key=lambda verdict: verdict.ok)
        rows = [(Wording().place(v.path), v.kind.replace("_", " "), v.n_rows) for v in verdicts]
        return html([("", [Listing(repr(self)), Grid([("at", "verdict", "rows"), *rows], {2})])])

    def to_dict(self) -> dict[str, Any]:
        """For JSON. It lists the first 100 faults."""
        return {
            "ok": self.ok,
            "judged": self.judged,
            "recipe": self.recipe,
            "counts": Counter(verdict.kind for verdict in self.nodes),
            "faults": [fault.to_dict() for fault in self.faults[:100]],
            "satisfies": self.satisfies,
            "notes": self.notes,
        }


def strict_json(value: object, indent: int | None = None) -> str:
    """JSON has no word for infinity, but a number that is too large reads back as one.

    >>> strict_json([float("-inf"), "Infinity"])
    '[-1e999, "Infinity"]'
    """
    text = json.dumps(value, indent=indent, default=str)
    words = {"Infinity": "1e999", "NaN": "null"}
    return re.sub(r'"(?:[^"\\]|\\.)*"|Infinity|NaN', lambda m: words.get(m[0], m[0]), text)
