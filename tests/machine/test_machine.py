from random import Random

import pytest

from runhere import formats
from runhere.hardware.rom48.activity import STILL_FRAMES
from runhere.hardware.spectrum48 import SPECTRUM_48K
from runhere.machine.deck import Deck
from runhere.machine.key_text import presses
from runhere.machine.machine import WAIT_LIMIT, Machine
from runhere.machine.power import new_machine
from runhere.machine.rom48 import interpreter
from runhere.machine.screen import Screen
from support.files import turbo, tzx
from support.running import CALL_IT, code_blocks, running, settled

# Waiting


@pytest.mark.parametrize(
    ("listing", "code", "soonest"),
    [
        ("10 STOP", "", 0),
        ("10 INPUT a", "", 0),
        ("10 PAUSE 0", "", 0),
        ("10 PAUSE 100: PAUSE 0", "", 100),
        ("10 BEEP 2,0: INPUT a", "", 100),
        ("10 PRINT: GO TO 10", "", 0),
        ("10 NEW", "", 80),
        ("10 RANDOMIZE USR 0", "", 80),
        ('10 IF INKEY$="" THEN GO TO 10', "", STILL_FRAMES),
        ('10 PRINT AT 0,0;"same": PAUSE 5: IF INKEY$="" THEN GO TO 10', "", STILL_FRAMES),
        ("10 IF IN 254=191 THEN GO TO 10", "", STILL_FRAMES),
        ("10 IF PEEK 23560=13 THEN GO TO 10", "", STILL_FRAMES),
        (CALL_IT, "again: BIT 5,(IY+1); JR {again}", STILL_FRAMES),
        (CALL_IT, "again: IN A,(31); JR {again}", STILL_FRAMES),
        (CALL_IT, "LD A,2; OUT (254),A; DI; HALT", 0),
    ],
)
def test_a_program_waits_with_its_picture_complete_and_goes_on_waiting(listing, code, soonest):
    machine = settled(listing, code)
    assert soonest <= machine.frames <= soonest + 20
    machine.ula.beam.flash = 0
    picture = Screen(machine).png()
    for _ in range(15):
        machine.run(1)
        assert machine.waiting
    assert Screen(machine).png() == picture


@pytest.mark.parametrize(
    ("listing", "code"),
    [
        ("10 GO TO 10", ""),
        ("10 PAUSE 100: GO TO 10", ""),
        ('10 PRINT AT 0,0;RND: IF INKEY$="" THEN GO TO 10', ""),
        (CALL_IT, "again: HALT; JR {again}"),
    ],
)
def test_the_wait_for_a_program_that_never_waits_ends_after_a_minute(listing, code):
    machine = running(listing, code)
    assert (machine.settle(), machine.frames, machine.report) == (False, WAIT_LIMIT, None)


def test_a_program_does_not_wait_while_a_key_is_on_its_way():
    machine = settled("10 INPUT a")
    machine.keyboard.type(presses("1"))
    assert not machine.waiting


# Tracing and replay


def test_a_trace_sees_each_statement_and_the_go_subs_under_it():
    machine = running("10 LET a=1: GO SUB 30: STOP\n30 IF a THEN RETURN")
    seen = []
    while not machine.report:
        if not machine.run_frame(lambda: True):
            seen.append((machine.statement, interpreter.returns(machine.memory)))
    assert seen == [((10, 2), []), ((30, 1), [(10, 2)]), ((30, 2), [(10, 2)]), ((10, 3), [])]


def with_a_tape_and_keys():
    machine = running(
        "10 POKE 23560,0\n20 IF NOT PEEK 23560 THEN GO TO 20\n"
        '30 INPUT a$: LOAD "" CODE: SAVE "x" CODE 0,9: BEEP .1,RND: PAUSE 0: LOAD ""'
    )
    edges = [turbo(each, (2168, 667, 735, 855, 1710), 2300) for each in code_blocks(b"abc")]
    machine.deck = Deck(formats.read(tzx(*edges), "t.tzx").blocks)
    machine.keyboard.type(presses("xaab\nyz"))
    return machine


def outcome(machine, frames):
    while machine.frames < frames:
        machine.run_frame()
    return machine.engine.save(), machine.saved, machine.out_of_tape, [*machine.keyboard.lifted]


def test_a_run_replays_from_any_frame_or_statement_on_any_machine():
    expected = outcome(with_a_tape_and_keys(), 400)
    assert (len(expected[1]), expected[2]) == (2, True)
    machine, other, states = with_a_tape_and_keys(), new_machine(), []
    while machine.frames < 400:
        if not machine.run_frame(lambda: True) or machine.frames % 23 == 0:
            states.append((machine.save(), machine.clock))
    assert outcome(machine, 400) == expected
    Random(0).shuffle(states)
    for state, clock in states:
        other.restore(state)
        assert other.clock == clock
        assert outcome(other, 400) == expected


def test_a_trace_that_raises_leaves_the_machine_able_to_go_on():
    machine = running("10 LET a=1: LET a=2")
    with pytest.raises(ZeroDivisionError):
        machine.run_frame(lambda: 1 / 0)
    assert machine.settle()
    assert interpreter.values(machine.memory) == {"a": 2}


def results(machine):
    return (
        machine.engine.save(),
        machine.saved,
        machine.out_of_tape,
        machine.deck.place,
        machine.sound,
    )


@pytest.mark.parametrize("frames", [2, 33, 150, 400])
def test_many_frames_at_once_give_the_same_state_and_sound_as_one_at_a_time(frames):
    batched, single = with_a_tape_and_keys(), with_a_tape_and_keys()
    batched.run(frames)
    for _ in range(frames):
        single.run_frame()
    assert results(batched) == results(single)


@pytest.mark.parametrize(
    ("listing", "keys"),
    [
        ("10 INPUT a$: BEEP .5,3: PRINT a$", "ab{WAIT 40}{HOLD c 70}\n"),
        ("10 GO TO 10", "a{WAIT 9}"),
        ('10 IF INKEY$="" THEN GO TO 10\n20 GO TO 20', "ab"),
        ('10 LOAD ""', ""),
    ],
)
def test_settling_ends_at_the_same_frame_as_asking_after_every_frame(listing, keys):
    batched, single = running(listing), running(listing)
    for machine in batched, single:
        machine.keyboard.type(presses(keys))
    assert batched.settle() == single.run_until(lambda: single.waiting)
    assert results(batched) == results(single)


def test_a_batch_runs_many_frames_on_either_engine():
    compiled, plain = running("10 BEEP 1,0"), new_machine("python")
    plain.restore(compiled.save())
    for machine in compiled, plain:
        machine.run_frame()
        machine.run(3)
        assert machine.run_batch(5) == 5
    assert results(compiled) == results(plain)
    assert any(plain.sound[-1])


def test_a_machine_keeps_the_time_of_the_model_that_it_is_given():
    fast = SPECTRUM_48K._replace(t_per_second=2 * SPECTRUM_48K.t_per_second)
    lengths = []
    for model in SPECTRUM_48K, fast:
        machine = Machine("python", model)
        machine.run(2)
        lengths.append(len(machine.sound[0]) // 2)
    assert lengths == [958, 479]
