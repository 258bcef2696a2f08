"""Assembly in the page: editing it, and stepping through it either way."""

import re
from random import Random

import pytest

from runhere.formats import tap
from support.listings import read_program
from support.tab import LocalStorage, Tab, words

PROGRAM = """\
        org 32768
start:  ld a,2
        call 5633
        call twice
        ld hl,16384
        ld de,16385
        ld bc,99
        ldir
wait:   halt
after:  ld hl,score
        inc (hl)
        jr wait
twice:  push bc
        ld a,'!'
        rst 16
        pop bc
        ret
score:  db 0,7
big:    dw 1000
"""
OWN_INTERRUPTS = """\
        org 32768
        ld a,$90
        ld i,a
        im 2
wait:   halt
        jr wait
        org $90FF
        dw handler
handler: inc b
        ei
        reti
"""


def watched(text=PROGRAM, stops="start", name="a.asm"):
    tab = Tab("play.html")
    tab.open(text, name=name)
    tab.send("toggle_watch")
    tab.send("breakpoints", value=stops)
    tab.send("reset")
    tab.wait(0.5)
    return tab


def place(tab, *events):
    for event in events:
        tab.send(event)
        tab.wait(0.2)
    return tab.text("place").removeprefix("Paused at ").strip(".\xa0").removeprefix("line ")


def changed(tab, table="registers"):
    return re.findall(
        r">([\w']+)</(?:dt|th)>(?:<dd>|<td>.{,150}?</button>)<mark>", html(tab, table)
    )


def html(tab, element):
    return tab.shown[element]["innerHTML"]


def test_a_step_is_one_instruction_and_the_rom_is_passed_over():
    tab = watched()
    assert (tab.state, tab.marked("running") & {"line-2"}) == ("paused", {"line-2"})
    assert [place(tab, "step") for _ in range(6)] == ["3", "4", "13", "14", "15", "16"]
    assert "!" in tab.screen
    assert [place(tab, "step_back") for _ in range(6)] == ["15", "14", "13", "4", "3", "2"]
    assert "!" not in tab.screen
    assert place(tab, "step_back").startswith("No earlier")


def test_over_and_out():
    tab = watched(stops="4 8")
    assert [place(tab, each) for each in ("step_over", "pause")] == ["5", "8"]
    assert [place(tab, each) for each in ("step", "step_over")] == ["8", "9"]
    assert place(watched(stops="14"), "step_out") == "5"


@pytest.mark.parametrize(
    ("rows", "event", "line"),
    [
        ("s: call x/jr $/x: pop hl/nop/push hl/ret", "step_over", "3"),
        ("s: call x/db 1/jr $/x: pop hl/inc hl/jp (hl)", "step_over", "4"),
        ("xor a/s: call nz,s/jr $", "step_over", "4"),
        ("call x/jr $/x: push bc/s: pop bc/call y/nop/y: ret", "step_out", "3"),
        ("ld sp,60000/halt/di/s: ld sp,59990/nop/jr $", "step", "6"),
        ("proc/local s/jr x/s: nop/endp/proc/x: nop/local s/s: nop/endp", "tick", "10"),
    ],
)
def test_steps_through_tricks_with_the_stack(rows, event, line):
    assert place(watched(f" org 40000/{rows}".replace("/", "\n "), "s"), event) == line


def test_registers_the_stack_and_t_states():
    tab = watched()
    place(tab, "step")
    assert (changed(tab), tab.text("t-states")) == (["A", "PC"], "7")
    place(tab, "step", "step")
    assert tab.text("stack") == "$8008 (back to line 5) ← $2D2B (back to BASIC)"


def test_going_back_takes_no_t_states():
    tab = watched()
    place(tab, "step", "step", "step_back")
    assert tab.text("t-states") == ""
    place(tab, "step_back", "step")
    assert tab.text("t-states") == "7"


def test_a_breakpoint_after_halt_stops_once_in_each_frame():
    tab = watched(stops="after")
    frame = tab.machine.frames
    assert (place(tab, "pause"), tab.machine.frames - frame) == ("10", 1)
    assert [place(tab, "step") for _ in range(4)] == ["11", "12", "9", "10"]
    assert "line-10" in tab.marked("breakpoint")
    tab.send("toggle_breakpoint", line="10")
    assert tab.shown["breakpoints"]["value"] == ""


def test_a_write_stops_after_the_line_that_made_it():
    tab = watched(stops="(score)")
    assert place(tab) == "12, after line 11 wrote to score"
    assert place(watched(stops="(16384)")) == "16, after line 15 wrote to $4000"
    assert place(watched(" org 40000\n ld (x-1),hl\n jr $\nx: db 0", "(x)")).endswith("to x")


def test_any_number_of_breakpoints_and_those_that_are_nowhere():
    tab = watched(stops=" ".join(f"${n:X}" for n in range(0x8002, 0x8200)) + " 1 strat")
    assert (place(tab), tab.text("breakpoints-note")[-8:]) == ("3", "1, strat")


def test_the_rom_and_interrupts_are_entered_when_asked():
    tab = watched(stops="3")
    tab.send("into_rom", checked=True)
    assert place(tab, "step") == "$1601, in the ROM"
    assert "$1601 add a,a" in tab.text("disassembly")
    tab = watched(OWN_INTERRUPTS, "wait")
    assert [place(tab, "step") for _ in range(2)] == ["6", "5"]
    tab.send("into_interrupts", checked=True)
    assert [place(tab, "step") for _ in range(4)] == ["9", "10", "11", "6"]


def test_memory_and_registers_can_be_changed_while_paused():
    tab = watched(stops="after")
    assert "0, 7 $" in tab.text("variables")
    for name, value in ("score", "41,'a'"), ("big", "start+1"), ("B", "-1"), ("carry", "1"):
        tab.send("set_variable", name=name, value=value)
    assert (tab.machine.cpu.bc >> 8, tab.machine.cpu.f & 1) == (255, 1)
    place(tab, "step", "step")
    assert all(each in tab.text("variables") for each in ("42, 97", "32769"))
    assert changed(tab, "variables") == ["score"]


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("score", "1,2,3", "no room"),
        ("score", "256", "does not fit"),
        ("a", "256", "0 to 255"),
        ("scroe", "1", "no label scroe: did you mean score?"),
        ("5", "1", "in the ROM"),
    ],
)
def test_a_wrong_change_is_refused(name, value, cause):
    tab = watched()
    before = tab.machine.save()
    tab.send("set_variable", name=name, value=value)
    assert (cause in tab.text("variable-news"), tab.machine.save().core) == (True, before.core)


def test_stepping_back_restores_the_very_state_whatever_keys_came_between():
    tab, chance, seen = watched(stops="after"), Random(1), []
    for _ in range(40):
        if chance.random() < 0.3:
            tab.type("a")
        machine = tab.machine
        seen.append((machine.clock, machine.cpu.pc, machine.memory[:]))
        place(tab, "step")
    for state in reversed(seen):
        tab.send("step_back")
        assert (machine.clock, machine.cpu.pc, machine.memory[:]) == state


def test_running_slowly_goes_by_instruction():
    tab = watched()
    tab.send("toggle_slow")
    tab.wait(1)
    assert tab.marked("running") == {"line-14"}


def test_a_crash_pauses_a_watched_program_and_can_be_stepped_back_from():
    tab = watched(" org 40000\n nop\n inc a", "")
    assert (tab.state, tab.marked("faulty")) == ("paused", {"line-3"})
    assert "ran off the end" in tab.text("ending-headline")
    assert "ran off the end" in tab.heard()[-1]
    assert (place(tab, "step_back"), tab.visible("ending")) == ("3", False)


def test_a_tape_with_no_source_is_disassembled():
    tab = Tab("play.html")
    tab.open(tap.write(read_program(PROGRAM.encode(), "a.asm")), name="a.tap")
    tab.send("toggle_watch")
    assert tab.shown["machine-code"]["checked"] is True
    tab.send("toggle_breakpoint", line="$8014")
    assert (place(tab, "tick", "step"), place(tab, "step_back")) == ("$8017", "$8014")
    assert "$8013 halt$8014 ld hl,$8020" in tab.text("disassembly")


def test_a_breakpoint_stays_with_its_line_when_rows_are_added():
    tab = watched(stops="5")
    tab.edit("; a title\n" + PROGRAM)
    assert (place(tab, "run_changes"), tab.shown["breakpoints"]["value"]) == ("6", "6")


def test_of_two_rows_alike_only_the_wrong_one_is_marked():
    tab = watched()
    tab.edit(" org 40000\nx: nop\n jr x\n ds 200\n jr x")
    tab.send("run_changes")
    assert ["refused" in row for row in tab.layer] == [False] * 4 + [True]


def test_completion_keeps_the_case():
    tab = watched()
    tab.edit(" DJ")
    tab.send("suggest")
    assert tab.editor == " DJNZ "


def test_drafts_links_and_downloads():
    tab = Tab("assembly/border/index.html", LocalStorage())
    tab.send("edit")
    text = tab.editor.replace("equ 2\n", "equ 4\n")
    tab.edit(text)
    link = tab.share()
    assert "#listing=asm1." in link
    assert tab.download("listing") == ("border.asm", text.encode())
    fragment = link[link.index("#") :]
    for other in tab.reload(), Tab(f"play.html{fragment}"), Tab(f"three/index.html{fragment}"):
        other.send("run")
        other.wait(0.5)
        assert other.machine.ula.beam.border == 4
        assert other.shown["ide"]["@data-language"] == "assembly"


def test_basic_opened_in_an_assembly_lesson_leaves_its_draft_alone():
    tab = Tab("assembly/border/index.html", LocalStorage())
    tab.edit(" org 40000\n ret")
    tab.open('10 PRINT "mine"')
    assert ("mine" in tab.screen, tab.shown["ide"]["@data-language"]) == (True, "basic")
    tab.send("go_home")
    assert tab.editor == " org 40000\n ret"


def test_the_exercise_is_marked_by_its_labels_wherever_they_move():
    tab = Tab("assembly/winner/index.html", LocalStorage())
    starter = tab.editor

    def checked(text):
        tab.edit(text)
        tab.send("check")
        tab.wait(2)
        return tab.text("marks")

    assert checked(starter).startswith("1 of 4")
    assert "(winner) is 1, not 0" in tab.text("try-1")
    checked(starter.replace("winner", "victor"))
    assert "there is no label winner" in tab.text("try-0")
    checked(starter.replace("winner: defb 0", "winner: defb 0\nboard: nop"))
    assert "board.asm, row 2, column 1: board is defined already" in tab.text("problems")
    mended = starter.replace("; the third square?", "ld a,(ix+2)\n call square\n cp c\n jr nz,next")
    assert checked(mended).startswith("4 of 4")
    tab.edit(starter)
    for event in ("next_hint",) * 3 + ("toggle_solution",):
        tab.send(event)
    assert "ld a,(ix+2)" in words(html(tab, "difference"))


def test_once_inside_its_own_interrupt_routine_a_step_stays_there():
    tab = watched(OWN_INTERRUPTS, "handler")
    events = "step", "step", "step_back", "step", "step"
    assert [place(tab, each) for each in events] == ["10", "11", "10", "11", "6"]
    tab = watched(OWN_INTERRUPTS.replace("inc b", "ld (50000),a"), "(50000)")
    assert place(tab) == "10, after line 9 wrote to $C350"


def test_a_file_with_other_comments_is_not_hidden_by_an_old_draft():
    tab = Tab("play.html", LocalStorage())
    tab.open(" org 40000\n ret ; one", name="a.asm")
    tab.edit(" org 40000\n ret ; mine")
    tab = tab.reload()
    tab.open(" org 40000\n .warning mind\n ret", name="a.asm")
    assert tab.text("tape-notice") == "a.asm:2:2: warning: mind"
    tab = tab.reload()
    tab.open(" org 40000\n ret ; two", name="a.asm")
    assert tab.editor.endswith("two")


def test_the_registers_are_as_the_last_ret_left_them():
    tab = watched(" org 40000\n ld a,6\n ld b,7\n add a,b\n ret", "")
    assert tab.text("registers").startswith("A$0D 13BC$07")
    tab.send("pause")
    tab.send("set_variable", name="a", value="1")
    assert "the program has ended" in tab.text("variable-news")


@pytest.mark.parametrize("event", ["step", "step_over"])
def test_the_first_step_after_pause_runs_the_row_that_is_shown(event):
    tab = watched(" org 40000\nx: inc a\n inc b\n jr x", "")
    for _ in range(5):
        line = int(place(tab, "pause"))
        assert int(place(tab, event)) == {2: 3, 3: 4, 4: 2}[line]
        place(tab, "pause")


@pytest.mark.parametrize("name", ["a.tap", "a.asm"])
@pytest.mark.parametrize("stop", ["8014", "32788", "$8014"])
def test_an_address_may_be_typed_as_the_disassembly_shows_it(name, stop):
    tab, tape = Tab("play.html"), tap.write(read_program(PROGRAM.encode(), "a.asm"))
    tab.open(tape if name == "a.tap" else PROGRAM, name=name)
    tab.send("toggle_watch")
    tab.send("breakpoints", value=stop)
    tab.wait(0.2)
    assert (tab.state, tab.machine.cpu.pc) == ("paused", 0x8014)
    assert tab.text("breakpoints-note") == ("8014 is taken as $8014." if stop == "8014" else "")


def test_inside_a_macro_the_row_that_called_it_is_shown():
    tab = watched(" org 40000\nbump macro\n inc a\n endm\n bump\n bump\n jr $", "3")
    assert (place(tab), tab.marked("calling")) == ("3, in the macro called by line 5", {"line-5"})
    assert (place(tab, "step")[-1], tab.marked("calling")) == ("6", {"line-6"})
    assert (place(tab, "step"), tab.marked("calling")) == ("7", set())
