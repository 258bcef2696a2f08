"""Interrupts, HALT and prefixes, which no case of one instruction can show."""

import pytest

from runhere.hardware.alu import PF, YX
from runhere.hardware.computer import FRAME_DONE, STOP
from runhere.hardware.spectrum48 import SPECTRUM_48K
from support.bare_computer import ORIGIN, computer_with
from support.flat_bus import FlatBus, z80

MASK_INT, HANDLER = 0x38, 1
ENABLED = {"iff1": True, "iff2": True, "im": 1}


@pytest.fixture(params=["python", "compiled"])
def interrupted(request):
    """Run from T-state `t` to the handler: give the computer and the offset it would return to."""

    def run(code, t=0, frames=1, **registers):
        computer = computer_with(code, request.param, **{"im": 1, **registers})
        computer.marks[MASK_INT] = HANDLER | STOP
        computer.ula.memory[0xC000:0xC002] = bytes.fromhex("18 FE")  # JR to itself
        computer.ula.t = t
        if all(computer.run() == FRAME_DONE for _ in range(frames)):
            return computer, None
        stacked = bytes(computer.ula.memory[computer.cpu.sp : computer.cpu.sp + 2])
        return computer, int.from_bytes(stacked, "little") - ORIGIN

    return run


@pytest.mark.parametrize(("t", "offset"), [(0, 0), (31, 0), (32, None)])
def test_the_interrupt_lasts_32_t_states(interrupted, t, offset):
    assert interrupted("", t, **ENABLED)[1] == offset


def test_an_instruction_that_spans_two_frames_ends_before_the_interrupt(interrupted):
    computer, offset = interrupted("DD 34 00", SPECTRUM_48K.t_per_frame - 1, frames=2, **ENABLED)
    assert (offset, computer.ula.t) == (3, 22 + 13)


@pytest.mark.parametrize(
    ("code", "offset"),
    [
        pytest.param("FB 00 00", 2, id="EI lets one more instruction run"),
        pytest.param("FB FB FB 00", 4, id="each EI defers it again"),
        pytest.param("FB F3 00", None, id="EI then DI lets none in"),
        pytest.param("FB" * 8, None, id="a run of EI outlasts the pulse"),
        pytest.param("FB DD FD DD 00 00", 5, id="not inside a chain of prefixes"),
        pytest.param("FB DD CB 00 46", 5, id="not inside DD CB"),
        pytest.param("FB 76", 2, id="HALT returns to the instruction after it"),
        pytest.param("00", None, id="never when disabled"),
    ],
)
def test_when_an_interrupt_is_accepted(interrupted, code, offset):
    assert interrupted(code)[1] == offset


def test_halt_refreshes_every_four_t_states_until_the_interrupt(interrupted):
    computer, offset = interrupted("76", SPECTRUM_48K.t_per_frame - 39, frames=2, **ENABLED)
    cpu = computer.cpu
    assert (offset, computer.ula.t, cpu.r) == (1, 1 + 13, 10 + 1)
    assert not any((cpu.halted, cpu.iff1, cpu.iff2))


def test_an_interrupt_shows_a_repeating_ldir_half_done(interrupted):
    computer, offset = interrupted("FB ED B0", bc=5, de=0x9000, hl=0xA000)
    assert (offset, computer.cpu.bc, computer.cpu.f & PF) == (1, 4, PF)


@pytest.mark.parametrize("load", ["ED 57", "ED 5F"])
def test_an_interrupt_straight_after_ld_a_i_or_r_clears_p(interrupted, load):
    assert interrupted("FB" + load)[0].cpu.f & PF == 0
    assert (
        interrupted(load + "00", SPECTRUM_48K.t_per_frame - 10, frames=2, **ENABLED)[0].cpu.f & PF
        == PF
    )


def test_a_short_handler_is_entered_twice_in_one_pulse():
    computer = computer_with("FB 00 F3 76", at=MASK_INT, **ENABLED)
    computer.run()
    assert computer.cpu.sp == 0xFF00 - 4


@pytest.mark.parametrize(
    ("mode", "data", "pc", "vector_reads"),
    [
        (0, 0xFF, 0x0038, []),
        (0, 0xD7, 0x0010, []),
        (1, 0xD7, 0x0038, []),
        (2, 0xFF, 0xBEEF, [(13, "read", 0x90FF, 0xEF), (16, "read", 0x9100, 0xBE)]),
    ],
)
def test_each_interrupt_mode_cycle_by_cycle(mode, data, pc, vector_reads):
    bus = FlatBus({0x90FF: 0xEF, 0x9100: 0xBE})
    bus.vector = data
    cpu = z80(bus, pc=0x1234, sp=0x8000, i=0x90, r=0xFF, im=mode)
    cpu.interrupt()
    pushes = [(7, "write", 0x7FFF, 0x12), (10, "write", 0x7FFE, 0x34)]
    assert bus.cycles == [(0, "acknowledge", 0, data), *pushes, *vector_reads]
    assert (cpu.pc, cpu.memptr, cpu.r) == (pc, pc, 0x80)


def stepped(code, **registers):
    code = bytes.fromhex(code)
    cpu = z80(FlatBus(enumerate(code)), **registers)
    while cpu.pc < len(code):
        cpu.step()
    return cpu


def test_only_the_last_of_a_chain_of_prefixes_counts():
    cpu = stepped("DD FD DD FD 21 34 12")
    assert (cpu.hl, cpu.ix, cpu.iy, cpu.r, cpu.bus.t) == (0, 0, 0x1234, 5, 4 * 4 + 10)


def test_an_index_prefix_means_nothing_to_ed():
    cpu = stepped("DD ED 6A", hl=3, ix=100, f=0)
    assert (cpu.hl, cpu.ix) == (6, 100)


def test_memory_full_of_prefixes_cannot_hold_up_the_frame():
    computer = computer_with("DD" * 0x10000, at=0)
    assert computer.run() == FRAME_DONE
    assert computer.ula.t < 4


@pytest.mark.parametrize("opcode", ["37", "3F"], ids=["SCF", "CCF"])
@pytest.mark.parametrize(
    ("between", "leaked"), [("", 0), ("00", YX), ("DD", YX), ("FD", YX), ("DD FD", YX)]
)
def test_scf_and_ccf_keep_y_and_x_unless_the_flags_were_set_straight_before(
    opcode, between, leaked
):
    assert stepped(f"FE 28 {between} {opcode}", a=0).f & YX == leaked
