"""The limits that any recipe may set on a tree."""

from math import inf
from numbers import Integral, Real
from typing import Any, Self

from attrs import Attribute, evolve, field, frozen

from puretree.data.checks import check_impurity, definition_of
from puretree.data.errors import PureTreeError, unknown

ORDERS = "best", "breadth", "depth"


def check_amount(limits: object, limit: Attribute[Any], value: object) -> None:
    """Refuse a setting that is not a finite number, 0 or more."""
    if not (isinstance(value, Real) and 0 <= float(value) < inf):
        raise PureTreeError(f"{limit.name} must be a number, 0 or more; got {value!r}")


def _check_count(limits: object, limit: Attribute[Any], value: object) -> None:
    least = 1 if limit.name == "max_leaves" else 0
    if value is not None and not (isinstance(value, Integral) and int(value) >= least):
        raise PureTreeError(
            f"{limit.name} must be None or a whole number, {least} or more; got {value!r}"
        )


def _check_order(limits: object, limit: Attribute[Any], value: object) -> None:
    if value not in ORDERS:
        raise unknown("order of growth", value, ORDERS)


@frozen(kw_only=True, repr=False)
class Limits:
    """The base of `Recipe`. It checks a recipe as it is made, so that the definitions need not."""

    max_depth: int | None = field(default=None, validator=_check_count)
    min_leaf: float = field(default=0.0, validator=check_amount)  # The least weight of a branch.
    min_split: float = field(default=0.0, validator=check_amount)  # Of a node that is split.
    min_gain: float = field(default=0.0, validator=check_amount)
    max_leaves: int | None = field(default=None, validator=_check_count)
    order: str = field(default="best", validator=_check_order)  # Which splits get leaves first.

    def __attrs_post_init__(self: Any) -> None:
        object.__setattr__(self, "impurity", definition_of(self.impurity))
        check_impurity(self.impurity, self.name, *self.kind.pure_and_mixed)

    def replace(self, **changes: Any) -> Self:
        """A recipe like this one, but for the given fields."""
        return evolve(self, **changes)

    def __repr__(self: Any) -> str:
        return f"<Recipe {self.name}>"
