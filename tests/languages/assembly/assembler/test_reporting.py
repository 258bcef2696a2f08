from random import Random

import pytest

from runhere.diagnostics import DiagnosticError
from runhere.languages.assembly.assembler.pasmo.scopes import Scopes
from runhere.languages.assembly.editing.changes import marks_of
from runhere.languages.assembly.syntax import sjasmplus
from runhere.languages.assembly.syntax.instructions import MNEMONICS
from runhere.languages.assembly.syntax.pasmo import RESERVED
from runhere.languages.assembly.syntax.usage import USAGE
from support.pasmo import errors, ours


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ("loop: nop\n jp lopo", 5, "there is no label lopo: did you mean loop?"),
        ("back: ds 130\n jr back", 5, "4 bytes too far back: use JP"),
        ("nop\n djnz far\n ds 128\nfar:", 7, "1 byte too far ahead: use DEC B and JP NZ"),
        ("nop\n ld hl,de", 2, "no ld hl,de: write ld h,d and then ld l,e"),
        ("nop\n ld (5),b", 2, "go through A"),
        ("nop\n lld a,1", 2, "did you mean ld?"),
        ("one: nop\none: nop", 1, "defined already, in row 1"),
        ("nop\n ld a,FFh", 7, "as in 0FFh"),
        ("nop\n ld a,(ix+300)", 7, "-128 to +127"),
        ("nop\n db 'open", 5, "no closing quote"),
        ("nop\n ld a 5", 5, "a comma is missing after a"),
        ("nop\n ld b,a+1", 7, "a is a register"),
        ("nop\n rst 9", 6, "0, 8, 16, 24, 32, 40, 48 or 56"),
        ("nop\n ds later\nlater equ 1", 5, "defined above it"),
        ("nop\n if 1", 2, "no ENDIF"),
        ("nop\n include nowhere.asm", 10, 'no file "nowhere.asm"'),
        ("nop\n db 1/0", 6, "divides by 0"),
    ],
)
def test_a_mistake_has_its_place_and_a_reason(text, column, words):
    (problem,) = errors(text)
    assert (problem.file, problem.row, problem.column) == ("a.asm", 2, column)
    assert words in problem.message


def test_all_mistakes_come_at_once_and_name_their_own_files():
    found = errors(" ld q,1\n include lib/b.asm\n jp none", {"lib/b.asm": b"\n push a"})
    assert [(each.file, each.row) for each in found] == [
        ("a.asm", 1),
        ("a.asm", 3),
        ("lib/b.asm", 2),
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" ds 4\n org 2\n nop", "two ORGs overlap, at 2 to 2"),
        ("Loop: nop\n jp loop", "taken for Loop"),
    ],
)
def test_what_is_doubtful_gets_a_warning(text, words):
    (warning,) = ours(text).warnings
    assert (warning.row, words in warning.message) == (2, True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x equ y\ny equ x\n dw x", "depends on itself"),
        (" include b.asm", "would include itself"),
        (" rept 60000\n rept 60000\n nop\n endm\n endm", "over 100,000 rows"),
        ("m1 macro\n m1\n endm\n m1", "over 32 deep"),
        (" org 65535\n dw 1", "past the end of memory"),
        (" db " + "(" * 300 + "1" + ")" * 300, "over 200 parts"),
        ("".join(f"x{n} equ x{n + 1}\n" for n in range(2000)) + "x2000 equ 1", "wait for one"),
    ],
    ids=["equ", "include", "repeats", "depth", "memory", "brackets", "chain"],
)
def test_limits(text, words):
    assert words in errors(text, {"b.asm": b" include b.asm"})[-1].message


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_any_encoding_and_line_ending(encoding, ending):
    text = "; año, café\nSTART: LD A,“x”\n\tRet\n".replace("\n", ending)
    assert ours(text.encode(encoding)).code == b"\x3ex\xc9"


def test_any_text_gives_bytes_or_errors_that_have_a_place():
    chance, made = Random(16), 0
    words = [*sorted(RESERVED), *'xy1$"()[],,,+-*/?:;é', "x:", "300", "'a'", "##", "0x"]
    for _ in range(4000):
        rows = [" ".join(chance.choices(words, k=chance.randrange(5))) for _ in range(3)]
        rows += chance.choice([[], ["endm"], ["endif"], ["endm", "x 1"]])
        try:
            ours("\n".join(rows))
            made += 1
        except DiagnosticError as error:
            for each in error.diagnostics:
                assert each.text == rows[each.row - 1]
                assert 1 <= each.column <= len(each.text) + 1
    assert 10 < made < 2000


def test_every_instruction_has_its_usage():
    assert MNEMONICS <= USAGE.keys() <= RESERVED | sjasmplus.OPERATIONS


def test_spacing_and_empty_rows_are_no_change():
    old, new = ["nop", "ld a,1", "ret"], ["  nop", "", "inc b", "ld a,2", "ret"]
    assert marks_of(old, new) == {3: "added", 4: "added"}
    assert marks_of(old, ["nop", "ld a,2", "ret", "db 0"]) == {2: "replaced", 4: "added"}


def test_a_second_else_is_refused():
    assert [each.row for each in errors("if 1\n db 1\nelse\n db 2\nelse\n db 3\nendif")] == [5]


@pytest.mark.parametrize("use", ["ds", "dw"])
def test_a_value_that_fails_is_not_worked_out_again_at_each_repeat(use, monkeypatch):
    tries, later = [], Scopes._later
    monkeypatch.setattr(Scopes, "_later", lambda *all_: tries.append(1) or later(*all_))
    chain = "".join(f"x{n} equ x{n + 1}\n" for n in range(50))
    assert "no label x50" in errors(f"{chain} rept 500\n {use} x0\n endm")[0].message
    assert len(tries) < 200
