"""What a column is taken for when nobody says."""

import numpy as np
import pytest

from puretree.data.cells import Cells
from puretree.data.defaults import is_measured, naming_columns


@pytest.mark.parametrize(
    ("labels", "measured"),
    [
        ([1.5, 2, None], True),
        (list(range(31)) * 9, True),
        (list(range(30)) * 9, False),
        ([100_509, 109_824, 119_198, 119_198, 87_000, 93_500], True),
        (list(range(11)), True),
        (list(range(11)) * 2, False),
        ([1, 2, 3, 4, 5, 6, 1], False),
        ([100, 200, 300], False),
        ([1.0, 2.0], False),
        ([True, False], False),
        (["1.5", "2.5"], False),
        ([None], False),
    ],
)
def test_classes_or_measurements(labels, measured):
    assert is_measured(labels) == measured


def test_the_columns_that_name_the_rows():
    names = [f"n{i}" for i in range(20)]
    columns = {
        "size": Cells(np.arange(20)),
        "user_id": Cells(np.arange(20) % 19),
        "Unnamed: 0": Cells(np.arange(20)),
        "name": Cells(names),
        "boat": Cells(names[:11] + names[:9]),
        "deck": Cells(names[:10] * 2),
        "note": Cells(names[:10] + [None] * 10),
        "declared": Cells(names, order=tuple(names)),
    }
    assert naming_columns(columns) == ["Unnamed: 0", "name", "boat"]
    assert naming_columns(columns, keep={"name"}) == ["Unnamed: 0", "boat"]
    assert naming_columns({"name": columns["name"]}) == []
