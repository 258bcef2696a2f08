import os
from pathlib import Path

import pytest
from hypothesis import settings

from support.chromium import BRIEF_VISITS, launch_options

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Each has a test of half a minute or so, which would leave the other workers idle if it came last.
SLOWEST = ("test_other_browsers.py", "test_battle_tape.py", "test_three_tape.py")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.name not in SLOWEST)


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
