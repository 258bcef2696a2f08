import pytest

from runhere.formats import Tape
from runhere.formats.tape import Data
from runhere.hardware.screen_layout import BITMAP, SCREEN_END
from runhere.machine.loading import load
from runhere.machine.power import new_machine
from runhere.machine.tapes import ListingTape
from support.listings import read_program
from support.running import code_blocks, rows, value


def finished(listing, clear, seed=0):
    machine = new_machine()
    program = read_program(listing.encode(), "test.bas")
    load(machine, program if clear else Tape(program.blocks), "test.bas", seed)
    assert machine.settle()
    return machine


@pytest.mark.parametrize(
    "statements",
    ['PRINT "top"', "FOR i=1 TO 50: PRINT i: NEXT i", "DRAW 9,9: INPUT a", "PRINT ,1'TAB 5;2"],
)
def test_a_clear_start_is_as_after_cls(statements):
    ours = finished(f"20 {statements}", clear=True)
    roms = finished(f"10 CLS\n20 {statements}", clear=False)
    assert ours.memory[BITMAP:SCREEN_END] == roms.memory[BITMAP:SCREEN_END]


def test_a_clear_start_changes_neither_chance_nor_time():
    listing = "10 LET a=RND: RANDOMIZE: LET b=RND"
    clear, plain = (finished(listing, clear, seed=99) for clear in (True, False))
    assert (rows(clear)[1], rows(plain)[1]) == ("", "Program: test")
    assert [value(clear, name) for name in "ab"] == [value(plain, name) for name in "ab"]
    assert clear.clock == plain.clock


def test_a_clear_start_spares_a_tape_that_is_only_a_picture():
    machine, blocks = new_machine(), code_blocks(b"\xaa" * 6912, BITMAP)
    load(machine, ListingTape(tuple(map(Data, blocks))), "a.tap")
    assert machine.memory[BITMAP] == 0xAA
