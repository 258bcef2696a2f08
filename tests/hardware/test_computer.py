import pytest

from runhere.hardware.computer import FRAME_DONE, STOP
from support.bare_computer import ORIGIN, computer_with

pytestmark = pytest.mark.parametrize("engine", ["python", "compiled"])

FIVE_ROUNDS = "06 05  3A 08 5C  10 FB  76"  # LD B,5: LD A,(LAST_K): DJNZ: HALT


def test_marks_and_reads_of_system_variables_are_counted_afresh_in_each_frame(engine):
    computer = computer_with(FIVE_ROUNDS, engine)
    computer.marks[ORIGIN + 2] = 3
    counts = []
    for _ in range(2):
        assert computer.run() == FRAME_DONE
        counts.append((computer.hits[3], computer.ula.peeks[0x08]))
    assert counts == [(5, 5), (0, 0)]


def test_a_run_stops_before_a_stop_mark_and_the_next_gets_past_it(engine):
    computer = computer_with(FIVE_ROUNDS, engine)
    computer.marks[ORIGIN + 5] = 9 | STOP
    stops = [(mark, computer.cpu.bc >> 8) for mark in iter(computer.run, FRAME_DONE)]
    assert stops == [(9, 5), (9, 4), (9, 3), (9, 2), (9, 1)]
    assert computer.hits[9] == 5
