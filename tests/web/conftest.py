import pytest

from serving import Served
from sitting import sit_at  # noqa: F401 (fixture)


@pytest.fixture
def served(tmp_path):
    with Served(tmp_path) as table:
        yield table


@pytest.fixture(scope="module")
def untouched(tmp_path_factory):
    """For tests that record nothing."""
    with Served(tmp_path_factory.mktemp("table")) as table:
        table.record("secret note The ferryman is a spy")
        yield table
