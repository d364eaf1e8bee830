"""What a check finds: as data, as text for people, and as JSON for programs."""

from collections.abc import Iterator
from typing import Any

from attrs import frozen

from puretree.data.table import Table
from puretree.render.pages import Listing, Section, html
from puretree.render.showing import table_grid
from puretree.render.typeset import show, tabulate


@frozen
class Failure:
    """A broken law, the smallest table found that shows it, and code that shows it again."""

    law: str
    reason: str
    table: Table
    code: str

    def lines(self) -> Iterator[str]:
        """The reason, and the table."""
        table = self.table
        columns = {**table.to_columns(), "label": table.labels}
        if (table.weights != 1).any():
            columns["weight"] = table.weights.tolist()
        rows = [["?" if cell is None else cell for cell in row] for row in zip(*columns.values())]
        yield from (self.reason, "")
        yield from (f"  {line}" for line in tabulate([list(columns), *rows]))

    def to_dict(self) -> dict[str, Any]:
        """For JSON."""
        table = self.table
        rows = {
            "columns": table.to_columns(),
            "labels": table.labels,
            "weights": table.weights.tolist(),
        }
        return {"law": self.law, "reason": self.reason, "code": self.code, "counterexample": rows}


@frozen(repr=False)
class Check:
    """How a learner fared. It is true when no law was broken."""

    recipe: str
    laws: tuple[str, ...]  # Those that were tested.
    examples: int
    seed: int
    failures: tuple[Failure, ...] = ()
    untested: tuple[str, ...] = ()  # The laws that were asked for and could not be tested.
    why_untested: str = ""
    habits: tuple[str, ...] = ()  # The names of those that it was judged by.
    notes: tuple[str, ...] = ()  # How it was called and read, on what data, and what was not tried.

    @property
    def ok(self) -> bool:
        """Whether every law that was tested held."""
        return not self.failures

    @property
    def law(self) -> str | None:
        """The first law that was broken."""
        return self.failures[0].law if self.failures else None

    @property
    def reason(self) -> str:
        """How the first law was broken."""
        return self.failures[0].reason if self.failures else ""

    @property
    def counterexample(self) -> Table | None:
        """The table on which the first law was broken."""
        return self.failures[0].table if self.failures else None

    @property
    def code(self) -> str:
        """Python that breaks the first law again."""
        return self.failures[0].code if self.failures else ""

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        notes = list(map(show, self.notes))
        if self.ok:
            ran = f"{len(self.laws)} laws held on {self.examples} tables (seed {self.seed})"
            if self.untested:
                ran += f"; {len(self.untested)} could not be tested, as {self.why_untested}"
            return "\n".join([f"PASS as {show(self.recipe)}: {ran}.", *notes])
        laws = ", ".join(dict.fromkeys(failure.law for failure in self.failures))
        blocks = [[f"FAIL as {show(self.recipe)}: {laws} (seed {self.seed})", *notes]]
        blocks += ([f"{n}. {f.law}", *f.lines()] for n, f in enumerate(self.failures, 1))
        blocks.append(
            [f"To reproduce {'the first' if self.failures[1:] else 'it'}:", "", self.code]
        )
        return "\n\n".join("\n".join(block) for block in blocks)

    def _repr_html_(self) -> str:
        sections: list[Section] = [("", repr(self).split("\n\n")[0].split("\n"))]
        sections += [(f.law, [Listing(f.reason), table_grid(f.table)]) for f in self.failures]
        return html(sections if self.ok else [*sections, ("To reproduce", [Listing(self.code)])])

    def to_dict(self) -> dict[str, Any]:
        """For JSON. The first failure's fields are also at the top."""
        names = "ok", "recipe", "laws", "untested", "examples", "seed", "habits", "notes"
        failures = [failure.to_dict() for failure in self.failures]
        first = (
            failures[0]
            if failures
            else {"law": None, "reason": "", "code": "", "counterexample": None}
        )
        return {**{name: getattr(self, name) for name in names}, **first, "failures": failures}
