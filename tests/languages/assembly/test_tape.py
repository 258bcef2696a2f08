"""Assembly source on a Spectrum: its tape, and how it ends."""

import pytest

from runhere import RunHereError, Spectrum
from runhere.cli import main
from runhere.languages.assembly.tape import LOWEST, ROOMY
from support.pasmo import needs_pasmo, ours, pasmo

PRINTS = "go: ld a,2\n call 5633\n ld a,'!'\n rst 16\n ret\n end go"


def written(tmp_path, text, name="a.asm"):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text(text)
    return str(tmp_path / name)


@pytest.mark.parametrize("origin", [23296, LOWEST, ROOMY, 32768, 65536 - 9])
def test_the_tape_loads_itself_and_calls_the_entry_point(tmp_path, origin):
    source = written(tmp_path, f" org 22528+700\n db 9\n org {origin}\n{PRINTS}")
    assert main(["tap", source, "-o", str(tmp_path / "a.tap")]) == 0
    for zx in Spectrum.open(source), Spectrum.open(tmp_path / "a.tap"):
        assert ("!" in zx.screen.text, zx.report.code, zx.memory[origin]) == (True, "0", 0x3E)
        assert ("Bytes" in zx.screen.text) == (origin == LOWEST)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" nop", "1:2: this code would be at 0, in the ROM: begin with, say, ORG 32768"),
        (f"\n org {LOWEST - 1}\n nop", "2:2: this code would lie over BASIC"),
        (" org 40000\n nop\n end 50000", "no code at 50000"),
        ("; nothing", "makes no code"),
        (' org 40000\n incbin "../secret"', "is outside the folder"),
        (' org 40000\n incbin "link"', "is outside the folder"),
    ],
)
def test_what_no_loader_could_take_is_refused(tmp_path, text, words):
    source = written(tmp_path, text, "in/a.asm")
    (tmp_path / "in/link").symlink_to(written(tmp_path, "1", "secret"))
    with pytest.raises(RunHereError, match=words):
        Spectrum.open(source)


@needs_pasmo
def test_bare_bytes_are_pasmos_and_a_files_name_may_be_in_any_case(tmp_path):
    written(tmp_path, " db 7", "Lib/More.ASM")
    source = written(tmp_path, " nop\n org 5\n include lib\\more.asm")
    assert main(["tap", source, "-o", str(tmp_path / "a.bin")]) == 0
    assert (tmp_path / "a.bin").read_bytes() == pasmo(" nop\n org 5\n db 7")


@pytest.mark.parametrize("span", ["32768-32776", "$8000-0x8008", "8000h-8008H"])
def test_listed_code_assembles_to_the_same_bytes(tmp_path, capsys, span):
    text = f" org 32768\n{PRINTS}"
    main(["tap", written(tmp_path, text), "-o", str(tmp_path / "a.tap")])
    assert main(["list", str(tmp_path / "a.tap"), "--code", span]) == 0
    listed = capsys.readouterr().out
    assert ("call $1601" in listed, ours(listed).code) == (True, ours(text).code)


def test_code_that_basic_pokes_is_listed_from_memory(tmp_path, capsys):
    main(["list", written(tmp_path, "10 POKE 40000,201", "a.bas"), "--code", "40000-40000"])
    printed = capsys.readouterr()
    assert ("ret" in printed.out, "read from memory" in printed.err) == (True, True)


def test_no_name_is_printed_over_a_picture(tmp_path):
    zx = Spectrum.open(
        written(tmp_path, f" org 16384\n ds 6144,255\n org {LOWEST}\nx: jr x\n end x")
    )
    assert set(zx.memory[16384:22528]) == {255}


def test_starting_in_data_is_warned_of(tmp_path):
    (warning,) = Spectrum.open(written(tmp_path, " org 40000\n db 0\n ret")).warnings
    assert "starts in the data of line 2" in warning


def test_a_lesson_that_is_run_alone_finds_its_courses_files(tmp_path):
    written(tmp_path, "", "course.toml")
    written(tmp_path, " ret", "lib/x.inc")
    zx = Spectrum.open(written(tmp_path, " org 40000\n include ../lib/x.inc", "part/a.asm"))
    assert zx.memory[40000] == 201
