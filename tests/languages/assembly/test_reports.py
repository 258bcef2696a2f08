"""The symbol file, the listing, and the T-states in it."""

from random import Random

import pytest

from runhere.languages.assembly.reports import listing_of, symbols_of
from runhere.languages.assembly.syntax.instructions import FORMS
from runhere.languages.assembly.timing import t_states
from support.flat_bus import FlatBus, z80
from support.pasmo import ours

SOURCE = """\
ROWS equ 3
 org $8000
twice macro
 inc hl
 inc hl
 endm
start: ld b,ROWS ; \x1b[2J
again: twice
 djnz again
 include data.asm
"""
FILES = {"data.asm": b'text: db "abc",1,2\n ds 99\n'}


def test_the_listing_has_each_rows_address_bytes_and_time():
    assert listing_of(ours(SOURCE, FILES)).split("\n")[7:] == [
        "    7  8000  06 03            7  start: ld b,ROWS ;  [2J",
        "    8                            again: twice",
        "       8002  23               6            inc hl",
        "       8003  23               6            inc hl",
        "    9  8004  10 FC         13/8   djnz again",
        "   10                             include data.asm",
        "",
        "                                 ; data.asm",
        '    1  8006  61 62 63 01         text: db "abc",1,2',
        "       800A  02",
        "    2  800B  00 00 00 00          ds 99",
        "       800F  00 00 00 00",
        "       8013  00 00 00 00",
        "       8017  00 00 00 00",
        "             ...                           ; 99 bytes in all",
        "",
    ]


@pytest.mark.parametrize("dialect", ["pasmo", "sjasmplus"])
def test_the_symbol_file_can_be_included(dialect):
    symbols = symbols_of(ours(SOURCE, FILES))
    assert symbols == "ROWS: EQU 0x0003\nstart: EQU 0x8000\nagain: EQU 0x8002\ntext: EQU 0x8006\n"
    made = ours(" include a.sym\n dw text", {"a.sym": symbols.encode()}, dialect)
    assert made.code == b"\x06\x80"


@pytest.mark.parametrize(
    ("text", "times"),
    {
        "nop": (4,),
        "jp z,0": (10,),
        "jr c,$": (12, 7),
        "call m,0": (17, 10),
        "ret pe": (11, 5),
        "ldir": (21, 16),
        "cpdr": (21, 16),
        "otir": (21, 16),
        "ex (sp),ix": (23,),
        "bit 0,(iy+1)": (20,),
    }.items(),
)
def test_t_states_are_zilogs(text, times):
    assert t_states(ours(f" {text}").code) == times


def test_t_states_are_all_that_the_core_takes_from_any_state():
    chance = Random(27)
    for form in FORMS:
        parts = ([it] if isinstance(it, int) else chance.randbytes(len(it)) for it in form.code)
        code, seen = b"".join(map(bytes, parts)), set()
        for flags in 0, 0xFF:
            for count in 1, 0x100, 0x202:
                bus = FlatBus(dict(enumerate(code, 0x4000)))
                z80(bus, pc=0x4000, a=7, f=flags, bc=count, hl=0x9000, sp=0xF000).step()
                seen.add(bus.t)
        assert set(t_states(code)) == seen, form
