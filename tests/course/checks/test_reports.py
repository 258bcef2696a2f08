import json
import os
from xml.etree import ElementTree

import pytest

TRIES = '[[try]]\nname = "<good>\\u001b"\nexpect = ["1"]\n[[try]]\nname = "bad"\nexpect = ["10"]'


@pytest.fixture(autouse=True)
def lessons(write):
    write({"c/course.toml": "version = 2", "c/a.md": "[gone](gone.md)", "c/s/ok.bas": "10 STOP"})
    write({"c/s/t/b.bas": "10 PRINT 1", "c/s/t/b.toml": TRIES, "c/s/t/b.md": "[a](/a.md)"})


def test_json_has_every_verdict_and_error(runhere):
    status, out, err = runhere("check", "c", "--json")
    report = json.loads(out)
    assert (status, report["passed"], report["errors"]) == (1, False, [])
    a, ok, b = report["lessons"]
    assert [(each["name"], each["passed"]) for each in (a, ok, b)] == [
        *(("a", False), ("s/ok", True), ("s/t/b", False))
    ]
    assert a["errors"][0].startswith("c/a.md:1:8: there is no")
    assert [each["faults"] for each in b["tries"]] == [[], ['the screen does not show "10"']]
    assert b["tries"][1]["screen"][0] == "1".ljust(32)
    assert 'the try "bad" failed' in err


def test_junit_has_a_case_for_each_lessons_files_and_each_try(runhere):
    assert runhere("check", "c", "--junit", "out.xml").status == 1
    root = ElementTree.parse("out.xml").getroot()
    cases = [(each.get("classname"), each.get("name"), len(each)) for each in root.iter("testcase")]
    assert cases[1:] == [
        *(("a", "its files", 1), ("s/ok", "its files", 0)),
        *(("s/t/b", "its files", 0), ("s/t/b", "<good> ", 0), ("s/t/b", "bad", 1)),
    ]
    assert (root.get("tests"), root.get("failures")) == ("6", "2")


def test_a_folder_that_cannot_be_read_still_gives_both(runhere):
    status, out, _ = runhere("check", "gone", "--json", "--junit", "out.xml")
    assert (status, json.loads(out)["errors"][0][:20]) == (1, "gone: cannot be read")
    assert ElementTree.parse("out.xml").getroot().get("failures") == "1"


@pytest.mark.parametrize(
    ("here", "path", "checked"),
    [
        (".", "c/s/ok.bas", ["s/ok"]),
        (".", "c/s/t/b.md", ["s/t/b"]),
        (".", "c/s", ["s/ok", "s/t/b"]),
        ("c/s/t", "b.toml", ["s/t/b"]),
        ("c/s/t", ".", ["s/t/b"]),
        ("c", "course.toml", ["a", "s/ok", "s/t/b"]),
    ],
)
def test_a_part_is_checked_alone_by_its_courses_rules(runhere, here, path, checked):
    os.chdir(here)
    lessons = json.loads(runhere("check", path, "--json").out)["lessons"]
    assert [(each["name"], each["passed"]) for each in lessons] == [
        (name, name == "s/ok") for name in checked
    ]


def test_a_file_of_a_version_1_folder_or_of_none(runhere, write):
    write({"old/a.bas": "10 STOP", "old/b.bas": "?", "old/notes.txt": ""})
    assert runhere("check", "old/a.bas") == (
        0,
        "ok  a: no tries\nChecked 1 lesson and 0 tries.\n",
        "",
    )
    assert "old/notes.txt is not a file of any lesson" in runhere("check", "old/notes.txt").err


def test_a_trys_name_cannot_drive_the_terminal(runhere, write):
    write({"c/s/t/b.bas": "10 PRINT 10"})
    assert runhere("check", "c/s/t/b.bas").out.startswith("ok  s/t/b: <good> \n")


def test_a_fault_in_the_section_above_a_lesson_counts(runhere, write):
    write({"c/s/course.toml": "titel = 1"})
    assert runhere("check", "c/s/t/b.bas").err.startswith("c/s/course.toml:1:1:")


def test_json_gives_each_diagnostic_its_severity_and_place(write, runhere):
    write({"c/e.bas": "10 REM\n20 PRNT", "c/d.md.txt": ""})
    found = json.loads(runhere("check", "c", "--json").out)["diagnostics"]
    assert [list(each) for each in found] == [["severity", "file", "row", "column", "message"]] * 4
    assert [list(each.values())[:4] for each in found] == [
        ["warning", "c/d.md.txt", None, None],
        ["error", "c/a.md", 1, 8],
        ["error", "c/e.bas", 2, 4],
        ["error", "c/s/t/b.toml", 4, None],
    ]
    assert found[1]["message"].startswith('there is no "gone.md"')
