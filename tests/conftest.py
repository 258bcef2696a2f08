import os
from pathlib import Path

import pytest
from hypothesis import settings

from support.chromium import BRIEF_VISITS, launch_options

pytest_plugins = ["support.course_fixtures", "support.tab_fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A worker takes a whole file, whose tests may share a Python. Slow folders go first, so that no
# file is left running alone at the end.
SLOW = ("e2e", "runtime", "tapes", "engine", "player", "ide")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.parent.name not in SLOW)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, playwright):
    return browser_type_launch_args | launch_options(playwright) | {"args": BRIEF_VISITS}


@pytest.fixture(scope="session")
def outside():
    """The folder of outside test data, which holds `data/` and `inputs/`."""
    folder = os.environ.get("RUNHERE_TEST_DATA")
    if not folder:
        pytest.skip("RUNHERE_TEST_DATA does not name the folder of outside test data")
    return Path(folder)


@pytest.fixture(scope="session")
def tapes():
    return Path(__file__).parent.parent / "tapes"


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("RUNHERE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"
