"""The lines of a report that say what its verdict holds under, and what would change it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise

from attrs import fields

from puretree.algorithms.oblique import ObliqueRecipe
from puretree.data.table import Table
from puretree.testing.auditing import NO_BEST_DIRECTION
from puretree.testing.checks.habits import HABITS, Variant
from puretree.testing.checks.laws import STOPS_ONLY_WHEN_DONE
from puretree.testing.checks.searching import Search
from puretree.testing.conventions import Conventions, Supports

SPELLINGS = {
    "text": "text",
    "integers": "0, 1, ...",
    "booleans": "Booleans",
    "digits": "'0', '1', ...",
}
STOPPING = STOPS_ONLY_WHEN_DONE, "fits_separable_rows"
ENOUGH = 5  # With fewer tables on either side, what the failures share may be chance.


def _has_close_numbers(table: Table) -> bool:
    numeric = [table.values(column.name) for column in table.columns if column.kind == "numeric"]
    return any(b - a < 1e-6 * max(abs(a), 1) for values in numeric for a, b in pairwise(values))


# Each flag that leaves out some data, the words for that data, and whether a table has it.
TRAITS: Mapping[str, tuple[str, Callable[[Table], bool]]] = frozendict(
    {
        "--no-close-numbers": ("numbers that are very close", _has_close_numbers),
        "--no-numeric": ("numbers", lambda t: any(c.kind == "numeric" for c in t.columns)),
        "--no-categorical": ("categories", lambda t: any(c.categories for c in t.columns)),
        "--max-classes 2": ("more than two classes", lambda t: len(t.classes) > 2),
        "--no-integer-labels": ("integer labels", lambda t: type(t.labels[0]) is int),
    }
)


def flags_for(variant: Variant, algorithm: bool) -> str:
    """What to type to say that a learner is this."""
    flags = [f"--algorithm {variant.recipe.name}"] * algorithm
    flags += [f"--habit {name}" for name in variant.habits]
    for name, value in variant.limits:
        flags.append(f"--{name.replace('_', '-')}" + f" {value:g}" * (value is not True))
    return " ".join(flags)


def shared_by_the_failures(search: Search, variant: Variant, shown: list[Table]) -> Iterator[str]:
    """The learner may simply have been given data that it was not meant for."""
    failing = [search.trials[number].table for number in search.failing(variant)]
    if all(breach.law in STOPPING for _, breach in search.distinct_failures(variant)):
        yield "It only stops too soon. If it is meant to prune, give --pruned."
    for flag, (what, has) in TRAITS.items():
        n_without = sum(not has(trial.table) for trial in search.trials)
        if min(len(failing), n_without) >= ENOUGH and all(map(has, failing + shown)):
            yield f"Every table that failed has {what}. If it is not meant for them, give {flag}."
            return


def about_the_data(supports: Supports) -> Iterator[str]:
    """The data that it was tried on, and the data that it was not."""
    numeric, categorical = supports.numeric, supports.categorical
    kinds = [f"categories as {SPELLINGS[supports.categories_as]}"] * categorical
    kinds += ["numbers"] * numeric
    has_classes, target = supports.labels_as != "numbers", "a numeric target"
    if has_classes:
        labels = SPELLINGS[supports.labels_as] + " and integers" * supports.integer_labels
        target = f"up to {supports.max_classes} classes, as {labels}"
    if supports.class_names:
        target = f"the classes {list(supports.class_names)}"
    tried = [" and ".join(kinds), target]
    tried += ["blanks"] * supports.blanks + ["weights"] * supports.weights
    yield f"Data: {'; '.join(tried)}"
    left_out = {
        "numbers": not numeric,
        "categories": not categorical,
        "both kinds in one table": numeric and categorical and not supports.mixed,
        "more than two categories": categorical and supports.max_categories == 2,
        "more than two classes": has_classes and supports.max_classes == 2,
        "targets that floats round": not has_classes and not supports.close_numbers,
        "ints as numbers": numeric and not supports.whole_numbers,
        "numbers under 0.1 apart": numeric and not supports.fine_numbers,
        "numbers that float32 confuses": numeric and not supports.close_numbers,
        "extreme numbers": numeric and not supports.extreme_numbers,
        "blanks": not supports.blanks,
        "weights": not supports.weights,
    }
    if names := [name for name, is_left_out in left_out.items() if is_left_out]:
        yield f"Not tried: {', '.join(names)}"


def about_the_terms(search: Search, habits: Sequence[str]) -> Iterator[str]:
    """Its habits, the conventions that were pinned, and any warning."""
    yield from (f"Habit: {HABITS[name]} ({name})" for name in habits)
    choices = {f.name: getattr(search.base.conventions, f.name) for f in fields(Conventions)}
    if pinned := [f"{n} {how}" for n, how in choices.items() if how != getattr(Conventions(), n)]:
        yield f"Conventions: {', '.join(pinned)}".replace("_", " ")
    if isinstance(search.base.recipe, ObliqueRecipe):
        yield NO_BEST_DIRECTION.capitalize()
    if search.base.pruned:
        yield "It is taken to prune, so where its trees stop was not judged"
    if warning := next((t.outcome.warning for t in search.trials if t.outcome.warning), None):
        yield f"Warning: {warning}"
