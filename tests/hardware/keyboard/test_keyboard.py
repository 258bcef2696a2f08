from itertools import groupby
from random import Random

import pytest

from runhere.hardware.keyboard.key_state import LIVE_PATIENCE, MAX_BACKLOG
from runhere.hardware.keyboard.keyboard import Keyboard
from runhere.hardware.keyboard.matrix import wired
from runhere.hardware.keyboard.presses import BREAK, NAMED
from runhere.hardware.rom48 import rom
from runhere.machine.key_text import escape_braces, presses
from runhere.machine.script import type_text
from support.running import CALL_IT, rows, running, settled, value

LOG = 0x9000
BUSY = "FOR i=1 TO 150: NEXT i"
TEXT = "hello 11 aAa,, zzz9"

# Each program logs the keys that it gets, as a string that ends with a zero.
_START = f"1 LET p={LOG}: POKE 23560,0\n"
_KEEP = "POKE p,CODE k$: LET p=p+1"
ONCE_EACH = {
    "wait for release": f'10 IF INKEY$<>"" THEN GO TO 10\n20 LET k$=INKEY$: IF k$="" THEN GO TO 20'
    f"\n30 {_KEEP}: FOR i=1 TO p-7*INT (p/7): NEXT i: GO TO 10",
    "PAUSE 0": f"10 PAUSE 0: LET k$=INKEY$: {_KEEP}: GO TO 10",
    "timed PAUSE": f'10 PAUSE 100: LET k$=INKEY$: IF k$<>"" THEN {_KEEP}\n20 GO TO 10',
    "slow game": f'10 FOR i=1 TO 30: NEXT i: LET k$=INKEY$: IF k$<>"" THEN {_KEEP}\n20 GO TO 10',
    "PEEK until": "10 POKE 23560,0\n20 LET k$=CHR$ PEEK 23560: IF k$=CHR$ 0 THEN GO TO 20"
    f"\n30 {_KEEP}: GO TO 10",
    "PEEK and wipe": f"10 LET k$=CHR$ PEEK 23560: POKE 23560,0: IF CODE k$ THEN {_KEEP}"
    "\n20 GO TO 10",
}
_STORE = "LD (IX+0),A; INC IX; JR {next}"
MACHINE_CODE = {
    "FLAGS": "next: BIT 5,(IY+1); JR Z,{next}; RES 5,(IY+1); LD A,(23560);" + _STORE,
    "LAST_K": "next: XOR A; LD (23560),A; wait: HALT; LD A,(23560); OR A; JR Z,{wait};" + _STORE,
    "KEY_SCAN": """DI; next: CALL $028E; INC E; JR NZ,{next}
        down: CALL $028E; JR NZ,{down}; CALL $031E; JR NC,{down}
        DEC D; LD E,A; LD C,0; CALL $0333;"""
    + _STORE,
}
# Waits for no key and then for one, and logs which of 1 to 5 it was.
PORT_DIGITS = (
    f"DI; LD IX,{LOG}; LD BC,$F7FE; next: IN A,(C); CPL; AND 31; JR NZ,{{next}}"
    "\n down: IN A,(C); CPL; AND 31; JR Z,{down}; LD E,48; bit: INC E; RRA; JR NC,{bit}; LD A,E;"
    + _STORE
)
# Copies the eight half-rows to the log for ever.
PORT_GAME = f"""next: LD HL,{LOG}; LD BC,$FEFE
    row: IN A,(C); CPL; AND 31; LD (HL),A; INC HL; RLC B; JR C,{{row}}; JR {{next}}"""
INKEY_GAME = f"10 POKE {LOG},CODE INKEY$: GO TO 10"
INPUTS = '10 LET t$=""\n20 INPUT LINE a$: LET t$=t$+a$+"/": GO TO 20'


def reader(kind):
    if kind in MACHINE_CODE:
        return running(CALL_IT, f"LD IX,{LOG}; SET 3,(IY+1);" + MACHINE_CODE[kind])
    return running(_START + ONCE_EACH[kind])


def log(machine):
    return machine.memory[LOG : LOG + 2000].partition(b"\0")[0].decode()


def as_text(machine, text):
    machine.keyboard.type(presses(text))


def as_taps(machine, text):
    for chord in presses(text):
        machine.keyboard.press("finger", chord)
        machine.keyboard.release("finger")


def with_rollover(machine, text):
    """Twenty-five keys a second, each down before the last is up."""
    for finger, chord in enumerate(presses(text)):
        machine.keyboard.press(str(finger), chord)
        machine.run(1)
        machine.keyboard.release(str(finger - 1))
        machine.run(1)
    machine.keyboard.release()


def finish(machine):
    assert machine.run_until(lambda: machine.keyboard.idle)
    machine.run(60)


each_way = pytest.mark.parametrize("enter", [as_text, as_taps, with_rollover])


@each_way
@pytest.mark.parametrize("kind", [*ONCE_EACH, *MACHINE_CODE])
def test_each_key_arrives_once_and_in_order(kind, enter):
    machine = reader(kind)
    enter(machine, TEXT)
    finish(machine)
    assert log(machine) == TEXT


@pytest.mark.parametrize("kind", ["wait for release", "slow game", "PEEK and wipe"])
def test_no_key_is_lost_wherever_in_the_program_a_frame_ends(kind):
    text = "".join(Random(1).choices("14qpamz0", k=700))
    machine = reader(kind)
    assert type_text(machine, text)
    machine.run(20)
    assert log(machine) == text


@each_way
@pytest.mark.parametrize(
    "wait",
    [
        "10 IF PEEK 23556<>255 THEN GO TO 10\n20 IF PEEK 23556=255 THEN GO TO 20",
        "10 POKE 23611,204\n20 IF PEEK 23611<224 THEN GO TO 20",
    ],
    ids=["KSTATE", "FLAGS"],
)
def test_basic_may_watch_the_other_system_variables(wait, enter):
    machine = running(f"{_START}{wait}\n30 LET k$=CHR$ PEEK 23560: {_KEEP}: GO TO 10")
    enter(machine, TEXT)
    assert machine.settle()
    assert log(machine) == TEXT


def test_the_keys_stay_as_they_are_through_a_scan_that_the_frame_cuts():
    machine = running('10 IF INKEY$="" THEN FOR i=0 TO RND*3: NEXT i: GO TO 10\n20 GO TO 20')
    assert machine.run_until(lambda: rom.KEY_LINE < machine.cpu.pc < rom.KEY_LINE + 20)
    machine.keyboard.press("finger", ("A",))
    assert [matrix(machine, 1), matrix(machine, 1)] == [0, wired("A")]


@each_way
def test_three_in_a_row_gets_every_move(tapes, enter):
    machine = running((tapes / "three.bas").read_text())
    enter(machine, "14253")
    assert machine.settle()
    assert value(machine, "b()") == [1, 1, 1, 2, 2, 0, 0, 0, 0]


@each_way
def test_input_gets_every_character(enter):
    text = f"{TEXT} [[]]{{}}~|\\©£↑▚█Ⓐ"
    machine = running(INPUTS)
    enter(machine, escape_braces(text) + "\n\nxy{DELETE}{LEFT}w\n")
    finish(machine)
    assert value(machine, "t$") == f"{text}//wx/"


def test_a_long_paste_arrives_whole_though_the_editor_slows():
    text = "".join(Random(2).choices("aab 1,[", k=250))
    machine = running(INPUTS)
    as_text(machine, text + "\n")
    assert machine.settle()
    assert value(machine, "t$") == text + "/"


@each_way
def test_each_key_answers_one_scroll_prompt(enter):
    machine = running("10 FOR n=1 TO 200: PRINT n: NEXT n")
    enter(machine, "yyy")
    assert machine.settle()
    assert (rows(machine)[21], rows(machine)[23]) == ("88", "scroll?")


@each_way
@pytest.mark.parametrize(
    "lines",
    [
        f'10 LET k$=INKEY$: IF k$<>"" THEN {_KEEP}\n20 GO TO 10',
        "".join(f'1{n} IF INKEY$="{n}" THEN LET k$="{n}": {_KEEP}\n' for n in range(1, 6))
        + "20 GO TO 10",
    ],
)
def test_a_tight_loop_sees_each_key_in_order(lines, enter):
    machine = running(_START + lines)
    enter(machine, "1425315")
    finish(machine)
    assert "".join(key for key, _ in groupby(log(machine))) == "1425315"


@pytest.mark.parametrize("enter", [as_text, as_taps])
def test_machine_code_that_reads_the_port_gets_each_key(enter):
    machine = running(CALL_IT, PORT_DIGITS)
    enter(machine, "1142255331")
    finish(machine)
    assert log(machine) == "1142255331"


@each_way
@pytest.mark.parametrize("busy", ["", f"{BUSY}: ", "BEEP .5,0: ", "CLS: "])
@pytest.mark.parametrize("first", ["PAUSE 0", "PAUSE 500", 'IF INKEY$="" THEN GO TO 10'])
def test_typing_ahead_reaches_input_after_any_key(first, busy, enter):
    machine = running(f"10 {first}\n20 {busy}INPUT a$: {busy}INPUT b")
    enter(machine, "xxyz\n112\n")
    finish(machine)
    assert (value(machine, "a$"), value(machine, "b")) == ("xyz", 112)


@pytest.mark.parametrize("turns", range(60, 68))
@pytest.mark.parametrize("then", ["INPUT a$", "INPUT 'a$", "PAUSE 0: LET a$=INKEY$+INKEY$"])
def test_a_key_pressed_in_a_busy_spell_waits_and_does_not_repeat(then, turns):
    machine = running(f"10 LET a$=INKEY$: {BUSY}: FOR i=1 TO {turns}: NEXT i: {then}")
    machine.run(5)
    as_taps(machine, "qq\n")
    finish(machine)
    assert value(machine, "a$") == "qq"


def test_the_interrupt_is_not_taken_for_busy_machine_code_that_watches_flags():
    delay = "LD B,40; rest: HALT; DJNZ {rest}; RET"
    machine = running("10 LET a$=INKEY$: RANDOMIZE USR 32768: INPUT a$", delay)
    machine.run(5)
    as_taps(machine, "abc\n")
    finish(machine)
    assert value(machine, "a$") == "abc"


@pytest.mark.parametrize("turns", range(60, 68))
def test_a_key_that_outlasts_the_program_is_a_keyword_to_the_editor(turns):
    machine = running(f"10 CLS: LET a$=INKEY$: FOR i=1 TO {turns}: NEXT i")
    machine.run(10)
    as_taps(machine, "p6*7\n")
    assert machine.settle()
    assert rows(machine)[0] == "42"


def test_a_key_repeats_in_input_only_under_a_finger():
    machine = settled(INPUTS)
    machine.keyboard.press("finger", ("A",))
    machine.run(58)
    machine.keyboard.release("finger")
    type_text(machine, "b\n")
    assert value(machine, "t$") == "aaaaaab/"  # at once, after 35 frames, and then every 5


# Action games


def matrix(machine, frames):
    machine.run(frames)
    return int.from_bytes(machine.ula.keys[:], "little")


def ports_saw(machine, frames=2):
    machine.run(frames)
    return int.from_bytes(machine.memory[LOG : LOG + 8], "little")


def inkey_saw(machine, frames):
    """What the game saw in each frame."""
    return [(machine.run(1), machine.memory[LOG])[1] for _ in range(frames)]


def test_a_held_key_is_seen_at_once_and_until_it_is_released():
    machine = settled(INKEY_GAME)
    machine.keyboard.press("finger", ("P",))
    assert set(inkey_saw(machine, 2 * LIVE_PATIENCE)[1:]) == {ord("p")}
    machine.keyboard.release("finger")
    assert inkey_saw(machine, 2)[-1] == 0


def test_a_key_held_through_a_tap_on_another_comes_back():
    machine = settled(INKEY_GAME)
    machine.keyboard.press("left", ("O",))
    machine.run(20)
    machine.keyboard.press("fire", ("M",))
    assert inkey_saw(machine, 2)[-1] == ord("m")
    machine.keyboard.release("fire")
    assert inkey_saw(machine, 20)[-1] == ord("o")


@pytest.mark.parametrize("fire", [("M",), BREAK])
def test_a_port_reader_sees_chords_come_and_go_within_two_frames(fire):
    machine, held = settled(CALL_IT, PORT_GAME), []
    for keys in (("Q",), ("P",), fire):
        machine.keyboard.press(keys[-1], keys)
        held += keys
        assert ports_saw(machine) == wired(held)
    machine.run(5)
    machine.keyboard.release("P")
    assert ports_saw(machine) == wired(["Q", *fire])
    machine.keyboard.release()
    assert ports_saw(machine) == 0


def test_a_game_that_uses_inkey_as_well_as_in_gets_chords():
    listing = f"10 POKE {LOG},IN 64510: LET a=SIN 1: LET k$=INKEY$: LET a=SIN 1: GO TO 10"
    for delay in range(6):
        machine = running(listing)
        machine.keyboard.press("up", ("Q",))
        machine.run(20 + delay)
        machine.keyboard.press("right", ("W",))
        machine.run(10)
        assert machine.memory[LOG] & 31 == 0b11100


@pytest.mark.parametrize("gap", range(8))
def test_overlapping_arrows_never_type_a_digit(gap):
    game, editor, seen = settled(INKEY_GAME), settled(INPUTS), []
    type_text(editor, "ab")
    for step in ("LEFT", "RIGHT", "-LEFT", "-RIGHT"):
        for keyboard in (game.keyboard, editor.keyboard):
            keyboard.press(step, NAMED[step]) if step in NAMED else keyboard.release(step[1:])
        seen += inkey_saw(game, gap)
        editor.run(gap)
    seen += inkey_saw(game, 20)
    assert [code for code, _ in groupby(seen) if code] == [8, 9]
    type_text(editor, "c\n")
    assert value(editor, "t$") == "abc/"


# The authentic layout, where a shift has a finger of its own


@pytest.mark.parametrize("gap", [0, 1, 3, 12])
def test_shifts_as_fingers_type_capitals_symbols_and_extended_mode(gap):
    machine, shifts = settled(INPUTS), []
    script = "CAPS A -A B -CAPS -B C -C SYMBOL M -M M -M CAPS -CAPS Y -Y -SYMBOL CAPS -CAPS D -D"
    for step in script.split():
        if step[0] == "-":
            machine.keyboard.release(step[1:])
            shifts = [shift for shift in shifts if shift != step[1:]]
        else:
            machine.keyboard.press(step, (*shifts, step))
            shifts += [step] * (len(step) > 1)
        machine.run(gap)
    type_text(machine, "\n")
    assert value(machine, "t$") == "ABc..[d/"


def test_a_shift_does_not_delay_its_key():
    machine = settled(INKEY_GAME)
    machine.keyboard.press("shift", ("CAPS",))
    machine.run(1)
    machine.keyboard.press("key", NAMED["LEFT"])
    assert inkey_saw(machine, 2)[-1] == 8


def test_a_shift_alone_does_not_block_a_program_that_cannot_see_it():
    machine = reader("PEEK until")
    as_taps(machine, "{CAPS}a{SYMBOL}b")
    finish(machine)
    assert log(machine) == "ab"


# Programs that do not read


def test_break_skips_the_queue():
    machine = running("10 GO TO 10")
    as_text(machine, "abc")
    machine.keyboard.press("finger", BREAK)
    machine.run(2)
    assert machine.report.code == "L"
    machine.run(100)
    assert rows(machine)[23] == "L BREAK into program, 10:1"


@pytest.mark.parametrize("before", [0, 70, LIVE_PATIENCE + 10])
def test_a_typed_break_gets_past_keys_that_nothing_reads(before):
    machine = running("10 GO TO 10")
    as_text(machine, "a")
    machine.run(before)
    as_text(machine, "bc{BREAK}")
    machine.run(52)
    assert machine.report.code == "L"


def test_a_typed_break_waits_its_turn_behind_keys_that_are_read():
    machine = reader("wait for release")
    type_text(machine, TEXT + "{BREAK}")
    assert (log(machine).rstrip(), machine.report.code) == (TEXT, "L")


def test_a_backlog_that_nothing_reads_is_dropped_and_later_keys_count():
    machine = running("10 FOR i=1 TO 2000: NEXT i: INPUT a$")
    as_taps(machine, "old")
    machine.run(LIVE_PATIENCE)
    assert not machine.keyboard.idle
    machine.run(1)
    assert machine.keyboard.idle
    assert machine.settle()
    as_taps(machine, "new\n")
    finish(machine)
    assert value(machine, "a$") == "new"


def test_once_a_backlog_is_dropped_fingers_work_the_keys_directly():
    machine = running(CALL_IT, f"again: LD A,(23556); LD ({LOG}),A; JR {{again}}")
    as_taps(machine, "a")
    machine.run(LIVE_PATIENCE + 1)
    machine.keyboard.press("finger", ("B",))
    assert inkey_saw(machine, 2)[-1] == ord("B")


def test_a_script_waits_longer_and_is_told_when_its_keys_go_unread():
    assert type_text(running("10 FOR i=1 TO 2000: NEXT i: INPUT a$"), "a")
    machine = running("10 GO TO 10")
    assert not type_text(machine, "a")
    assert (machine.keyboard.idle, machine.keyboard.patience) == (True, LIVE_PATIENCE)


def test_the_backlog_is_bounded():
    keyboard = Keyboard()
    keyboard.type([("A",)] * (MAX_BACKLOG + 1))
    assert len(keyboard.queue) == MAX_BACKLOG
