"""No command destroys a file that it reads, or any other source."""

import io
from pathlib import Path
from zipfile import ZipFile

import pytest

from runhere import RunHereError, Spectrum
from support.listings import tape_of_listing

SAVES = '10 SAVE "a" CODE 0,1'


def zipped(name):
    made = io.BytesIO()
    with ZipFile(made, "w") as archive:
        archive.writestr(name, "")
    return made.getvalue()


FILES = {
    "course.toml": "version = 2",
    "a.bas": "10 REM",
    "b.bas": "10 REM b",
    "lesson.md": "[a](data.xml) [b](examples.zip)",
    "data.xml": "<data/>",
    "examples.zip": zipped("a.bas"),
    "x.tap": tape_of_listing(SAVES, "x"),
    "code.asm": " org 32768\n ret\n incbin font.bin\n incbin title.scr",
    "font.bin": b"\1",
    "title.scr": bytes(6912),
}


def contents():
    return {path: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("tap a.bas -o b.bas", "the name must end in .tap"),
        ("tap a.bas -o /dev/../proc/self/cwd/b.bas", "the name must end in .tap"),
        ("tap a.bas -o x.sna", "the name must end in .tap"),
        ("tap a.bas -o a.bin", "the name must end in .tap"),
        ("tap a.bas -o link.tap", "this is a link to b.bas"),
        ("tap code.asm -o font.bin", "the program is read from this file"),
        ("run x.tap --keys y --save new.png --save ./x.tap", "the program is read from this file"),
        ("run code.asm --save title.scr", "the program is read from this file"),
        ("run a.bas --save new.png --save new.tap", "nothing has been through SAVE"),
        ("check . --junit lesson.md", "the name must end in .xml"),
        ("check . --junit data.xml", "is not a JUnit report"),
        ("site . -o out --scorm examples.zip", "is not a SCORM package"),
    ],
)
def test_an_output_that_would_destroy_a_source_is_refused(write, runhere, command, cause):
    write(FILES)
    Path("link.tap").symlink_to("b.bas")
    before = contents()
    status, _, err = runhere(*command.split())
    assert (status, cause in err, contents()) == (1, True, before)


@pytest.mark.parametrize("command", ["tap a.bas -o out.TAP", "check a.bas --junit out.xml"])
def test_an_earlier_output_is_replaced(write, runhere, command):
    write(FILES)
    assert [runhere(*command.split()).status for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("picture", ["title.scr", "photo.png"])
def test_update_replaces_no_source_with_a_screen(write, runhere, picture):
    write(FILES | {"a.toml": f'[[try]]\nname = "it"\npicture = "{picture}"', "photo.png": "mine"})
    before = contents()
    status, _, err = runhere("check", "a.bas", "--update")
    assert (status, err.partition(":")[0], contents()) == (1, f"Did not write {picture}", before)


def test_a_script_cannot_save_over_the_tape_that_it_opened_but_may_save_a_state_again(write):
    write(FILES)
    spectrum = Spectrum.open("x.tap")
    spectrum.type("y")
    with pytest.raises(RunHereError, match="read from this file"):
        spectrum.save("x.tap")
    spectrum.save("state.z80")
    again = Spectrum.open("state.z80")
    again.memory[40000] = 7
    again.save("state.z80")
    assert Spectrum.open("state.z80").memory[40000] == 7


@pytest.mark.parametrize(("files", "status"), [(128, 0), (129, 1)])
def test_a_saved_tape_is_whole_or_refused(write, runhere, files, status):
    write({"a.bas": f'10 FOR i=1 TO {files}: SAVE "a" CODE 0,1: NEXT i'})
    result = runhere("run", "a.bas", "--keys", "y" * files, "--save", "out.tap")
    assert (result.status, Path("out.tap").exists()) == (status, not status)
    assert ("the limit is 256 blocks" in result.err) == bool(status)
