"""Source that Pasmo builds into another program than its writer meant, and its correct cousins."""

import pytest

from runhere.diagnostics import DiagnosticError
from runhere.languages.assembly.tape import assembled
from support.pasmo import errors, needs_pasmo, ours, pasmo

PROGRAM = """MASK equ 3
FRAMES equ 23672
BACK equ $FE
 org 32768
first:
{}
score: db 3
last:
"""
ROW = 6

MISTAKES = [
    (" ld b,(score)", "no ld b,(score): go through A: ld a,(score) and then ld b,a"),
    (" ld b,(score+1)", "ld a,(score+1) and then ld b,a"),
    (" ld b,(FRAMES)", "ld a,(FRAMES) and then ld b,a"),
    (" ld (hl),(score)", "ld a,(score) and then ld (hl),a"),
    (" ld ixh,(score)", "ld a,(score) and then ld ixh,a"),
    (" ld b,[5]", "go through A"),
    (" cp (score)", "write ld hl,score and then cp (hl)"),
    (" and (65000)", "write ld hl,65000 and then and (hl)"),
    (" add a,(score)", "write ld hl,score and then add a,(hl)"),
    (" call (score)", "leave out the brackets"),
    (" ld hl,(score)+1", "(score) does not read memory inside a sum"),
    (" ld hl,(22528)+32", "(22528) does not read memory inside a sum"),
    (" ld a,(23560)+1", "(23560) does not read memory inside a sum"),
    ("retz", "did you mean ret z?"),
    (" xora", "did you mean xor a?"),
    (" ld a,score", "write ld a,(score) for the byte that is stored there, or LOW score"),
    (" db score", "put LOW or HIGH before it"),
    (" ld a,FRAMES", "23672 does not fit in a byte"),
    (" ld a,300", "300 does not fit in a byte"),
    (" ld b,256", "write 0 if only the low byte is meant"),
    (" ld a,65535", "65535 does not fit in a byte"),
    (" ld a,-129", "-129 does not fit in a byte"),
    (" db 1,300", "300 does not fit in a byte"),
    (" ds 2,300", "300 does not fit in a byte"),
    (" and ~$1234", "does not fit in a byte"),
    (" ld hl,70000", "70000 does not fit in 16 bits"),
    (" dw 200*400", "80000 does not fit in 16 bits"),
    (" jp score+40000", "does not fit in 16 bits"),
    (" org 70000", "70000 does not fit in 16 bits"),
    (" end 70000", "70000 does not fit in 16 bits"),
    (" bit 65536,a", "and is 65536"),
    (" ds 10-20", "a count must be from 0 to 65535, and this is -10"),
    (" rept -1\n endm", "a count must be from 0 to 65535"),
    (" ld a,(iy+130)", "or write -126 if that is meant"),
    (" ld a,(ix+$70+$20)", "-128 to +127, and this is 144"),
    (" ld a,(ix-129)", "-128 to +127, and this is -129"),
    (" ld a,-1+2", "like 1, but to Pasmo the - takes all that follows, which gives -3"),
    (" ld a,-1+2", "add brackets, and write (-1)+2 or -(1+2)"),
    (" ld a,- 1 - 2", "like -3, but to Pasmo the - takes all that follows, which gives 1"),
    (" ld a,(ix-1+2)", "write (-1)+2 or -(1+2)"),
    (" ld hl,-first+last", "write last-first, or add brackets, and write (-first)+last"),
    (" ld h,-32>>8", "write (-32)>>8 or -(32>>8)"),
    (" ld a,~MASK+1", "write (~MASK)+1 or ~(MASK+1)"),
    (" db -1<0", "write (-1)<0 or -(1<0)"),
    (" ld de,200*400/100", "this is 800, but 16-bit arithmetic would make it 144"),
    (" dw (score+last)/2", "this is 32770, but 16-bit arithmetic would make it 2"),
    (" dw 200*400 mod 7", "this is 4, but 16-bit arithmetic would make it 2"),
    (" dw 200*400>>4", "this is 5000, but 16-bit arithmetic would make it 904"),
    (" dw 3500000/100", "3500000 does not fit"),
    (" dw 200*400>20000", "this is true, but 16-bit arithmetic would make it false"),
    (" dw (2-10)/2", "this is -4, but 16-bit arithmetic would make it 32764"),
    (" dw (2-10)>>1", "it has no negative values, such as -8"),
    (" dw 2-10<0", "this is true, but 16-bit arithmetic would make it false"),
    (" if 256*256\n endif", "65536 is not 0, but 16-bit arithmetic would make it 0"),
    (" dw 1 shl 33", "a shift must be by 0 to 31 places"),
    (" RETT", "did you mean ret? If it is a label, put a colon after it"),
    ("RETT", "did you mean ret?"),
    ("halts", "did you mean halt?"),
    ("rets", "did you mean ret?"),
    ("ldirr", "did you mean ldir?"),
    (" ld a,(ix+2", "a ) is missing"),
    (" ld (ix+2,a", "a ) is missing"),
    (" ld a,(hl", "a ) is missing"),
    (" ld a,[score", "a ] is missing"),
    ("hlt", "did you mean halt?"),
    (" djzn ret", "did you mean djnz?"),
    (" djzn first", "did you mean djnz?"),
    ("djzn first", "did you mean djnz?"),
    (" clearscreen", "nothing uses it as a label. If it is a label, put a colon after it"),
    (" 3", "a number is not an instruction: write db 3"),
    ("3 ; lives", "write db 3"),
    (" 3,4", "write db 3"),
    (" $FF", "write db $FF"),
]
IDIOMS = [
    (" and ~MASK", "e6fc"),
    (" and ~$80", "e67f"),
    (" and (~(MASK|$80))", "e67c"),
    (" and not %11110000", "e60f"),
    (" and MASK xor $FFFF", "e6fc"),
    (" ld b,(3+4)", "0607"),
    (" ld b,(MASK)", "0603"),
    (" ld b,(last-first)", "0603"),
    (" ld b,(low score)", "0602"),
    (" ld a,(ix+$FE)", "dd7efe"),
    (" ld a,(ix+BACK)", "dd7efe"),
    (" ld a,(ix-128)", "dd7e80"),
    (" ld a,(ix-2*3)", "dd7efa"),
    (" ld a,(ix-(1+2))", "dd7efd"),
    (" ld hl,65536-32", "21e0ff"),
    (" ld a,low score", "3e02"),
    (" ld a,score & $FF", "3e02"),
    (" ld a,score/256", "3e80"),
    (" ld de,-32", "11e0ff"),
    (" ld hl,-score+first", "21fdff"),
    (" ld hl,last-score", "210100"),
    ("halts db 0\nnope\nhalf", "00"),
    (" ld de,-score", "11fd7f"),
    (" ld hl,score & ~255", "210080"),
    (" db -128,255,-7/2,-7 mod 3", "80fffdff"),
    (" db high (-32),low (-32),(-32)>>8", "ffe0ff"),
    (" dw -1", "ffff"),
    (" dw (200*400 & $FFFF)/100", "9000"),
    (" db 200*400 mod 256", "80"),
    (" ds 254\n ds 256-($ mod 256),1", "00" * 254 + "0101"),
    (" ds 254\n ds -($) & 255,1", "00" * 254 + "0101"),
    (" db 1=1,-(1=1),5+(1=1),(1=1)=$FFFF,(1=1)=(-1)", "ff0104ffff"),
    (" dw 1=1,(1=1)/256", "ffffff00"),
    (" db 0 && 200*400/100", "00"),
    (" rept 3,turn,1,-1\n db turn\n endm", "0100ff"),
    ("seed defl 1\n rept 40\nseed defl seed*seed+75\n endm\n db seed & 1", "01"),
    (" again djnz again", "10fe"),
    (" spare: nop", "00"),
    ("init\ntop\nstart nop", "00"),
    (" spare nop\n if 0\n jp spare\n endif", "00"),
    ("10 start nop\n20\n30 ; a comment", "00"),
]


@pytest.mark.parametrize(("rows", "words"), MISTAKES)
def test_a_mistake_is_an_error_that_says_what_to_write(rows, words):
    (problem,) = errors(PROGRAM.format(rows))
    assert problem.row == ROW
    assert words in problem.message


@pytest.mark.parametrize(("rows", "code"), IDIOMS)
def test_a_correct_idiom_assembles_in_silence(rows, code):
    made = ours(PROGRAM.format(rows))
    assert (made.code[:-1].hex(), made.warnings) == (code, ())


@needs_pasmo
@pytest.mark.parametrize(("rows", "code"), IDIOMS)
def test_pasmo_agrees_on_each_idiom(rows, code):
    assert pasmo(PROGRAM.format(rows))[:-1].hex() == code


def test_a_label_is_an_address_even_where_it_would_fit_in_a_byte():
    assert "go through A" in errors(" ld b,(lives)\nlives: db 3")[0].message


def test_a_label_at_the_end_of_memory_measures_what_is_before_it():
    assert ours(" org 65532\nfirst: dw last,(last-first)/2\nlast:").code.hex() == "00000200"


@pytest.mark.parametrize("text", ["", "; nothing yet", " org 32768\nsize equ 3\n ds 0"])
def test_a_source_that_makes_no_bytes_is_an_error(text):
    with pytest.raises(DiagnosticError, match=r"a\.asm:1:1: this source makes no code"):
        assembled(text, "a.asm", lambda _: None)
