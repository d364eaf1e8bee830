"""What a check finds: as data, as text for people, and as JSON for programs."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import field, frozen

from puretree.data.table import Table
from puretree.render.pages import Listing, Section, html
from puretree.render.showing import table_grid
from puretree.render.typeset import show, tabulate
from puretree.testing.checks.showing import table_to_dict
from puretree.testing.settings import LIMITS


@frozen
class Failure:
    """A broken law, the smallest table found that shows it, and code that shows it again."""

    law: str
    reason: str
    table: Table
    code: str
    calls: tuple[str, ...]  # The learner's own, or the line that a program was sent.
    returned: str | None  # None if it did not return.
    tree: Any  # In the nested form, if it could be read.

    def lines(self) -> Iterator[str]:
        """The table, the call, what came of it, and what is wrong with that."""
        table = self.table
        header, columns = (
            [*table.to_columns(), "label"],
            [*table.to_columns().values(), table.labels],
        )
        if (table.weights != 1).any():
            header, columns = [*header, "weight"], [*columns, table.weights.tolist()]
        rows = [["?" if cell is None else cell for cell in row] for row in zip(*columns)]
        yield from (f"  {line}" for line in tabulate([header, *rows]))
        yield ""
        yield from (f"Called:   {show(call)}" for call in self.calls)
        if self.returned is not None:
            yield f"Returned: {show(self.returned)}"
        yield self.reason

    def to_dict(self) -> dict[str, Any]:
        """For JSON."""
        facts = {name: getattr(self, name) for name in ("law", "reason", "tree", "code")}
        return facts | {"counterexample": table_to_dict(self.table)}


@frozen(repr=False, kw_only=True)
class Check:
    """How a learner fared. It is true when no law was broken."""

    recipe: str
    laws: tuple[str, ...]  # Those that were tested.
    examples: int
    seed: int
    failures: tuple[Failure, ...] = ()
    untested: tuple[str, ...] = ()  # The laws that were asked for and could not be tested.
    why_untested: str = ""
    xfailed: tuple[str, ...] = ()  # The laws that were expected to fail, and did.
    xpassed: tuple[str, ...] = ()  # Those that were expected to fail, and did not.
    habits: tuple[str, ...] = ()  # The names of those that it was judged by.
    left_out: tuple[str, ...] = ()  # The data that probing left out, each with the reason.
    passes_with: str = ""  # If it fails: the flags, if any, with which it would pass.
    hints: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # How it was read, on what data, and what was not tried.
    adapter: str = ""  # If probing wrote one.
    settings: Mapping[str, Any] = field(factory=dict)  # All that it was judged by.

    judged = True  # If not, there is an error in place of a report.

    @property
    def ok(self) -> bool:
        """Whether every law that was tested held, but for those that were expected not to."""
        return not (self.failures or self.xpassed)

    @property
    def law(self) -> str | None:
        """The first law that was broken."""
        return self.failures[0].law if self.failures else None

    @property
    def reason(self) -> str:
        """How the first law was broken."""
        if self.xpassed and not self.failures:
            return f"{', '.join(self.xpassed)} was expected to fail, and did not"
        return self.failures[0].reason if self.failures else ""

    @property
    def counterexample(self) -> Table | None:
        """The table on which the first law was broken."""
        return self.failures[0].table if self.failures else None

    @property
    def code(self) -> str:
        """Python that breaks the first law again."""
        return self.failures[0].code if self.failures else ""

    @property
    def verdict(self) -> str:
        """The first line: the verdict, with all that a pass rests on."""
        if not self.ok:
            laws = ", ".join(dict.fromkeys(failure.law for failure in self.failures))
            return show(f"FAIL as {self.recipe}: {laws or self.reason} (seed {self.seed})")
        limits = [f"{n.replace('_', '-')} {v}" for n, v in self.settings.items() if n in LIMITS]
        given = [*self.habits, *limits, *["pruned"] * bool(self.settings.get("pruned"))]
        parts = [f"{len(self.laws)} laws held on {self.examples} tables (seed {self.seed})"]
        parts += [f"given {', '.join(given)}"] * bool(given)
        parts += [f"not tried on {what}" for what in self.left_out]
        parts += [f"{law} failed as expected" for law in self.xfailed]
        if self.untested:
            parts.append(f"{len(self.untested)} could not be tested, as {self.why_untested}")
        return show(f"PASS as {self.recipe}: {'; '.join(parts)}.")

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        notes = list(map(show, self.notes))
        if not self.failures:
            return "\n".join([self.verdict, *notes])
        blocks = [[self.verdict, *map(show, self.hints)]]
        blocks += ([f"{n}. {f.law}", *f.lines()] for n, f in enumerate(self.failures, 1))
        blocks.append(notes)
        if self.adapter:
            heading = "It was called through this adapter, which --write-adapter FILE saves:"
            blocks.append([heading, "", self.adapter])
        blocks.append(
            [f"To reproduce {'the first' if self.failures[1:] else 'it'}:", "", self.code]
        )
        return "\n\n".join("\n".join(block) for block in blocks if block)

    def _repr_html_(self) -> str:
        sections: list[Section] = [("", repr(self).split("\n\n")[0].split("\n"))]
        sections += [(f.law, [Listing(f.reason), table_grid(f.table)]) for f in self.failures]
        return html(sections if self.ok else [*sections, ("To reproduce", [Listing(self.code)])])

    def to_dict(self) -> dict[str, Any]:
        """For JSON. The first failure's fields are also at the top."""
        names = "ok", "judged", "recipe", "laws", "untested", "xfailed", "xpassed", "examples"
        names += "seed", "habits", "passes_with", "notes", "adapter", "settings"  # type: ignore[assignment]
        failures = [failure.to_dict() for failure in self.failures]
        none = {
            "law": None,
            "reason": self.reason,
            "tree": None,
            "code": "",
            "counterexample": None,
        }
        first = failures[0] if failures else none
        return {**{name: getattr(self, name) for name in names}, **first, "failures": failures}


@frozen
class Unjudged:
    """In place of a report, where an error would be lost: in JSON, or among a class's marks."""

    reason: str
    adapter: str = ""

    ok = judged = False

    def to_dict(self) -> dict[str, Any]:
        """For JSON."""
        return {"ok": False, "judged": False, "reason": self.reason, "adapter": self.adapter}
