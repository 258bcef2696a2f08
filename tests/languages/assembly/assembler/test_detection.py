"""Which dialect a source is read in."""

import pytest

from runhere.errors import RunHereError
from runhere.languages.assembly.assembler.assembler import find_files
from support.pasmo import errors, needs_pasmo, ours, pasmo

TELLING = " db 1<<2+1\n"  # which is 5 to Pasmo, and 8 to sjasmplus
FILES = {"device.asm": b" DEVICE ZXSPECTRUM48", "raw.bin": b"abc"}


@pytest.mark.parametrize(
    "rows",
    [
        " DEVICE ZXSPECTRUM48",
        ' include "device.asm"',
        "; Dialect: sjasmplus",
        "n = 1",
        " nop : nop",
        "one:\n.x nop\ntwo:\n.x nop",
        "one:\n.x jp one.x",
        " dup 2\n nop\n edup",
        " rept 2\n nop\n endr",
        " align 2",
        " org 9000\n1 jr 1B",
        " jr 1F\n1 nop",
        " assert 1",
        " module one\n endmodule",
        " .4 nop",
        " macro put n\n db n\n endm\n put 1",
        " macro spin\n.x djnz .x\n endm\n spin\n spin",
        " nop // a comment",
        "/* a\n comment */",
        " db 1==1",
        " db %1'0",
        ' incbin "raw.bin",1',
        " push bc,de",
        " ld de,hl",
        " ld a,xh",
    ],
)
def test_a_construct_that_only_sjasmplus_has_decides(rows):
    made = ours(TELLING + rows, FILES)
    assert (made.dialect, made.code[0]) == ("sjasmplus", 8)


@pytest.mark.parametrize(
    "rows",
    [
        "",
        ".x: jp .x",
        " if 0\n device zxspectrum48\n endif",
        "device macro kind\n endm\n device zxspectrum48",
        "align macro n\n endm\n align 4",
        "10 nop\n dw 1B",
        " db 1 ? 2 : 3",
        ' db "; dialect: sjasmplus"',
    ],
)
def test_whatever_pasmo_accepts_keeps_its_bytes(rows):
    made = ours(TELLING + rows)
    assert (made.dialect, made.code[0], made.warnings) == ("pasmo", 5, ())


@pytest.mark.parametrize("rows", ["1 nop\n jp nz,1B", " if 0\n elseif 1\n nop\n endif"])
def test_what_pasmo_accepts_but_was_hardly_meant_for_it_gets_a_warning(rows):
    (warning,) = ours(TELLING + rows).warnings
    assert (warning.row, "begin with DEVICE" in warning.message) == (3, True)
    assert ours(TELLING + rows, dialect="pasmo").warnings == ()


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (" ld a,-1+2", "add brackets"),
        (" cp a,5", "A goes without saying"),
        (" ld de,hl\n jp nowhere", "write ld d,h and then ld e,l"),
        (" ld de,hl\n proc\n endp", "write ld d,h and then ld e,l"),
        ("n = 1\norg 5", "write n EQU"),
        ("dup macro\n endm\n dup\n rett", "did you mean ret?"),
        ("; dialect: pasmo\n align 4", "align is not an instruction"),
    ],
)
def test_a_slip_in_pasmos_dialect_is_reported_in_it(rows, words):
    assert words in errors(rows)[0].message


def test_a_learner_whose_fake_instruction_decided_is_told_so():
    (note,) = ours(" ld de,hl").warnings
    assert note.message.startswith("the Z80 has no ld de,hl, but sjasmplus has")
    assert ours(" device zxspectrum48\n ld de,hl").warnings == ()


@pytest.mark.parametrize(
    ("above", "fake"),
    [("", "ldi a,(hl)"), (" ld a,xh\n", "sub hl,de"), ("one:\n.x jp one.x\n", "ld b,c,d,e")],
)
def test_the_first_fake_gets_the_note_whatever_else_pasmo_refused(above, fake):
    (note,) = ours(f"{above} {fake}\n ld de,hl").warnings
    assert note.message.startswith(f"the Z80 has no {fake}, but sjasmplus has")


def test_a_chosen_dialect_overrides_the_source():
    assert ours(TELLING, dialect="sjasmplus").code == b"\x08"
    assert ours(f"; dialect: sjasmplus\n{TELLING}", dialect="pasmo").code == b"\x05"
    assert "write ld d,h" in errors(" ld de,hl", dialect="pasmo")[0].message
    with pytest.raises(RunHereError, match="pasmo or sjasmplus, not basin"):
        ours(TELLING, dialect="basin")


def test_files_are_found_in_either_dialect_even_by_a_name_that_is_defined():
    files = {
        "a.bin": b"a",
        "b.bin": b"b",
        "lib/c.asm": b' nop : insert "d.bin",1',
        "lib/d.bin": b"",
    }
    text = ' define A "a.bin"\n incbin A\n if 0\n incbin b.bin\n endif\n include <lib/c.asm>'
    assert find_files(text, "a.asm", {**files, "unused": b""}.get).files == files


AUTO_LOCAL = [
    ("one: nop\n_x: dw _x\ntwo: dw _x\n_x: nop", "000100050000"),
    ("one: nop\n_x: dw _x\nk equ 5\n_x: dw _x", "0001000300"),
    ("mm macro\n_x: dw _x\n endm\none: nop\n_x: mm\n mm\n dw _x", "00010003000100"),
    ("one: dw _k\n_k equ 4\n proc\n dw _k\n_k equ 5\n endp", "04000500"),
]


@pytest.mark.parametrize(("text", "code"), AUTO_LOCAL)
def test_underscore_labels_are_local_where_the_source_would_otherwise_fail(text, code):
    assert ours(text).code.hex() == ours(text, dialect="pasmo").code.hex() == code


@needs_pasmo
@pytest.mark.parametrize(("text", "code"), AUTO_LOCAL)
def test_pasmo_agrees_on_local_labels(text, code):
    assert (pasmo(text), pasmo(text, options=["--alocal"]).hex()) == (None, code)


def test_underscore_labels_are_global_where_that_works_and_hide_no_other_mistake():
    assert ours("one: nop\n_x: nop\ntwo: dw _x").code.hex() == "00000100"
    assert [each.row for each in errors("one:\n_x: nop\ntwo:\n_x: ld a,300")] == [4]
