"""The lines of a report that say what its verdict holds under."""

from collections.abc import Iterator

from attrs import fields

from puretree.algorithms.oblique import ObliqueRecipe
from puretree.testing.auditing import NO_BEST_DIRECTION
from puretree.testing.checks.searching import Search
from puretree.testing.conventions import Conventions, Supports
from puretree.testing.learners.outcomes import Probed

SPELLINGS = {
    "text": "text",
    "integers": "0, 1, ...",
    "booleans": "Booleans",
    "digits": "'0', '1', ...",
}


def about_the_learner(learner: Probed) -> Iterator[str]:
    """What probing found, in the words in which a user may state it."""
    target = learner.call.target
    yield f"Called as: {learner.call}" + f", with the class under {target!r}" * (target != "label")
    for shape in learner.shapes:
        yield f"{'Thresholds' if shape.is_numeric else 'Categories'} read as: {shape}"
    if learner.asking:
        yield f"Predicts by: {learner.asking}"


def about_the_data(supports: Supports) -> Iterator[str]:
    """The data that it was tried on, and the data that it was not."""
    numeric, categorical = supports.numeric, supports.categorical
    kinds = [f"categories as {SPELLINGS[supports.categories_as]}"] * categorical
    kinds += ["numbers"] * numeric
    if supports.few_numbers:
        kinds[-1] += f" (as categories, in a column with up to {supports.few_numbers} of them)"
    has_classes, target = supports.labels_as != "numbers", "a numeric target"
    if has_classes:
        labels = SPELLINGS[supports.labels_as] + " and integers" * supports.integer_labels
        target = f"up to {supports.max_classes} classes, as {labels}"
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
        "extreme numbers": numeric and supports.fine_numbers and not supports.extreme_numbers,
        "blanks": not supports.blanks,
        "weights": not supports.weights,
    }
    if names := [name for name, is_left_out in left_out.items() if is_left_out]:
        yield f"Not tried: {', '.join(names)}"


def about_the_terms(search: Search) -> Iterator[str]:
    """Its habits, the conventions that were pinned, and any warning."""
    yield from (f"Habit: {habit}" for habit in search.habits)
    conventions = search.strict.conventions
    choices = {
        f.name: getattr(conventions, f.name) for f in fields(Conventions) if f.default == "any"
    }
    yield f"Conventions: {', '.join(f'{name} {how}' for name, how in choices.items())}".replace(
        "_", " "
    )
    if isinstance(search.strict.recipe, ObliqueRecipe):
        yield NO_BEST_DIRECTION.capitalize()
    if search.strict.pruned:
        yield "It is taken to prune, so where its trees stop was not judged"
    if warning := next((t.outcome.warning for t in search.trials if t.outcome.warning), None):
        yield f"Warning: {warning}"
