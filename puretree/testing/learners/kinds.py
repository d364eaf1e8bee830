"""Finding out what data a learner takes.

Data is left out only for a reason that cannot be a bug. Where it might be one, that is a doubt,
and the learner is not judged until the user has settled it.
"""

import re
from collections.abc import Mapping
from typing import Any

from attrs import define, evolve, field

from puretree.algorithms.subsets import Subset
from puretree.testing.conventions import Supports
from puretree.testing.learners.adapters import Adapter
from puretree.testing.learners.probes import (
    Probe,
    clash,
    lopsided,
    on_its_own_rows,
    probe,
    seeds,
    telling,
)
from puretree.testing.learners.running import CannotJudgeError
from puretree.testing.learners.studying import Study
from puretree.testing.trees.forms import Fork, is_label
from puretree.textbook.questions import Threshold

MOST_NUMBERS_AS_CATEGORIES = 20
NO_TEXT = (
    r"\w*(Type|Value|Loop)Error|AttributeError: '(numpy\.)?str"  # What arithmetic on it gives.
)
# Homework is not held to float32's limits, and gets ints only once it is seen to take them.
PLAIN = frozendict(close_numbers=False, whole_numbers=False, integer_labels=False)


@define
class Kinds:
    """Scratch state: what is known so far about the data that one call of a learner takes."""

    study: Study
    said: Mapping[str, Any]  # By the user, whose word stands.
    found: dict[str, Any]
    left_out: list[str] = field(factory=list)
    doubts: list[str] = field(factory=list)
    witnesses: dict[str, Adapter] = field(factory=dict)  # For each kind of column that it takes.

    @property
    def supports(self) -> Supports:
        """What it takes, as far as is known."""
        said = {**PLAIN, **self.found, **self.said}
        return Supports(**said | {"labels_as": "text"} if said.get("class_names") else said)

    @property
    def settings(self) -> dict[str, Any]:
        """The findings, as far as they differ from what is taken for granted."""
        usual = Supports()
        return {n: v for n, v in {**PLAIN, **self.found}.items() if v != getattr(usual, n)}

    def witness(self, kind: str) -> Adapter | None:
        """A way to see what it makes of one kind of column: its tree, or else its answers."""
        study, supports = self.study, self.supports
        if way := study.known_form(kind, supports):
            root = study.root(way, seeds(kind, supports)[0])
            if kind == "c" or isinstance(root.test, Threshold):
                return way
        traced = study.traced(kind, supports)
        if traced and study.can_be_trusted(traced, kind, supports):
            return traced
        try:
            way, code = study.asking(study.adapter, kind, supports)
        except CannotJudgeError:
            return traced
        return way if code else traced

    def find_witnesses(self) -> None:
        """See which kinds of column it takes. Data of the wrong kind often runs with no error."""
        numbers = self.witness("N") if self.said.get("numeric", True) else None
        cuts = numbers and any(
            not self.study.missed(numbers, lopsided(kind, self.supports))
            for kind in ("N" if numbers.predict else "Nn")
        )
        categories = None
        for spelling in ("text", "integers", "digits")[: 1 if cuts else None]:
            spelt = evolve(self, found=self.found | {"categories_as": spelling})
            if self.said.get("categorical", True) and (categories := spelt.witness("c")):
                self.found = spelt.found
                break
        if categories and not cuts and self._as_categories(categories, 4):
            numbers = None
        if categories and cuts and self._orders_text(categories):
            categories = None
            self._leave_out("categorical", False, "categories, as it puts text in order")
        self.witnesses = {k: way for k, way in (("c", categories), ("N", numbers)) if way}

    def missed(self) -> list[tuple[Adapter, Probe]]:
        """The probes that it gets wrong, each with the witness that shows it."""
        found = []
        for kind, way in self.witnesses.items():
            probes = [*telling(kind, self.supports), clash(kind, self.supports)]
            # NumPy turns numbers into text if a learner puts labels that are text beside them.
            probes += lopsided("t", self.supports) if kind == "N" else []
            found += [(way, wrong) for wrong in self.study.missed(way, probes)]
        return found

    def settle(self) -> None:
        """Decide on each kind of data that the user has not spoken of."""
        if "c" not in self.witnesses and self._is_open("categorical"):
            self._without_witness("c", "categorical", "categories")
        if "N" not in self.witnesses and self._is_open("numeric"):
            if self._as_categories(self.witnesses["c"], 4):
                self._leave_out("numeric", False, "numbers, which it takes for categories")
            else:
                self._without_witness("N", "numeric", "numbers")
        kind, way = next(iter(self.witnesses.items()))
        if self.supports.categories_as != "text" and self._is_open("max_categories"):
            many = lopsided("c", self.supports)
            if self.study.missed(way, many):
                self._doubt("a third category", many[0], "max_categories", 2)
        self._settle_labels(kind, way)
        if "N" in self.witnesses:
            self._settle_numbers(self.witnesses["N"])
        elif not self.supports.numeric:
            self.found["whole_numbers"] = True

    def _without_witness(self, kind: str, name: str, what: str) -> None:
        seed = seeds(kind, self.supports)[0]
        crash, [way] = self.study.grow(seed).crash, self.witnesses.values()
        if crash and crash.is_the_setups:
            raise crash.as_error()
        if kind == "c" and crash and re.match(NO_TEXT, f"{crash.error}: {crash.message}"):
            self._leave_out(name, False, "categories, as it cannot take text")
            return
        is_a_leaf = not way.predict and is_label(self.study.root(way, seed))
        is_wrong = is_a_leaf and self.supports.categories_as == "text"
        if not (is_wrong or (crash and crash.error == "NameError")):  # The search will show those.
            self._doubt(what, seed, name, False)

    def _settle_labels(self, kind: str, way: Adapter) -> None:
        supports = self.supports
        if supports.labels_as == "booleans":
            self._leave_out("max_classes", 2, "a third class, as its labels are Booleans")
        elif supports.labels_as != "numbers" and len(supports.class_names) != 2:
            patterns = "00A 01B 10C 11C", "00A 00B 00C 11C"
            three = [probe(pattern, kind.lower() * 2, supports) for pattern in patterns]
            two = probe("00A 01B 10B 11B", kind.lower() * 2, supports)
            crashes = [bool(self.study.grow(each).crash) for each in (two, *three)]
            # A learner that needs the labels 0 and 1 may know of no other.
            answers = self.study.answers(way, three[0]) if supports.labels_as != "text" else []
            is_binary = answers and three[0].expected[-1] not in filter(is_label, answers)
            if self._is_open("max_classes") and (is_binary or crashes == [False, True, True]):
                self._doubt("a third class", three[0], "max_classes", 2)
        if supports.labels_as == "text" and not supports.class_names:
            # Not 0 and 1, since a learner that loses the label 0 is at fault.
            numbered = evolve(supports, class_names=(7, 8))
            probes = [seeds(kind, numbered)[0], clash(kind, numbered)]
            self.found["integer_labels"] = not self.study.missed(way, probes)

    def _settle_numbers(self, way: Adapter) -> None:
        study, categories = self.study, self.witnesses.get("c")
        if categories and self._is_open("few_numbers") and not way.predict:
            counts = range(3, MOST_NUMBERS_AS_CATEGORIES + 2)
            cut = next((n for n in counts if not study.missed(way, [self._second_of(n)])), 3)
            if cut > 3 and self._as_categories(categories, cut - 1):
                what = f"cuts in a column of up to {cut - 1} numbers, which it takes for categories"
                self._leave_out("few_numbers", cut - 1, what)
        supports = evolve(self.supports, whole_numbers=True)
        self.found["whole_numbers"] = True
        if study.missed(way, whole := lopsided("w", supports)) and "whole_numbers" not in self.said:
            if categories and self._as_categories(categories, 4, "w"):
                self._leave_out("whole_numbers", False, "ints, which it takes for categories")
            elif all(study.grow(each).crash for each in whole):
                self._doubt("ints", whole[0], "whole_numbers", False)
        plain, *fine = (self._second_of(max(supports.few_numbers + 1, 4), k) for k in "nfF")
        if not study.missed(way, [plain]) and study.missed(way, fine):
            self._leave_out("fine_numbers", False, "numbers under 0.1 apart, as it rounds")
        mixed = [probe("00A 01A 02B 03B", "cN", supports), probe("00A 10A 20B 30B", "Nc", supports)]
        if categories and self._is_open("mixed") and all(study.grow(p).crash for p in mixed):
            self._doubt("both kinds in one table", mixed[0], "mixed", False)

    def _second_of(self, count: int, kind: str = "n", few_numbers: int = 0) -> Probe:
        """A column of this many numbers, of which only the second has a class of its own."""
        digits = "0123456789abcdefghijklmnopqrstuvwxyz"[:count]
        pattern = " ".join(2 * digit + "AB"[digit == "1"] for digit in digits)
        supports = evolve(self.supports, few_numbers=few_numbers, whole_numbers=kind == "w")
        return probe(pattern, kind * 2, supports)

    def _as_categories(self, way: Adapter, count: int, kind: str = "n") -> bool:
        """Whether it takes each of these numbers for a category."""
        coded = self._second_of(count, kind, few_numbers=1000)
        return not self.study.missed(way, [on_its_own_rows(coded)])

    def _orders_text(self, way: Adapter) -> bool:
        """Whether it does just what a threshold on text does. Going wrong is not enough."""
        study, supports = self.study, self.supports
        if way.predict:
            # The second column decides both. In the first, no one threshold on it does.
            patterns = "00A 00A 10A 11B 11B 11B 02A 02A 02A", "00A 00A 10A 11B 11B"
            middle, end = (probe(pattern, "cc", supports, "01B") for pattern in patterns)
            return study.missed(way, [middle, on_its_own_rows(middle), end]) == [middle]
        # Its test names the category next to the odd one, which as an equality makes no sense.
        others = "00A 01A 02A 03B", "00B 01A 02A 03A"
        for each in *lopsided("c", supports), *(probe(p, "cc", supports) for p in others):
            inner = each.table.values(each.reader.names[-1])[1:3]
            match study.root(way, each):
                case Fork(Subset(first=[named])) if named in inner:
                    if not study.makes_sense(way, each):
                        return True
        return False

    def _is_open(self, name: str) -> bool:
        return name not in self.said and name not in self.found

    def _leave_out(self, name: str, value: Any, what: str) -> None:
        if name not in self.said:
            self.found[name] = value
            self.left_out.append(what)

    def _doubt(self, what: str, probe: Probe, name: str, value: Any) -> None:
        self.found[name], flag = value, name.replace("_", "-")
        less, more = (f"--{flag} 2", f"--{flag} 4") if value else (f"--no-{flag}", f"--{flag}")
        seen = self.study.grow(probe).crash or "no tree that could be read as right"
        self.doubts.append(
            f"it fails on the simplest tables with {what} ({seen}). If it is not meant for them, "
            f"give {less}. Otherwise this is a bug, and {more} will show it."
        )
