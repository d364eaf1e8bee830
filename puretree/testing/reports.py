"""What an audit and a check find: as data, as text for people, and as JSON for programs."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum, auto
from typing import Any, NamedTuple

from attrs import frozen

from puretree.paths import Path
from puretree.questions import Test
from puretree.render.typeset import show, tabulate
from puretree.render.working import place
from puretree.table import Table

MOST_FAULTS = 10


class Kind(StrEnum):
    """What was found at a node. The first four pass."""

    BEST = auto()
    TIED = auto()
    RAISED = auto()
    LEAF = auto()
    WORSE = auto()
    WRONG_TEST = auto()
    WRONG_LABEL = auto()
    SHOULD_SPLIT = auto()
    SHOULD_STOP = auto()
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
    ratio: float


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
        return self.kind in (Kind.BEST, Kind.TIED, Kind.RAISED, Kind.LEAF)

    def lines(self) -> Iterator[str]:
        """The verdict in words, with the scores."""
        yield show(f"At {place(self.path)}: {self.reason or self.kind}.".replace("?.", "?"))
        if rows := [(str(s.test), f"{s.gain:z.6f}", f"{s.ratio:z.6f}") for s in self.scores]:
            table = tabulate([("each column's best", "gain", "ratio"), *rows], right={1, 2})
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
            return show(f"Cannot judge the tree: {self.nodes[0].reason}.")
        kinds = Counter(verdict.kind.replace("_", " ") for verdict in self.nodes)
        counts = ", ".join(f"{n} {kind}" for kind, n in kinds.items())
        lines = [f"{'PASS' if self.ok else 'FAIL'} as {show(self.recipe)}: {counts}."]
        lines += self.faults[0].lines() if self.faults else ()
        lines += (next(fault.lines()) for fault in self.faults[1:MOST_FAULTS])
        if self.satisfies:
            lines.append(show(f"The tree does pass as: {'; '.join(self.satisfies)}."))
        return "\n".join([*lines, *(show(f"Note: {note}.") for note in self.notes)])

    def to_dict(self) -> dict[str, Any]:
        """For JSON. It lists the first 100 faults."""
        return {
            "ok": self.ok,
            "recipe": self.recipe,
            "counts": Counter(verdict.kind for verdict in self.nodes),
            "faults": [fault.to_dict() for fault in self.faults[:100]],
            "satisfies": self.satisfies,
            "notes": self.notes,
        }


@frozen(repr=False)
class Check:
    """How a learner fared. It is true when no law was broken."""

    recipe: str
    laws: tuple[str, ...]  # Those that applied to this learner.
    examples: int
    seed: int
    law: str | None = None  # The one that was broken.
    reason: str = ""
    counterexample: Table | None = None
    code: str = ""

    @property
    def ok(self) -> bool:
        """Whether every law held."""
        return self.law is None

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        if (table := self.counterexample) is None:
            ran = f"{len(self.laws)} laws held on {self.examples} tables (seed {self.seed})"
            return f"PASS as {show(self.recipe)}: {ran}.\n" + "\n".join(
                f"  {law}" for law in self.laws
            )
        columns = {**table.to_columns(), "label": table.labels}
        if (table.weights != 1).any():
            columns["weight"] = table.weights.tolist()
        rows = [["?" if cell is None else cell for cell in row] for row in zip(*columns.values())]
        shown = "\n".join(f"  {line}" for line in tabulate([list(columns), *rows]))
        heading = f"FAIL as {show(self.recipe)}: {self.law} (seed {self.seed})"
        return f"{heading}\n{self.reason}\n\n{shown}\n\nTo reproduce it:\n\n{self.code}"

    def to_dict(self) -> dict[str, Any]:
        """For JSON."""
        names = "ok", "recipe", "laws", "examples", "seed", "law", "reason", "code"
        table = self.counterexample
        rows = table and {
            "columns": table.to_columns(),
            "labels": table.labels,
            "weights": table.weights.tolist(),
        }
        return {**{name: getattr(self, name) for name in names}, "counterexample": rows}
