from pathlib import Path

import pytest

from runhere import Spectrum
from runhere.course.reading import tree
from runhere.errors import RunHereError
from support.listings import tape_of_listing

ONE, TWO = '10 CLS : PRINT "one"\n', '10 CLS : PRINT "two"\n20 STOP\n'


def names(course):
    return [lesson.name for lesson in course.lessons]


def test_listings_alone_are_a_course_in_natural_order(course):
    others = {".#b.bas": "?", "notes.md": "?", "old.bas/c.bas": "?", "book.toml": "[book]"}
    found = course({"step10.bas": ONE, "Step2.BAS": ONE, "1.bas": ONE} | others)
    assert (found.title, names(found)) == ("c", ["1", "Step2", "step10"])
    lesson = found.lessons[1]
    assert (lesson.title, lesson.file_name) == ("Step2", "Step2.tap")
    assert lesson.data == tape_of_listing(ONE, "Step2")


def test_listed_lessons_come_first_with_or_without_an_extension(course):
    files = dict.fromkeys(["a.bas", "b.bas", "c.bas", "v1.2.bas"], ONE)
    found = course(files | {"Course.TOML": 'title = "Mine"\nlessons = ["v1.2", "C.bas"]'})
    assert (found.title, names(found)) == ("Mine", ["v1.2", "c", "a", "b"])


def test_a_name_may_hold_spaces_and_accents_however_they_are_composed(course):
    files = {"cafe\u0301 no 1.bas": ONE, "CAFÉ no 1.Toml": 'title = "T"', "a.bas": ONE}
    found = course(files | {"course.toml": 'lessons = ["café no 1"]'})
    assert (found.lessons[0].name, found.lessons[0].title) == ("café no 1", "T")


def test_the_listing_is_the_truth_beside_its_tape(course):
    [lesson] = course({"a.bas": ONE, "a.tap": tape_of_listing(TWO, "a")}).lessons
    assert (lesson.screen.split()[0], lesson.data) == ("one", tape_of_listing(ONE, "a"))


def test_tapes_and_snapshots_keep_their_files_and_show_their_basic(course, write):
    write({"two.bas": TWO})
    Spectrum.open("two.bas").save("two.z80")
    files = {"a.TAP": tape_of_listing(TWO, "a"), "b.z80": Path("two.z80").read_bytes()}
    lessons = course(files).lessons
    assert [lesson.file_name for lesson in lessons] == ["a.tap", "b.z80"]
    assert [lesson.data for lesson in lessons] == list(files.values())
    for lesson in lessons:
        assert [line.number for line in lesson.program.lines] == [10, 20]
        assert lesson.screen.startswith("two")


@pytest.mark.parametrize(("previous", "name"), [("a.bas", "a"), ("a", "a"), ("old/a.bas", "")])
def test_previous_is_a_lesson_or_any_other_listing(course, previous, name):
    files = {"a.bas": ONE, "old/a.bas": ONE, "b.bas": TWO, "b.toml": f'previous = "{previous}"'}
    first, second = course(files).lessons
    assert (second.previous, second.previous_name) == (first.program, name)


def test_the_dialect_reaches_the_listing(course):
    [lesson] = course({"a.bas": '10 CLS : PRINT "{A}"', "a.toml": 'dialect = "plain"'}).lessons
    assert lesson.screen.startswith("{A}")


def test_the_match_needs_no_program(course):
    [lesson] = course({"match.toml": 'rules = "match"'}).lessons
    assert (lesson.rules, lesson.file_name, lesson.program) == ("match", "", None)


@pytest.mark.parametrize(
    ("files", "error"),
    [
        ({"notes.md": ""}, "c holds no lessons"),
        ({"a.bas": ONE, "A.bas": ONE}, "c/A.bas and c/a.bas would be the same lesson"),
        ({"a.tap": ONE, "a.tzx": ONE}, "c/a.tap and c/a.tzx would be the same lesson"),
        ({"a.bas": ONE, "a.toml": "", "a.TOML": ""}, "c/a.TOML and c/a.toml would be the same"),
        *(
            ({f"{name}.bas": ONE}, f"c/{name}.bas: the site needs the name")
            for name in ("runtime", "Assets", "index.html", "play.html", "course")
        ),
        ({"what?.bas": ONE}, "c/what?.bas: a lesson's name becomes a folder's"),
        ({"a..bas": ONE}, "c/a..bas: a lesson's name becomes a folder's"),
        ({"a.bas": ""}, "c/a.bas: "),
        (
            {"maze.bas": ONE, "mazes.toml": 'title = "a"'},
            "c/mazes.toml:1:1: there is no mazes.bas, tape or snapshot beside this; did you",
        ),
        (
            {"maze.bas": ONE, "b.bas": ONE, "b.toml": '\nprevious = "mase.bas"'},
            'c/b.toml:2:1: there is no "mase.bas" in c; did you mean "maze"?',
        ),
        ({"a.bas": ONE, "a.toml": 'previous = "\\u0000"'}, "c/a.toml:1:1: a file's name cannot"),
        ({"a.bas": ONE, "a.toml": 'previous = "a"'}, "c/a.toml:1:1: a lesson cannot come before"),
        (
            {"a.bas": ONE, "a.toml": 'previous = "m"', "m.toml": 'rules = "match"'},
            "c/a.toml:1:1: this holds no BASIC program",
        ),
        ({"a.bas": ONE, "a.toml": 'rules = "match"'}, "c/a.toml:1:1: the match has no program"),
        ({"m.toml": 'rules = "match"\nbuttons = "1"'}, "c/m.toml:2:1: the match has no program"),
        (
            {"a.bas": ONE, "course.toml": 'lessons = [\n "a",\n "b",\n]'},
            'c/course.toml:3:2: there is no "b" in c',
        ),
        (
            {"a.bas": ONE, "course.toml": 'lessons = ["a", "a.bas"]'},
            'c/course.toml:1:17: "a" is in the list already',
        ),
        ({"a.bas": ONE, "course.toml": "lesson = []"}, "c/course.toml:1:1: no setting is called"),
    ],
)
def test_a_fault_in_the_folder_names_its_file(course, files, error):
    with pytest.raises(RunHereError) as raised:
        course(files)
    [found] = [row for row in str(raised.value).splitlines() if row[0] != " "]
    assert found.startswith(error)


def test_every_fault_is_reported_once(course):
    files = {
        "a.bas": "10 x=1\n20 y=2",
        "a.toml": 'titel = "a"\nprevious = "z"',
        "b.bas": ONE,
        "b.toml": 'previous = "a"\nrules = 1\n[[try]]\nname = "n"\nexpect = ["two"]',
        "c.toml": "title = ",
        "course.toml": 'lessons = ["c"]',
    }
    with pytest.raises(RunHereError) as raised:
        course(files)
    places = [row.split(":")[:2] for row in str(raised.value).splitlines() if row[0] != " "]
    expected = "a.bas:1 a.bas:2 a.toml:1 a.toml:2 b.toml:2 b.toml:3 c.toml:1"
    assert sorted(":".join(place)[2:] for place in places) == expected.split()


def test_too_many_lessons_are_refused(course, monkeypatch):
    monkeypatch.setattr(tree, "MAX_LESSONS", 2)
    assert len(course({"a.bas": ONE, "b.bas": ONE, "course.toml": ""}).lessons) == 2
    with pytest.raises(RunHereError, match="over the limit of 2 lessons"):
        course({"c.bas": ONE})
