from array import array

import pytest

from runhere.hardware.spectrum48 import SPECTRUM_48K
from runhere.hardware.ula import Ula
from support.bare_computer import computer_with

FIRST_HELD, FIRST_FLOATING = 14335, 14338
NO_PORT, KEMPSTON = 0x00FF, 0x001F


def taken(t, cycle, *arguments):
    ula = Ula(SPECTRUM_48K)
    ula.t = t
    getattr(ula, cycle)(*arguments)
    return ula.t - t


def test_the_wait_falls_from_six_to_none_in_each_eight_t_states():
    waits = [taken(FIRST_HELD + t, "read", 0x4000) - 3 for t in range(-1, 10)]
    assert waits == [0, 6, 5, 4, 3, 2, 1, 0, 0, 6, 5]


@pytest.mark.parametrize(
    ("line", "across", "wait"), [(0, 120, 6), (0, 128, 0), (0, 216, 0), (191, 120, 6), (192, 0, 0)]
)
def test_nothing_waits_while_the_border_is_drawn(line, across, wait):
    assert taken(FIRST_HELD + line * SPECTRUM_48K.t_per_line + across, "fetch", 0x4000) == 4 + wait


@pytest.mark.parametrize(("address", "wait"), [(0x3FFF, 0), (0x4000, 6), (0x7FFF, 6), (0x8000, 0)])
def test_only_the_lower_16k_of_ram_is_contended(address, wait):
    assert taken(FIRST_HELD, "write", address, 1) == 3 + wait


def test_each_idle_t_state_can_be_held():
    assert taken(FIRST_HELD, "idle", 0x4000, 5) == (6 + 1) + 1 + (6 + 1) + 1 + (6 + 1)
    assert taken(FIRST_HELD, "idle", 0x8000, 5) == 5


@pytest.mark.parametrize(
    ("port", "t_states"),
    [(0x00FF, 4), (0x00FE, 1 + 5 + 3), (0x40FE, 6 + 1 + 3), (0x40FF, 6 + 1 + 1 + 6 + 1 + 1)],
)
def test_the_four_patterns_of_port_contention(port, t_states):
    assert taken(FIRST_HELD, "port_in", port) == taken(FIRST_HELD, "port_out", port, 0) == t_states


def test_rom_cannot_be_written():
    ula = Ula(SPECTRUM_48K)
    for address in (0x0000, 0x3FFF, 0x4000, 0x5AFF, 0x5B00, 0xFFFF):
        ula.write(address, 1)
    written = [address for address, byte in enumerate(ula.memory) if byte]
    assert written == [0x4000, 0x5AFF, 0x5B00, 0xFFFF]


def floating(ula, t):
    ula.t = t - 3  # the port is sampled in its cycle's last T-state
    return ula.port_in(NO_PORT)


def test_the_floating_bus_gives_two_columns_and_then_nothing():
    ula = Ula(SPECTRUM_48K)
    ula.memory[0x4000:0x4003], ula.memory[0x5800:0x5803] = b"\1\2\3", b"\x11\x12\x13"
    seen = bytes(floating(ula, FIRST_FLOATING + t) for t in range(-1, 10))
    assert seen.hex(" ") == "ff 01 11 02 12 ff ff ff ff 03 13"


def test_the_floating_bus_shows_each_pixel_byte_once_and_each_attribute_eight_times():
    ula = Ula(SPECTRUM_48K)
    ula.memory[:] = b"\3" * 0x4000 + b"\1" * 6144 + b"\2" * 768 + b"\3" * 0xA500
    ula.memory[0x57FF], ula.memory[0x5AFF] = 4, 5
    seen = bytes(floating(ula, t) for t in range(3, 69888))
    assert [seen.count(byte) for byte in (1, 2, 3, 4, 5)] == [6143, 8 * 767, 0, 1, 8]
    assert seen.index(b"\4\5") + 3 == FIRST_FLOATING + 191 * SPECTRUM_48K.t_per_line + 122


@pytest.mark.parametrize(("sent", "read"), [(0x00, 0xBF), (0x08, 0xBF), (0x10, 0xFF), (0x18, 0xFF)])
def test_an_issue_3_board_hears_its_speaker_and_not_mic(sent, read):
    ula = Ula(SPECTRUM_48K)
    ula.port_out(0xFE, sent)
    assert ula.port_in(0xFFFE) == read


def test_a_playing_tape_flips_ear_at_each_edge():
    ula = Ula(SPECTRUM_48K)
    ula.ear.playing, ula.ear.level, ula.ear.count = True, 1, 3
    ula.ear.edges[:3] = array("i", [7, 12, 16])
    assert [ula.port_in(0xFFFE) >> 6 & 1 for _ in range(5)] == [1, 0, 0, 1, 0]


@pytest.mark.parametrize(
    ("port", "keys"), [(0xFEFE, 0b11110), (0x7FFE, 0b01111), (0x7E00, 0b01110), (0x81FE, 0b11111)]
)
def test_any_even_port_reads_the_half_rows_that_its_high_byte_selects(port, keys):
    ula = Ula(SPECTRUM_48K)
    ula.keys[0], ula.keys[7] = 0b00001, 0b10000
    assert ula.port_in(port) == 0xA0 | keys


@pytest.mark.parametrize("engine", ["python", "compiled"])
def test_a_program_reads_the_kempston_joystick(engine):
    computer = computer_with(f"DB {KEMPSTON:02X} 76", engine)
    computer.ula.joystick = 0b10010
    computer.run()
    assert (computer.cpu.a, computer.ula.input_reads) == (0b10010, 1)
