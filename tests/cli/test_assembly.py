"""`tap` and `run` on assembly: dialects, reports, and where included files may be."""

from pathlib import Path

import pytest

TELLING = " org 32768\nstart: ld a,1<<2+1\n ret\n"
USES_LIB = " org 32768\n include ../lib/x.asm\n"


def test_dialect_chooses_the_assembler(write, runhere):
    write({"a.asm": TELLING, "a.bas": "10 CLS"})
    for dialect, code in ("pasmo", "3e05c9"), ("sjasmplus", "3e08c9"):
        assert runhere("tap", "a.asm", "-o", "a.bin", "--dialect", dialect)[0] == 0
        assert Path("a.bin").read_bytes().hex() == code
    write({"b.asm": " org 32768\n ld a,-1+3\n ret"})
    assert runhere("run", "b.asm", "--dialect", "sjasmplus")[0] == 0 != runhere("run", "b.asm")[0]
    for name, dialect in ("a.asm", "basin"), ("a.bas", "pasmo"):
        assert "another language" in runhere("tap", name, "-o", "a.tap", "--dialect", dialect)[2]


def test_only_the_files_that_were_asked_for_are_written(write, runhere):
    write({"a.asm": f'{TELLING} savesna "b.sna",start\n output "b.bin"\n device zxspectrum48'})
    assert (
        runhere("tap", "a.asm", "-o", "a.tap", "--symbols", "a.sym", "--listing", "a.lst")[0] == 0
    )
    assert sorted(map(str, Path().iterdir())) == ["a.asm", "a.lst", "a.sym", "a.tap"]
    assert Path("a.sym").read_text() == "start: EQU 0x8000\n"
    assert "8000  3E 08            7  start: ld a,1<<2+1\n" in Path("a.lst").read_text()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("a.asm --listing a.asm", "must end in .lst or .txt"),
        ("a.asm --symbols old.sym", "the program is read from this file"),
        ("a.asm --symbols a.txt --listing ./a.txt", "a file of their own"),
        ("a.bas --symbols a.sym", "need assembly"),
    ],
)
def test_a_report_replaces_nothing_that_matters(write, runhere, arguments, words):
    write({"a.asm": f"{TELLING} include old.sym", "old.sym": "old equ 1", "a.bas": "10 CLS"})
    status, _, said = runhere("tap", "-o", "a.tap", *arguments.split())
    assert (status, words in said, Path("a.tap").exists()) == (1, True, False)


def test_a_single_file_may_include_from_its_git_repository(write, runhere):
    write({"r/src/a.asm": USES_LIB, "r/lib/x.asm": " ret", "x.asm": " ret"})
    command = "tap", "r/src/a.asm", "-o", "a.bin"
    assert "is outside the folder r/src: move it inside, or run git init" in runhere(*command)[2]
    write({"r/.git/config": "token"})
    assert (runhere(*command)[0], Path("a.bin").read_bytes()) == (0, b"\xc9")
    write({"r/src/a.asm": " include ../../x.asm"})
    assert "move it inside this git repository" in runhere(*command)[2]
    write({"r/src/a.asm": " incbin ../.git/config"})
    assert "one of git's own files" in runhere(*command)[2]


def test_a_home_folder_that_is_kept_in_git_is_no_project(write, runhere, monkeypatch):
    write({"r/src/a.asm": USES_LIB, "r/lib/x.asm": " ret", "r/.git/config": ""})
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(Path("r").absolute()))
    assert "is outside the folder r/src" in runhere("tap", "r/src/a.asm", "-o", "a.bin")[2]
