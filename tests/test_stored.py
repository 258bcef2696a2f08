"""What users have stored must open in every later release. Never change a sample: add another."""

import json
import tomllib
from pathlib import Path

import pytest

from runhere import Spectrum
from runhere.course.pages import site_files
from runhere.course.pages.questions import answer_ids
from runhere.course.reading.folder import Folder
from runhere.course.settings.translation import word_errors
from support.courses import checked_course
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


def test_a_version_2_course():
    course = checked_course(Folder(STORED / "course-v2"))
    assert [(page.name, page.title) for page in course.walk()] == [
        *(("", "A stored course"), ("welcome", "Welcome"), ("sums", "Sums")),
        *(("sums/six", "Six times"), ("sums/mend", "mend"), ("sums/typo", "typo")),
    ]
    assert [lesson.is_exercise for lesson in course.lessons] == [False, False, True, True]
    site = dict(site_files(course, "hash"))
    page = site["sums/six/index.html"].decode()
    for text in ("Lekce 2 z 4", "Ukázat vysvětlení", "Delete line 15.", 'alt="42', "-own.css"):
        assert text in page
    assert b'href="../sums/six/index.html#to-its-keys"' in site["welcome/index.html"]


def test_a_course_with_front_matter_and_settings_for_its_folder():
    course = checked_course(Folder(STORED / "course-v2-front-matter"))
    assert [page.title for page in course.walk()] == ["1984", "No", "An alarm"]
    assert [(each.previous_name, each.buttons, len(each.tries)) for each in course.lessons] == [
        ("", "123{ENTER}", 1),
        ("echo", "123{ENTER}", 1),
    ]
    site = dict(site_files(course, "hash"))
    assert b"https://example.com/basic/alarm/" in site["sitemap.xml"]
    assert b'href="/glossary/input"' in site["echo/index.html"]


@pytest.mark.parametrize(
    ("name", "least"),
    [
        ("words-v1.toml", 300),
        ("words-v1-more.toml", 40),
        ("words-v1-work.toml", 15),
        ("words-v1-teaching.toml", 200),
    ],
)
def test_a_translation_of_every_word_that_has_been_released(name, least):
    table = tomllib.loads((STORED / name).read_text(encoding="utf-8"))["words"]
    assert (len(table) > least, list(word_errors(table))) == (True, [])


def test_a_version_1_share_link():
    assert runs_the_stored_listing(Tab("play.html" + (STORED / "link-v1.txt").read_text().strip()))


def test_a_version_1_draft(course):
    stored = json.loads((STORED / "draft-v1.json").read_text())
    assert runs_the_stored_listing(
        Tab("first/index.html", stored, dict(site_files(course, "hash")))
    )


def test_a_version_1_match_score(course):
    stored = json.loads((STORED / "score-v1.json").read_text())
    tab = Tab("match/index.html", stored, dict(site_files(course, "hash")))
    assert [tab.text(f"score-{name}") for name in ("x", "o", "draws")] == ["12", "3", "40"]


def test_a_version_1_count_of_hints():
    site = dict(site_files(checked_course(Folder(STORED / "course-v2")), "hash"))
    tab = Tab("sums/mend/index.html", json.loads((STORED / "hints-v1.json").read_text()), site)
    assert tab.visible("exercise-hint-0")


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


@pytest.mark.parametrize("version", ["asm1", "asm2"])
def test_an_assembly_course_with_its_share_link_and_draft(version):
    site = dict(site_files(checked_course(Folder(STORED / "course-v2-assembly")), "hash"))
    link = (STORED / f"link-{version}.txt").read_text().strip()
    draft = json.loads((STORED / f"draft-{version}.json").read_text())
    for tab in Tab("double/index.html" + link, (), site), Tab("double/index.html", draft, site):
        tab.send("run")
        tab.wait(1)
        if version == "asm2":
            tab.send("choose_file", file="lib/number.asm")
        assert ("; £ stored" in tab.editor, tab.machine.memory[40010]) == (True, 9)


def test_stored_answers_are_still_those_of_their_questions():
    pages = checked_course(Folder(STORED / "course-v2-questions")).walk()
    keys = json.loads((STORED / "answers-v1.json").read_text(encoding="utf-8"))
    stored = {key.split(":")[3] for key in keys if key.startswith("runhere:answer:")}
    assert stored < {each for page in pages for each in answer_ids(page)}
    assert len(stored) == 5


def test_a_version_1_hand_in():
    site = dict(site_files(checked_course(Folder(STORED / "course-v2")), "hash"))
    tab = Tab("sums/mend/index.html", (), site)
    tab.open((STORED / "work-v1-hand-in.json").read_bytes(), name="work.json")
    assert runs_the_stored_listing(tab)
    assert "Zoë 李" in tab.text("editor-note")
