"""What stands in place of class weights where the target is a number."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from attrs import field, frozen

from puretree.data.arrays import Floats


@frozen
class Summary(Sequence[float]):
    """The best one answer for some rows, and how far they lie from it. Each loss has a subclass.

    It iterates as one number, the weight of all the rows, so `sum` gives |D| as for classes.
    """

    weight: float = 0.0
    centre: float = 0.0
    deviation: float = 0.0  # In the target's own unit. The mean loss is this to the `power`.
    unit: float = field(default=1.0, eq=False, repr=False)  # See `unit_for`.
    rest: float = field(default=0.0, eq=False, repr=False)  # What rounding took off the centre.

    power: ClassVar[int]  # A wrong answer costs its distance from the truth, to this power.
    impurity: ClassVar[Any]  # The mean loss of a summary, in its `unit`.
    centre_name: ClassVar[str]
    deviation_name: ClassVar[str]
    loss_name: ClassVar[str]
    # Whether the best two sets of categories are a cut in their order by centre.
    is_ranked_by_centre: ClassVar[bool]

    @staticmethod
    def measure(numbers: Floats, weights: Floats | None) -> tuple[float, float, float]:
        """The centre of some numbers, their deviation from it, and the centre's `rest`."""
        raise NotImplementedError

    def __iter__(self) -> Iterator[float]:
        return iter((self.weight,))

    def __len__(self) -> int:
        return 1

    def __getitem__(self, index: Any) -> Any:
        return (self.weight,)[index]


def unit_for(deviation: float) -> float:
    """The unit in which a loss is measured: 1, unless a float could not hold the square."""
    return 2.0**600 if deviation > 2.0**400 else 2.0**-600 if 0 < deviation < 2.0**-400 else 1.0
