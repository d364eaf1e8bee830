"""Working ahead of the recursion, so that many small nodes can be searched in one batch.

`grow_node` asks for one node at a time. Here the textbook's `best_split` and `split` are called
early, on nodes of like size together, and the shortlists and parts are kept until it asks.
"""

from heapq import heappop, heappush
from itertools import count

from attrs import define, field

from puretree.algorithms.named import RECIPES
from puretree.data.table import Table
from puretree.fast.batch import MOST_CELLS
from puretree.fast.shortlist import Shortlist, shortlists
from puretree.textbook.growing import limit_reached
from puretree.textbook.questions import Test
from puretree.textbook.recipe import Recipe
from puretree.textbook.splitting import best_split, split

MOST_ROWS = 2**16  # A larger node is searched by itself, when it is asked for.
MOST_KEPT = 2**23  # Rows in all the nodes that are done in one go, which bounds the memory.
SPARE_CELLS = 4_000  # So much padding costs as much as one more batch.

CHOICES = "impurity", "numeric", "categorical", "choose", "stop"


def can_work_ahead(recipe: Recipe) -> bool:
    """A user's own function is called just as the definitions call it: once, and in order."""
    ours = [known for known in RECIPES.values() if known.name != "oblique"]
    return type(recipe) in map(type, ours) and all(
        getattr(recipe, name) in [getattr(known, name) for known in ours] for name in CHOICES
    )


@define
class Note:
    """A node that the recursion will come to, and what has been found for it."""

    table: Table
    depth: int
    shortlist: Shortlist | None = None
    test: Test | None = None
    parts: tuple[Table, ...] = ()


@define
class Ahead:
    """Scratch state for the growth of one tree."""

    recipe: Recipe
    notes: dict[int, Note] = field(factory=dict)  # By the id of the table.

    def expect(self, table: Table, depth: int) -> list[Note]:
        """A note for a node, unless the recursion will stop there without a search."""
        is_leaf = table.is_pure or depth == self.recipe.max_depth
        if is_leaf or limit_reached(table, self.recipe, depth):
            return []
        self.notes[id(table)] = note = Note(table, depth)
        return [note]

    def shortlist(self, table: Table) -> Shortlist | None:
        """A node's shortlist, if the node was expected."""
        if (note := self.notes.get(id(table))) and note.shortlist is None:
            self._work_from(note)
        return note.shortlist if note else None

    def parts(self, table: Table, test: Test) -> tuple[Table, ...] | None:
        """A node's parts, if it has been split by this test. They are asked for only once."""
        note = self.notes.get(id(table))
        return self.notes.pop(id(table)).parts if note and note.test == test else None

    def _work_from(self, top: Note) -> None:
        """Take the largest nodes first, so that the small ones gather."""
        waiting = [(-len(top.table), 0, top)]
        serials = count(1)  # Which settle ties, the same way in every run.
        room = MOST_KEPT if len(top.table) <= MOST_ROWS else 1
        n_columns = max(len(top.table.columns), 1)
        while waiting and room > 0:
            notes, width, padding = list[Note](), -waiting[0][0], 0
            while waiting and (not notes or (len(notes) + 1) * width * n_columns <= MOST_CELLS):
                padding += width + waiting[0][0]
                if (padding - len(notes) * width / 5) * n_columns > SPARE_CELLS:
                    break
                notes.append(heappop(waiting)[-1])
            tables = [note.table.kind.read(note.table) for note in notes]
            for note, found in zip(notes, shortlists(tables, self.recipe)):
                note.shortlist = found
                for child in self._split(note):
                    heappush(waiting, (-len(child.table), next(serials), child))
            room -= len(notes) * width

    def _split(self, note: Note) -> list[Note]:
        best = best_split(note.table, self.recipe)
        if best is None or best.gain < self.recipe.min_gain:
            return []
        note.parts = split(note.table, best.test)
        note.test = best.test
        return [*self.expect(part, note.depth + 1) for part in note.parts if len(part)]
