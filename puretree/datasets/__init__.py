"""The tables that the textbooks teach from.

>>> load("watermelon-3.0").classes
('是', '否')
"""

from collections.abc import Mapping
from pathlib import Path

from attrs import frozen

from puretree.data.errors import unknown
from puretree.data.table import Table
lazy from puretree.io.tables import read_table

ENCODING = "utf-8"  # Saying so spares the detection, which takes longer than growing a tree.


@frozen
class Dataset:
    """A bundled file, the order of classes that gives its published tree, and its source."""

    file: str
    classes: tuple[str, ...] | None
    credit: str

    @property
    def path(self) -> Path:
        """Where the CSV file is."""
        return Path(__file__).with_name(self.file)


def _melons(name: str, table: str) -> Dataset:
    credit = f"Zhou Zhihua, Machine Learning (Tsinghua University Press, 2016), table {table}"
    return Dataset(f"watermelon_{name}.csv", ("是", "否"), credit)


DATASETS: Mapping[str, Dataset] = frozendict(
    {
        "watermelon-2.0": _melons("2.0", "4.1"),
        "watermelon-2.0-train": _melons("2.0_train", "4.2, training rows"),
        "watermelon-2.0-validation": _melons("2.0_validation", "4.2, validation rows"),
        "watermelon-3.0": _melons("3.0", "4.3"),
        "watermelon-2.0-alpha": _melons("2.0_alpha", "4.4"),
        "watermelon-3.0-alpha": _melons("3.0_alpha", "4.5"),
        "play-tennis": Dataset(
            "play_tennis.csv",
            ("Yes", "No"),
            "Tom Mitchell, Machine Learning (1997), after Ross Quinlan (1986)",
        ),
        "golf": Dataset(
            "golf.csv",
            ("Play", "Don't Play"),
            "Ross Quinlan, C4.5: Programs for Machine Learning (1993)",
        ),
        "li-hang": Dataset(
            "li_hang.csv",
            None,
            "Li Hang, Statistical Learning Methods (Tsinghua University Press, 2012)",
        ),
        "restaurant": Dataset(
            "restaurant.csv",
            ("Yes", "No"),
            "Stuart Russell and Peter Norvig, Artificial Intelligence: A Modern Approach",
        ),
    }
)


def find(name: str) -> Dataset | None:
    """The bundled table of this name, if there is one. An underscore may stand for a hyphen."""
    return DATASETS.get(name.replace("_", "-"))


def load(name: str) -> Table:
    """A bundled table. `DATASETS` lists them, with their credits."""
    if (dataset := find(name)) is None:
        raise unknown("bundled table", name, DATASETS)
    return read_table(dataset.path, classes=dataset.classes, encoding=ENCODING)
