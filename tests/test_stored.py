"""What users have stored must open in every later release. Never change a sample: add another."""

import json
from pathlib import Path

import pytest

from runhere import Spectrum
from runhere.author.checks import checked_course
from runhere.author.course.folder import Folder
from runhere.author.pages import site_files
from support.tab import Tab

STORED = Path(__file__).parent / "stored"
LISTING = '10 PRINT "£ stored ▛"\n'


@pytest.fixture(scope="module")
def course():
    return checked_course(Folder(STORED / "course-v1"))


def runs_the_stored_listing(tab):
    tab.send("run")
    tab.wait(1)
    return tab.editor == LISTING and "£ stored ▛" in tab.screen


def test_version_1_lesson_files(course):
    lesson = course.lessons[0]
    assert course.title == "A stored course"
    assert [each.name for each in course.lessons] == ["sum", "first", "match"]
    assert (lesson.title, lesson.summary) == ("Six times", "Every key that version 1 has.")
    assert (lesson.previous_name, lesson.buttons, lesson.rules) == ("first", "17{ENTER}", "three")
    assert [attempt.expect for attempt in lesson.tries] == [("©6 57",)]


def test_a_version_1_share_link():
    assert runs_the_stored_listing(Tab("play.html" + (STORED / "link-v1.txt").read_text().strip()))


def test_a_version_1_draft(course):
    stored = json.loads((STORED / "draft-v1.json").read_text())
    assert runs_the_stored_listing(
        Tab("first/index.html", stored, dict(site_files(course, "hash")))
    )


@pytest.mark.parametrize("name", ["state.szx", "state.z80"])
def test_a_saved_state(name):
    zx = Spectrum.open(STORED / name)
    zx.type("253")
    assert "X WINS" in zx.screen.text


def test_a_version_1_earlier_version(course):
    stored = json.loads((STORED / "earlier-v1.json").read_text())
    tab = Tab("first/index.html", stored, dict(site_files(course, "hash")))
    tab.restore("2027")
    assert runs_the_stored_listing(tab)
