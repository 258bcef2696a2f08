"""Programs that beep, or do other work, between their reads of the keyboard."""

import pytest

from runhere.hardware.keyboard.key_state import LIVE_PATIENCE
from runhere.hardware.keyboard.read_loops import MOST_SITES
from runhere.machine.key_text import presses
from runhere.machine.script import type_text
from support.running import running, settled, value

LAST_KEY_BEEP = """10 LET t$="": POKE 23560,0
20 LET k=PEEK 23560: POKE 23560,0: IF k THEN LET t$=t$+CHR$ k
30 BEEP {0},0: GO TO 20"""
PAUSE_BEEP = """10 LET t$=""
20 PAUSE 0: {0}LET t$=t$+INKEY$
30 GO TO 20"""
TWO_TESTS = """10 LET l=0: LET r=0
20 IF INKEY$="o" THEN LET l=l+1
30 {0}
40 IF INKEY$="p" THEN LET r=r+1
50 {0}
60 GO TO 20"""
SLOW_IN = """10 LET p=0
20 LET a=IN 64510: {0}
30 LET b=IN 57342: IF b/2=INT (b/2) THEN LET p=p+1
40 {0}: GO TO 20"""
JOYSTICK = "10 FOR i=1 TO 100: LET j=IN 31: NEXT i\n20 INPUT LINE t$"


def work(turns):
    return f"FOR i=1 TO {turns}: NEXT i"


def typed(machine, text):
    machine.keyboard.type(presses(text))


def typed_later(machine, text):
    machine.run(137)
    typed(machine, text)


def tapped(machine, text):
    """Each for 60 ms, and five a second."""
    machine.run(20)
    for chord in presses(text):
        machine.keyboard.press("finger", chord)
        machine.run(3)
        machine.keyboard.release("finger")
        machine.run(7)


def played(listing, enter, text):
    machine = running(listing)
    enter(machine, text)
    assert machine.run_until(lambda: machine.keyboard.idle)
    machine.run(60)
    return machine


each_way = pytest.mark.parametrize("enter", [typed, typed_later, tapped])
each_work = pytest.mark.parametrize("between", [work(30), work(150), "BEEP .3,0"])


@each_way
@pytest.mark.parametrize("seconds", [0.005, 0.02, 0.05, 0.1, 0.33, 2])
def test_a_loop_on_last_k_gets_each_key_once_however_long_it_beeps(seconds, enter):
    assert value(played(LAST_KEY_BEEP.format(seconds), enter, "abccdef"), "t$") == "abccdef"


@each_way
@pytest.mark.parametrize(
    "between",
    [
        "BEEP .2,10: ",
        "BEEP 2,10\n25 ",
        "GO SUB 24: GO TO 25\n24 BEEP .1,0: RETURN\n25 ",
        "FOR i=1 TO 5: BEEP .05,i: NEXT i: ",
        f'PRINT AT 0,0;"x": {work(200)}: ',
    ],
)
def test_the_key_that_ends_a_pause_is_there_for_the_inkey_after_it(between, enter):
    assert value(played(PAUSE_BEEP.format(between), enter, "abccdef"), "t$") == "abccdef"


@pytest.mark.parametrize(
    "rest",
    [
        f'\n20 {work(50)}\n30 LET k$=INKEY$: IF k$="" THEN GO TO 30',
        f": {work(200)}: INPUT k$: LET a$=INKEY$",
        f": {work(200)}: PAUSE 0: LET k$=INKEY$",
    ],
)
def test_any_key_is_not_kept_for_the_next_question(rest):
    assert value(played(f"10 PAUSE 0{rest}", typed, "xy\n"), "k$") == "y"


def test_a_key_does_not_wait_for_ever_for_an_inkey_that_is_skipped():
    machine = running("10 PAUSE 0: IF 0 THEN LET k$=INKEY$\n20 GO TO 20")
    assert type_text(machine, "a")
    assert machine.frames < LIVE_PATIENCE + 10


@each_way
@each_work
def test_each_test_in_a_slow_loop_sees_each_key_once(between, enter):
    machine = played(TWO_TESTS.format(between), enter, "opppoop")
    assert (value(machine, "l"), value(machine, "r")) == (3, 4)


@each_way
@pytest.mark.parametrize("between", [work(5), work(10), "PAUSE 5", "PAUSE 15"])
def test_no_test_misses_a_key_in_a_loop_that_keys_hurry_along(between, enter):
    machine = played(TWO_TESTS.format(between), enter, "opppoop")
    assert value(machine, "l") >= 3
    assert value(machine, "r") >= 4


def test_a_long_pause_between_the_tests_of_a_known_loop_hides_no_key():
    machine = played(TWO_TESTS.format("PAUSE 40"), typed_later, "opppoop")
    assert value(machine, "l") >= 3
    assert value(machine, "r") >= 4


@pytest.mark.parametrize("first", "1234")
def test_a_key_typed_ahead_reaches_any_test_of_a_loop_that_has_only_begun(first):
    tests = (f'2{n} IF INKEY$="{n}" THEN LET t$=t$+INKEY$\n2{n}5 {work(20)}' for n in "1234")
    lines = "\n".join(test.replace(" ", "0 ", 1) for test in tests)
    machine = played(f'10 LET t$=""\n{lines}\n300 GO TO 20', typed, first + "4123")
    assert value(machine, "t$") == first + "4123"


@each_way
@each_work
def test_a_read_of_another_half_row_does_not_use_a_key_up(between, enter):
    assert value(played(SLOW_IN.format(between), enter, "ppp"), "p") == 3


@pytest.mark.parametrize("frames", [6, 25])
@pytest.mark.parametrize("enter", [typed, tapped])
def test_nor_does_it_in_machine_code(enter, frames):
    rest = f"LD B,{frames}; rest{{0}}: HALT; DJNZ {{{{rest{{0}}}}}}"
    machine = running(
        code=f"""LD HL,$9000; again: LD A,$FB; IN A,($FE); {rest.format(1)}
        LD A,$DF; IN A,($FE); RRA; JR C,{{up}}; INC (HL); up: NOP; {rest.format(2)}; JR {{again}}"""
    )
    machine.run(5 * frames)
    enter(machine, "pqpp")
    assert machine.run_until(lambda: machine.keyboard.idle)
    assert machine.memory[0x9000] == 3


@each_way
def test_one_in_that_reads_each_half_row_in_turn_sees_a_key_come_and_go(enter):
    listing = f"""10 LET p=0: LET was=0
    20 FOR r=3 TO 6: LET b=IN (65534-256*2^r): {work(20)}
    30 IF r=5 THEN LET is=b=190: LET p=p+(is>was): LET was=is
    40 NEXT r: GO TO 20"""
    assert value(played(listing, enter, "ppp"), "p") == 3


@each_way
def test_a_key_that_leaves_a_slow_loop_does_not_answer_the_next_question(enter):
    ask = 'LET k$=INKEY$: IF k$="" THEN GO TO 80\n90 STOP'
    listing = TWO_TESTS.format(work(60)).replace("LET l=l+1", "GO TO 70")
    assert value(played(f"{listing}\n70 {work(40)}\n80 {ask}", enter, "oy"), "k$") == "y"


def test_questions_that_take_turns_are_not_one_loop():
    ask = '{0}0 LET k$=INKEY$: IF k$="" THEN GO TO {0}0\n{0}5 LET t$=t$+k$: ' + work(40)
    machine = played(f'1 LET t$=""\n{ask.format(1)}\n{ask.format(2)}: GO TO 10', typed, "abcdef")
    assert value(machine, "t$") == "abcdef"


def test_a_loop_with_more_sites_than_are_remembered_still_gets_keys():
    tests = "\n".join(f"{10 + n} LET n=n+LEN INKEY$" for n in range(MOST_SITES + 5))
    assert value(played(f"1 LET n=0\n{tests}\n999 GO TO 10", typed, "a"), "n") > 0


@each_way
def test_polling_the_joystick_uses_no_key_up(enter):
    assert value(played(JOYSTICK, enter, "abc\n"), "t$") == "abc"


def test_a_key_is_dropped_if_only_the_interrupt_could_bring_it_and_that_is_off():
    machine = settled(code="DI; again: LD A,(23560); JR {again}")
    typed(machine, "ab")
    machine.run(LIVE_PATIENCE + 5)
    assert machine.keyboard.idle
    assert not type_text(machine, "c")
