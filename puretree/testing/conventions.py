"""What a learner declares: the tables that it takes, and the choices that it pins."""

from collections.abc import Callable
from typing import Any, Literal, get_args

from attrs import field, frozen

from puretree.data.errors import PureTreeError, some
from puretree.data.ties import TOLERANCE
from puretree.data.values import as_tuple

# Letters; 0, 1, 2; False and True; the texts "0", "1", "2"; or a regression's floats.
type Spelling = Literal["text", "integers", "booleans", "digits", "numbers"]


def _one_of(*allowed: str) -> Callable[[object, Any, object], None]:
    def check(_: object, attribute: Any, value: object) -> None:
        if value not in allowed:
            raise PureTreeError(f"{attribute.name} must be one of {some(allowed)}, not {value!r}")

    return check


@frozen(kw_only=True)
class Conventions:
    """Choices on which correct learners differ. "any" accepts them all."""

    # "first": the first column, then the lowest threshold; and the first class.
    ties: Literal["any", "first"] = field(default="any", validator=_one_of("any", "first"))
    zero_gain: Literal["any", "split", "stop"] = field(
        default="any", validator=_one_of("any", "split", "stop")
    )
    empty_branches: Literal["any", "kept", "omitted"] = field(
        default="any", validator=_one_of("any", "kept", "omitted")
    )
    threshold: Literal["any", "midpoint", "lower"] = field(
        default="any", validator=_one_of("any", "midpoint", "lower")
    )
    tolerance: float = TOLERANCE  # A learner that scores in float32 needs about 1e-6.


@frozen(kw_only=True)
class Supports:
    """The tables that a learner says it can take."""

    numeric: bool = True
    categorical: bool = True
    blanks: bool = False
    weights: bool = False  # If so, the learner gets them as a third argument.
    max_classes: int = 4
    min_rows: int = 1
    integer_labels: bool = True  # Besides text.
    close_numbers: bool = True  # Too close together for float32, such as timestamps. Targets too.
    extreme_numbers: bool = False  # Neighbouring floats, 64-bit integers, 1e308, infinities.
    fine_numbers: bool = True  # Less than 0.1 apart, so that a rounded threshold falls wrongly.
    whole_numbers: bool = True  # A numeric column may hold ints, besides floats.
    few_numbers: int = 0  # A column with no more than this many numbers is taken for categories.
    mixed: bool = True  # One table may have both kinds of column.
    max_categories: int = 10
    categories_as: Spelling = field(default="text", validator=_one_of("text", "integers", "digits"))
    labels_as: Spelling = field(default="text", validator=_one_of(*get_args(Spelling.__value__)))
    column_names: tuple[str, ...] = field(default=(), converter=as_tuple)  # Every table has these.
    class_names: tuple[Any, ...] = field(default=(), converter=as_tuple)  # No table has others.

    def __attrs_post_init__(self) -> None:
        if not (self.numeric or self.categorical):
            raise PureTreeError("a learner must support numeric columns, categorical ones or both")
        if not (2 <= self.max_classes <= 26 and 1 <= self.min_rows <= 100):
            raise PureTreeError("max_classes must be from 2 to 26, and min_rows from 1 to 100")
        if self.max_categories < 2:
            raise PureTreeError("max_categories must be 2 or more")
        for names, least in (self.column_names, 1), (self.class_names, 2):
            if names and ("" in names or not least <= len(set(names)) == len(names)):
                raise PureTreeError(f"give {least} or more different names, not {some(names)}")
        if self.class_names and self.labels_as != "text":
            raise PureTreeError(f"classes that have names cannot be written as {self.labels_as}")


@frozen(kw_only=True)
class Leeway:
    """The ways of sound learners that no recipe can express. By default none is allowed."""

    splits_pure_nodes: bool = False
    splits_idly: bool = False  # Where nothing gains, a test may send all the rows one way.
    merges_equal_siblings: bool = False
    numbers_once: bool = False  # A numeric column is tested at most once on a path.
    cuts_by_ratio: bool = False  # Gain ratio also picks each column's best test.
    min_gain_is_a_ratio: bool = False
    min_gain_is_a_total: bool = False  # Summed over the rows, as a fall in squared error is.
