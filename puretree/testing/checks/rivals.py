"""Before a probed learner fails: could the fault lie in how probing chose to call it?"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice
from typing import Any

from attrs import evolve

from puretree.data.table import Table
from puretree.testing.checks.habits import Variant
from puretree.testing.checks.laws import breaches
from puretree.testing.checks.searching import Search
from puretree.testing.learners.finding import Found
from puretree.testing.tables import spelt_table

MOST_TABLES = 12
MOST_WORDS = 12
COMPARED = re.compile(r"""(?:[=!]=|count\(|get\(|\[)\s*['"]([^'",\n]{1,24})['"]""")


def doubts(found: Found, search: Search, variant: Variant) -> Iterator[str]:
    """Each other call, or pair of classes, with which it passes where it has failed."""
    terms, supports = variant.terms(search.base), found.settings.supports
    failing = [search.trials[number].table for number in search.failing(variant)]

    def fails(rival: Search, tables: Iterable[Table], times: int) -> bool:
        broken = ({b.law for b in breaches(rival.run(table), terms)} for table in tables)
        return len(list(islice((laws for laws in broken if laws & {*search.laws}), times))) == times

    some = failing[:MOST_TABLES]
    for call in found.rivals:
        adapter = evolve(search.learner, learn=call.source.define(call.code()))
        if not fails(evolve(search, learner=adapter), some, len(some) // 4 + 1):
            yield (
                f"it fails with --call {str(found.call)!r}, but not on the same tables with "
                f"--call {str(call)!r}. Give the one that is meant."
            )
    lettered = [table for table in failing if table.classes in (("A", "B"), ("B", "A"))]
    if found.call and lettered and not supports.class_names:
        words = list(dict.fromkeys(COMPARED.findall(found.call.source.text)))[:MOST_WORDS]
        for pair in (*combinations([*words, "other"], 2), (0, 1)):
            each = (_renamed(t, names, found) for t in lettered for names in (pair, pair[::-1]))
            if not fails(search, islice(each, MOST_TABLES), 1):
                yield (
                    f"it fails with the classes A and B, but not with {pair[0]!r} and {pair[1]!r}. "
                    f"If it is meant for those alone, give --class-names {pair[0]},{pair[1]}. "
                    "Otherwise this is a bug, and --class-names A,B will show it."
                )


def _renamed(table: Table, names: Sequence[Any], found: Found) -> Table:
    labels = [names[label == "B"] for label in table.labels]
    categorical = [column.name for column in table.columns if column.kind == "categorical"]
    weights = table.weights.tolist()
    return spelt_table(table.to_columns(), labels, found.settings.supports, categorical, weights)
