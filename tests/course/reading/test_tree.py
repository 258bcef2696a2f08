"""Version 2: sections, and what is no lesson."""

from pathlib import Path

import pytest

from runhere.course.publish.output import publish
from runhere.course.reading import tree
from runhere.errors import RunHereError
from support.listings import tape_of_listing

ONE = '10 PRINT "one"\n'
EXERCISE = 'solution = "{}"\n[[try]]\nname = "it"\nexpect = ["two"]'
TWO = '10 PRINT "two"\n'


def names(course):
    return [page.name for page in course.walk()][1:]


def test_subfolders_are_sections_in_natural_order_among_the_lessons(book):
    found = book({"10.bas": ONE, "2/b/x.bas": ONE, "2/a.md": "", "1.md": "", "pics/a.png": ""})
    assert names(found) == ["1", "2", "2/a", "2/b", "2/b/x", "10"]
    assert [lesson.file_name for lesson in found.lessons] == ["", "", "x.tap", "10.tap"]


def test_a_section_has_its_own_title_and_order(book):
    found = book(
        {
            "course.toml": 'version = 2\nlessons = ["t/", "S"]',
            "index.md": "# The *whole* course",
            "s/course.toml": 'title = "Set"\nlessons = ["b.bas", "index.md"]',
            "s/index.md": "# Headed",
            "t/INDEX.MD": "Words first.\n\nHeaded\n======",
        }
        | dict.fromkeys(["s/a.bas", "s/b.bas", "u/a.bas"], ONE)
    )
    assert names(found) == ["t", "s", "s/b", "s/a", "u", "u/a"]
    assert [each.title for each in (found, *found.children)] == [
        *("The whole course", "Headed", "Set", "u")
    ]


@pytest.mark.parametrize(
    "exclude", ["old", "old/", "OLD/**", "./old/*", "**/old", "old\\\\*.bas", "x", "x.bas", "*/x.*"]
)
def test_what_is_excluded_or_begins_with_a_mark_is_no_lesson(book, exclude):
    hidden = dict.fromkeys(["_a.bas", "_b/a.bas", ".git/a.md", "s/_c.md", "old/x.bas"], "?")
    found = book(hidden | {"a.bas": ONE, "course.toml": f'version = 2\nexclude = ["{exclude}"]'})
    assert names(found) == ["a"]


@pytest.mark.parametrize(
    ("exclude", "left"),
    [("**/d/*", ""), ("d", ""), ("d/*", "s/d/x"), ("/d", "s/d/x"), ("s/**/d/x.bas", "d/x")],
)
def test_an_exclusion_with_a_slash_is_from_its_folder_unless_it_says_anywhere(book, exclude, left):
    files = dict.fromkeys(["a.md", "d/x.bas", "s/d/x.bas"], ONE)
    found = book(files | {"course.toml": f'version = 2\nexclude = ["{exclude}"]'})
    assert [lesson.name for lesson in found.lessons] == ["a", *left.split()]


def test_a_sections_exclusions_are_its_own(book):
    files = dict.fromkeys(["s/a.bas", "s/b.bas", "t/a.bas"], ONE)
    assert names(book(files | {"s/course.toml": 'exclude = ["a.*"]'})) == ["s", "s/b", "t", "t/a"]


def test_version_1_says_once_what_it_leaves_out_and_takes_new_keys(course, capsys):
    files = {"_a.bas": ONE, "b.bas": "?", "_a.md": "", "s/t/c.bas": ONE, "pics/a.png": ""}
    found = course(files | {"course.toml": 'exclude = ["b"]\nlanguage = "cs"'})
    assert (names(found), found.language, found.lessons[0].prose) == (["_a"], "cs", None)
    [note] = capsys.readouterr().err.splitlines()
    assert note.startswith("c: note: version 1 leaves out _a.md, s/. With version = 2")


def test_version_1_does_not_speak_of_a_subfolder_that_it_uses(course, capsys):
    course({"a.bas": ONE, "a.toml": EXERCISE.format("solved/a.bas"), "solved/a.bas": TWO})
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("out", ["c/public", "c"])
def test_a_site_built_among_the_lessons_is_not_read_as_more(book, out):
    book({"a.bas": ONE})
    publish([("a/a.tap", tape_of_listing(ONE, "a")), ("assets/1-notes.md", b"")], Path(out))
    assert names(book({})) == ["a"]


@pytest.mark.parametrize(
    ("more", "lessons"),
    [
        ({}, ["a"]),
        ({"solved/b.md": ""}, ["a", "solved", "solved/b"]),
        ({"solved/course.toml": 'lessons = ["b"]'}, ["a", "solved", "solved/b"]),
    ],
)
def test_a_solution_is_a_lesson_only_if_something_else_says_so(book, more, lessons):
    files = {"a.bas": ONE, "a.toml": EXERCISE.format("solved/b.bas"), "solved/b.bas": TWO}
    assert names(book(files | more)) == lessons


@pytest.mark.parametrize("previous", ["../s/a.bas", "..\\\\s\\\\A", "/s/a"])
def test_previous_is_named_from_the_lessons_own_folder(book, previous):
    found = book({"s/a.bas": ONE, "t/a.bas": TWO, "t/a.toml": f'previous = "{previous}"'})
    assert found.lessons[1].previous_name == "s/a"


@pytest.mark.parametrize(
    ("files", "error"),
    [
        ({"a.bas": ONE, "A/b.bas": ONE}, "c/a.bas and c/A would both be at A/"),
        ({"s/a.bas": ONE, "S/b.bas": ONE}, "c/S and c/s would both be at s/"),
        ({"a.md": "", "A.MD": ""}, "c/A.MD and c/a.md would be the same lesson"),
        ({"index.md": "", "index.bas": ONE}, "c/index.bas: index.md is its folder's own page"),
        ({"assets/a.md": ""}, 'c/assets: the site needs the name "assets"'),
        ({"play/a.md": ""}, 'c/play: the site needs the name "play"'),
        ({"s/index.html.md": ""}, 'c/s/index.html.md: the site needs the name "index.html"'),
        ({"s?/a.md": ""}, "c/s?: a section's name becomes a folder's"),
        ({"index.md": ""}, "c holds no lessons"),
        ({"s/a.md": "", "s/course.toml": 'logo = "a"'}, "c/s/course.toml:1:1: logo belongs in the"),
        ({"a.md": "", "a.toml": '\nbuttons = "1"'}, "c/a.toml:2:1: this page has no program"),
        (
            {"s/a.md": "", "course.toml": 'version = 2\nlessons = ["s/a"]'},
            "c/course.toml:2:12: this list is for c alone",
        ),
        (
            {"s/maze.bas": ONE, "t/b.bas": ONE, "t/b.toml": 'previous = "maze"'},
            'c/t/b.toml:1:1: there is no "maze" in c/t; did you mean "../s/maze"?',
        ),
        (
            {"course.toml": "", "a.bas": ONE, "a.toml": "version = 2"},
            "c/a.toml:1:1: version = 2 must first be set in the top course.toml",
        ),
        ({"course.toml": "version = 3", "a.md": ""}, "c/course.toml:1:1: this file is for a later"),
    ],
)
def test_a_fault_in_the_structure_names_its_place(faults, files, error):
    [found] = faults(files)
    assert found.startswith(error)


def test_a_folder_that_leads_to_itself_or_too_deep_is_refused(book, faults):
    book({"s/a.md": ""})
    Path("c/s/again").symlink_to("..")
    assert faults({}) == ["c/s/again: this link leads back to a folder that holds it"]
    with pytest.raises(RunHereError, match="over the limit of 10 folders deep"):
        book({"d/" * (tree.MAX_DEPTH + 1) + "a.md": ""})
