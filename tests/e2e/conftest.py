import pytest
from playwright.sync_api import expect

from runhere.cli import main
from runhere.runtime import WEB
from support.chromium import NO_RESTING_MOUSE
from support.host import serve
from support.learner import HURRY

expect.set_options(timeout=30_000)

# Keeping a whole course costs seconds, and hides requests from the tests that watch them.
ONLINE_ONLY = "delete Navigator.prototype.serviceWorker"


@pytest.fixture(scope="session")
def site_folder(tapes, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert main(["site", str(tapes), "-o", str(folder)]) == 0
    return folder


@pytest.fixture(scope="session")
def site(site_folder):
    """Our own site's address."""
    with serve(site_folder, headers={"Access-Control-Allow-Origin": "*"}) as host:
        yield host.url


@pytest.fixture(scope="session")
def modules():
    """The address of `web/`, whose modules a page can import as they are written."""
    with serve(WEB, headers={"Access-Control-Allow-Origin": "*"}) as host:
        yield host.url


@pytest.fixture(scope="session")
def course_page(tmp_path_factory):
    """Gives the address of a page with this body, on a host that is not ours."""
    folder = tmp_path_factory.mktemp("course")
    with serve(folder) as host:

        def publish(body):
            name = f"{len(list(folder.iterdir()))}.html"
            (folder / name).write_text(f"<!doctype html><title>A course</title>{body}")
            return host.url.replace("127.0.0.1", "localhost") + name

        yield publish


def watched(page):
    """Yields the page, and fails if a script of ours threw meanwhile."""
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    assert not errors


@pytest.fixture
def page(page):
    page.context.add_init_script(HURRY + NO_RESTING_MOUSE + ONLINE_ONLY)
    yield from watched(page)


@pytest.fixture(scope="module")
def kept_page(browser):
    """A page for all of a module's tests, since Python takes seconds to start."""
    with browser.new_context(has_touch=True, viewport={"width": 1280, "height": 900}) as context:
        context.add_init_script(HURRY + NO_RESTING_MOUSE + ONLINE_ONLY)
        yield from watched(context.new_page())
