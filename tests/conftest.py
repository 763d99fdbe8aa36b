import gc
import os

import pytest

from browser import browser, new_page  # noqa: F401 (fixtures)
from databases import place, postgres, postgres_server  # noqa: F401 (fixtures)
from genesys_journal.journal.timeline import timeline
from genesys_journal.journal.timeline.snapshots import Spacing
from relay import relay  # noqa: F401 (fixture)

gc.set_threshold(50_000, 20)  # As the program has it.


@pytest.fixture(autouse=True)
def frequent_snapshots(monkeypatch):
    """So that every test of some length also goes through snapshots."""
    monkeypatch.setattr(timeline, "SPACING", Spacing(far=10, near=5))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One process takes a whole file, or all the tests of a random game, so nothing is set up twice."""
    for item in items:
        # Those of a browser share nothing, and as whole files they would leave one process to finish alone.
        if not (item.get_closest_marker("xdist_group") or "sit_at" in item.fixturenames):
            item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}-{item.path.stem}"))


def pytest_collection_finish():
    """The modules and the tests stay to the end, so the garbage collector need not go through them."""
    gc.freeze()


def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait for a browser or another process."""
    return min((os.cpu_count() or 1) + 1, 8)
