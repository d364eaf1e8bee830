import gc
import os

import pytest
from hypothesis import HealthCheck, Phase, settings

import puretree as pt
from tests.known import J48_FOLDER, shortcuts_above

os.environ["MPLBACKEND"] = "agg"

settings.register_profile(
    "seeded",
    max_examples=int(os.environ.get("PURETREE_EXAMPLES", 40)),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
    # A mutant only has to fail; shrinking its failure would take most of the time.
    phases=[Phase.generate] if "MUTANT_UNDER_TEST" in os.environ else list(Phase),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Spare the garbage collector from going through every imported library again and again."""
    gc.freeze()


def pytest_generate_tests(metafunc):
    """Run each test that asks for `arff` on every table that has J48's answers beside it."""
    if "arff" in metafunc.fixturenames:
        skip = pytest.mark.skip(reason="set PURETREE_J48 to a folder of tables and J48's trees")
        files = sorted(J48_FOLDER.glob("data/*.arff")) if J48_FOLDER else []
        cases = [pytest.param(file, id=file.stem) for file in files]
        metafunc.parametrize("arff", cases or [pytest.param(None, marks=skip)])


@pytest.fixture(scope="session")
def deep():
    """A table whose best cut always peels off one row, and its tree of 5,000 levels."""
    table = pt.Table.from_columns({"x": range(5001)}, ["no", "yes"] * 2500 + ["no"])
    return table, pt.grow(table)


@pytest.fixture(params=[0, 10**6], ids=["fast", "by the definitions"])
def either_way(request):
    with shortcuts_above(request.param):
        yield


@pytest.fixture
def write(tmp_path):
    """Write a file and return its path."""

    def write(content, name="table.csv", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write
