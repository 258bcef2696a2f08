"""Sites that real generators have built, after `runhere embed`, each served under a sub-path."""

import pytest
from playwright.sync_api import expect

from runhere.cli import main
from support.ahead import NO_PYTHON
from support.generators import ASSEMBLY, BASIC, GENERATORS, start_building
from support.host import serve
from support.learner import COUNT_WORKERS, edit, run, shows


@pytest.fixture(scope="module")
def address_of(tmp_path_factory):
    top = tmp_path_factory.mktemp("generators")
    with serve(top) as host:
        addresses = {name: f"{host.url}{name}/out/" for name in GENERATORS}
        builds = [start_building(name, top / name, addresses[name]) for name in GENERATORS]
        assert [build.wait() for build in builds] == [0] * len(builds)
        for name in GENERATORS:
            assert main(["embed", str(top / name / "out")]) == 0
        yield addresses


def run_both(page):
    basic, assembly = page.locator("run-here").all()
    for element, printed in ((basic, "a<b & 42"), (assembly, "Q")):
        run(element)
        shows(element, printed)
    return basic, assembly


@pytest.mark.parametrize("name", GENERATORS)
def test_snippets_play_from_their_head_starts(page, address_of, name):
    """A head start is found by the block's text, so the page has read it just as `embed` did."""
    page.add_init_script(NO_PYTHON)
    for path in GENERATORS[name].pages:
        page.goto(address_of[name] + path)
        run_both(page)


def test_material_changes_page_without_a_reload_and_keeps_one_python(page, address_of):
    page.add_init_script(COUNT_WORKERS.replace("workers++", "workers += !/search/.test(given[0])"))
    with page.expect_response("**/sitemap.xml"):  # which tells the theme what links to take over
        page.goto(address_of["material"])
    page.wait_for_load_state("networkidle")
    page.evaluate("window.isFirstLoad = true")
    for title in ("One", "Two"):
        page.get_by_role("link", name="Onward").click()
        expect(page.locator("h1")).to_have_text(title)
        expect(page.get_by_title("Copy to clipboard")).to_have_count(2)
        basic, assembly = run_both(page)
        expect(edit(assembly)).to_have_value(ASSEMBLY)
        expect(edit(basic)).to_have_value(BASIC)
        expect(page.locator("code", has_text="LET a=1").first).to_be_hidden()
        page.keyboard.type("sfnp/")  # the theme's shortcuts
        assert "sfnp/" in basic.locator("#editor").input_value()
    assert page.evaluate("[window.isFirstLoad, workers]") == [True, 1]


def test_a_course_inside_the_site_plays_as_a_lesson(page, write, tmp_path):
    element = '<run-here lesson="/play/hello/"></run-here>'
    write({"lessons/hello.bas": '10 PRINT "Hello"', "site/a/index.html": element})
    assert main(["site", "lessons", "-o", "site/play"]) == main(["embed", "site"]) == 0
    page.add_init_script(NO_PYTHON)
    with serve(tmp_path / "site") as host:
        page.goto(f"{host.url}a/")
        run(page)
        shows(page, "Hello")
