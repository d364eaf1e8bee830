"""What a recipe's settings must satisfy."""

from collections.abc import Callable
from math import inf
from numbers import Integral, Real
from typing import Any

import numpy as np
from attrs import Attribute

from puretree.data.errors import PureTreeError, unknown

ORDERS = "best", "breadth", "depth"


def check_impurity(recipe: Any, part: Attribute[Any], impurity: Callable[..., float]) -> None:
    """Try an impurity on a pure set and on an even one."""
    pure, mixed = getattr(recipe, "pure_and_mixed", ((4.0, 0.0), (1.0, 1.0)))
    try:
        with np.errstate(all="ignore"):
            works = impurity(pure) < impurity(mixed)
    except TypeError, ValueError, AttributeError, ArithmeticError:
        works = False
    if not works:
        raise PureTreeError(
            f"an impurity for {recipe.name} must take a tuple such as {pure}, "
            "and be lower for a pure set than for a mixed one"
        )


def check_amount(recipe: object, limit: Attribute[Any], value: object) -> None:
    """Refuse a limit that is not an amount."""
    if not (isinstance(value, Real) and 0 <= float(value) < inf):
        raise PureTreeError(f"{limit.name} must be a number, 0 or more; got {value!r}")


def check_count_or_none(recipe: object, limit: Attribute[Any], value: object) -> None:
    """Refuse a limit that is neither a count nor absent."""
    if value is not None and not (isinstance(value, Integral) and int(value) >= 0):
        raise PureTreeError(
            f"{limit.name} must be None or a whole number, 0 or more; got {value!r}"
        )


def check_budget(recipe: object, limit: Attribute[Any], value: object) -> None:
    """Refuse a budget that no tree fits."""
    if value is not None and not (isinstance(value, Integral) and int(value) >= 1):
        raise PureTreeError(f"max_leaves must be None or a whole number, 1 or more; got {value!r}")


def check_order(recipe: object, part: Attribute[Any], value: object) -> None:
    """Refuse an order of growth that is not known."""
    if value not in ORDERS:
        raise unknown("order of growth", value, ORDERS)
