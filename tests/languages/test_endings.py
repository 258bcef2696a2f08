"""How machine code ends, which row is blamed, and the tricks that must not be."""

import pytest

from runhere.languages.endings import ending_of
from runhere.languages.run_notes import notes_on
from runhere.machine.loading import load
from runhere.machine.power import new_machine
from runhere.machine.script import type_text
from support.listings import read_program
from support.tab import Tab

FILL = "ld hl,{}/ld de,{}+1/ld bc,{}/ld (hl),{}/ldir"
PATCH = "ld a,$3C/ld (p1),a/p1: nop/"  # which makes that NOP an INC A
IM2 = "ld hl,$FE00/ld de,$FE01/ld bc,256/ld (hl),$FD/ldir/ld a,$FE/ld i,a/im 2/"
IM2 += "{}/y: {}/org $FDFD/jp y"


def source(text):
    return f" org 32768/{text}".replace("/", "\n ")


def played(text, frames=30, engine="compiled"):
    """The machine, the ending and the notes. A slash stands for a new row, and ORG is row 1."""
    machine, tape = new_machine(engine), read_program(source(text).encode(), "a.asm")
    load(machine, tape, "a.asm")
    machine.run(frames)
    return machine, ending_of(machine, tape.code), notes_on(machine, tape, with_ending=False)


def fill(start, count, value=0):
    return FILL.format(start, start, count, value)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("di/ret", 3, "Put EI before the RET"),
        ("di/halt/ret", 3, "interrupts are off"),
        ("nop/inc a", 3, "ran off the end"),
        ("nop/db 199", 2, "ran off the end"),
        ("nop/org 40000/ret", 2, "ran off the end"),
        ("nop/call 3435", 3, "ran off the end"),
        ("call x/x: call 3435/db 199", 3, "ran off the end"),
        ("halt", 2, "ran off the end"),
        ("ld a,1/db 'Hello there'", 2, "ran off the end"),
        ("call x/ret/x: nop/jp 50000", 5, "went to $C350, where there is no code"),
        ("call t/ret/t: db 'Hi there',0", 2, "Line 2 went to data"),
        ("jp t/nop/nop/ret/t: db 'Hi there',0", 2, "Line 2 went to data"),
        ("ld hl,t/jp (hl)/x: ret/t: dw x", 3, "Line 3 went to data"),
        ("nop/db 237,255/jp 0", 4, "was reset"),
        ("nop/jp 0", 3, "was reset"),
        # An interrupt in mode 2 that has nowhere to go
        ("im 2/x: halt/jr x", 4, "stored at $3FFF, which is $003C"),
        ("ld a,$FE/ld i,a/im 2/x: halt/jr x", 6, "stored at $FEFF, which is $0000"),
        ("ld a,$FE/ld i,a/im 2/ret", 5, "mode 2 had no routine"),
        ("ld hl,y/ld ($FE00),hl/ld a,$FE/ld i,a/im 2/jr $/y: ei/reti", 7, "stored at $FEFF"),
        (IM2.partition("{")[0] + "jr $", 10, "which is $FDFD"),
        ("di/im 2/ld b,9/x: djnz x/ld hl,9/push hl/nop/ret", 9, "that line 7 pushed"),
        # A forgotten POP, whatever was pushed
        ("ld hl,t/call s/ret/s: push hl/ret/t: db 'Hello',0", 6, "that line 5 pushed"),
        ("ld hl,t/call s/ret/s: push hl/ret/t: db 'ABCDE'/x: ret", 6, "that line 5 pushed"),
        ("push hl/ret", 3, "that line 2 pushed"),
        ("push af/ret", 3, "that line 2 pushed"),
        ("push bc/ret", 3, "that line 2 pushed"),
        ("push ix/nop/ret", 4, "that line 2 pushed"),
        ("call x/ret/x: ld b,17/push bc/ret", 6, "that line 5 pushed"),
        ("call x/ret/x: ld bc,100/push bc/inc a/ret", 7, "that line 5 pushed"),
        ("call x/ret/x: ld de,50000/push de/ret z/ret", 6, "went to $C350"),
        ("call x/ret/x: ld hl,16384/push hl/ret", 6, "that line 5 pushed"),
        ("call x/ret/x: ld hl,22528/push hl/ret", 6, "that line 5 pushed"),
        ("ld hl,50000/push hl/jp 3435", 4, "that line 3 pushed"),
        ("xor a/ld (x),a/x: inc a/ld hl,9/push hl/nop/ret", 8, "that line 6 pushed"),
        # An extra one, and a stack that has moved
        ("pop bc/ret", 2, "The POP in line 2 took the return address"),
        ("push bc/pop bc/pop de/pop hl/ret", 4, "The POP in line 4 took"),
        ("ld bc,50000/push bc/call x/pop bc/ret/x: pop hl/ret", 7, "The POP in line 7 took"),
        ("ld sp,50000/ret", 3, "Line 2 moved SP"),
        # Overflow
        ("x: call x", 2, "overflowed. Line 2 calls itself"),
        ("ld sp,65000/x: nop/call x", 4, "overflowed. Line 4 calls itself"),
        ("x: call y/y: push hl/pop hl/jr x", 2, "overflowed. Line 2 calls"),
        ("x: push hl/call y/jr x/y: ret", 2, "overflowed. Line 2 pushes"),
        ("ld sp,top/ld hl,0/push hl/push hl/jr x/x: jr $/db 0/top:", 5, "pushed it onto the pro"),
        ("ld sp,16384/call x/x: ret", 3, "Line 3 pushed it onto the ROM"),
        # Writing where it must not
        ("ld hl,22528/x: ld (hl),16/inc hl/jr x", 3, "and the program"),
        (fill(16384, 32768) + "/ret", 6, "over the system variables, BASIC, the stack and the pro"),
        (fill(16384, 8000) + "/ret", 6, "Line 6 wrote over the system variables and BASIC"),
        (fill(23734, 200, 255) + "/ld a,2/call 5633/ld a,65/rst 16/ret", 6, "wrote over BASIC"),
        (fill(32000, 767) + "/ret", 6, "Line 6 wrote over the stack"),
        ("ld hl,t/ld b,9/x: ld (hl),0/inc hl/djnz x/jr go/t: ds 4/go: ret", 4, "over the program"),
        ("xor a/ld (score),a/call score/ret/score: ret", 3, "Line 3 wrote over the program"),
        # A mistake that comes after an instruction was rewritten on purpose
        (PATCH + "ld a,1", 5, "ran off the end"),
        (PATCH + "ld hl,50000/jp (hl)", 6, "went to $C350"),
        (PATCH + "x: call x", 5, "Line 5 calls itself"),
        (PATCH + "jp 0", 5, "was reset"),
    ],
)
def test_each_crash_is_blamed_on_its_cause(text, line, words):
    _, ending, _ = played(text)
    assert words in str(ending)
    assert (ending.line, ending.crashed) == (line, True)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("ld bc,42/ret", 3, "BC held 42"),
        ("jp 3435", 2, "returned to BASIC"),
        ("exx/ld hl,1/exx/ret", 5, "save it before EXX"),
        ("ld bc,$0505/ld de,$0101/call $24BA/ret", 5, "A routine in the ROM has changed it"),
        ("nop/rst 8/db 5", 3, 'It says "6 Number too big".'),
    ],
)
def test_other_ends_are_explained(text, line, words):
    _, ending, _ = played(text)
    assert words in str(ending)
    assert (ending.line, ending.crashed) == (line, False)


def test_the_report_that_stopped_the_code_is_told_after_basic_has_made_another():
    machine, tape = new_machine(), read_program(source("nop/rst 8/db 5").encode(), "a.asm")
    load(machine, tape, "a.asm")
    machine.run(10)
    type_text(machine, "p1{ENTER}")
    machine.run(100)
    assert machine.report.code == "0"
    assert 'It says "6 Number too big".' in str(ending_of(machine, tape.code))


@pytest.mark.parametrize(
    "text",
    [
        "ld hl,x/push hl/ret/x: ret",
        "ld hl,3435/push hl/ret",
        "ld a,2/ld hl,8859/push hl/ret",
        "ld hl,x/push hl/jp 3435/x: ret",
        "ld a,2/ds 400/ret",
        "ld a,$C9/ld (x+2),a/call y/ret/y: xor a/x:",
        "ld hl,x/ld de,50000/ld bc,2/ldir/ld hl,50000/push hl/ret/x: inc a/ret",
        "ld hl,x/ld de,16384/ld bc,2/ldir/jp 16384/x: inc a/ret",
        "ld hl,x/push hl/ret/x: db $3C,$3C,$3C,$3C,$C9",
        "ld hl,x/ld (hl),0/x: halt/ld a,5/ld (y+1),a/y: ld b,0/ret",
        "ld hl,(x)/ld (y),hl/y: nop/nop/ret/x: inc a/inc b",
        "call s/db 1,2,0/ret/s: pop hl/x: ld a,(hl)/inc hl/or a/jr nz,x/jp (hl)",
        "call s/db 1/ret/s: ex (sp),hl/inc hl/ex (sp),hl/ret",
        "call s/db 1/ret/s: pop hl/inc hl/push hl/ret",
        "call s/db 'tail',0/s: pop hl/ret",
        "call s/ret/s: pop hl/jp (hl)",
        "call x/x: pop hl/ld b,h/ld c,l/ret",
        "ld (x+1),sp/ld sp,top/call s/halt/x: ld sp,0/ret/s: push bc/pop bc/ret/ds 64/top:",
        "pop hl/ld (t),sp/ld sp,65000/call s/ld sp,(t)/push hl/s: ret/t: dw 0",
        "di/ld (x+1),sp/ld sp,22528/ld b,0/y: push hl/djnz y/x: ld sp,0/ei/ret",
        "ld b,200/call s/ret/s: dec b/ret z/push bc/call s/pop bc/ret",
        "ld a,7/ld (23693),a/ld hl,(23613)/ld (23613),hl/ld a,244/ld (23739),a/ret",
        "db $21/x: inc a/inc b/ret",
        IM2.format("halt/ret", "jp 56"),
        IM2.partition("{")[0].replace("$FD", "$FC") + "halt/ret/org $FD00/jp 56",
        "ld hl,56/ld ($FEFF),hl/ld a,$FE/ld i,a/im 2/halt/ret",
    ],
)
def test_a_correct_program_is_never_accused(text):
    _, ending, notes = played(text)
    assert (ending.is_plain, notes) == (True, []), ending


@pytest.mark.parametrize(
    "text",
    [
        "again: call x/go: halt/jr again/x: ret/end go",
        "go: halt/ld hl,go/push hl/ld hl,x/jp (hl)/x: inc e/ret",
        "go: ld bc,go/push bc/ret",
        "go: nop/ds 100/jr go",
        "di/" + fill(23552, 2000) + "/x: inc a/jr x",
    ],
)
def test_a_trick_that_goes_on_is_not_taken_for_a_crash(text):
    assert played(text)[1] is None


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (
            "ld hl,7/ld (t),hl/jr x/t: db 0/x: ld a,2/ret",
            "Line 3 wrote two bytes to a label of one",
        ),
        (
            "call x/nop/nop/ret/x: pop hl/ret",
            "Line 6 popped a return address, so lines 3 to 5 never",
        ),
        ("nop/x: ld b,5/djnz x/ret", "still running in lines 3 and 4, with no input or output"),
        ("di/x: inc a/inc b/nop/jr x", "still running in lines 3 to 6"),
        ("ld bc,$FFFD/out (c),a/ret", "the AY sound chip"),
    ],
)
def test_what_may_be_meant_gets_only_a_note(text, note):
    _, ending, [found] = played(text, 160)
    assert note in found
    assert not (ending and ending.crashed)


@pytest.mark.parametrize(
    "text",
    ["jr $", "x: in a,(254)/jr x", "x: ld a,(23560)/jr x", "x: halt/inc a/out (254),a/jr x"],
)
def test_a_loop_that_waits_reads_or_shows_something_gets_no_note(text):
    assert played(text, 320)[1:] == (None, [])


@pytest.mark.parametrize(
    ("text", "waits"),
    [
        ("jr $", True),
        ("x: halt/jr x", True),
        ("x: halt/inc a/jr x", False),
        (IM2.format("x: halt/jr x", "push af/inc e/pop af/ei/reti"), True),
        (IM2.format("x: halt/inc d/jr x", "ei/reti"), False),
    ],
)
def test_a_loop_that_does_nothing_counts_as_waiting(text, waits):
    machine, ending, _ = played(text)
    assert (machine.waiting, ending) == (waits, None)


@pytest.mark.parametrize("text", ["di/halt", "call x/ret/x: ld b,17/push bc/ret", "pop bc/ret"])
def test_the_reference_engine_sees_the_same_end(text):
    new_machine()
    assert played(text, 1, "python")[1] == played(text, 1)[1]


@pytest.mark.parametrize(
    "text", ["ld hl,9/push hl/nop/ret", "exx/ld hl,0/exx/ret", "x: ld b,5/djnz x", "rst 8/db 5"]
)
def test_run_the_page_and_a_try_say_the_same(text, write, runhere):
    _, ending, notes = played(text, 160)
    said = str(ending or notes[0])[:-1]
    attempt = '[[try]]\nname = "it"\nborder = 2\npoke = { 50000 = [1, 2] }'
    write({"c/course.toml": "version = 2", "c/a.asm": source(text), "c/a.toml": attempt})
    tab = Tab("play.html")
    tab.open(source(text), 5, "a.asm")
    verdict = runhere("check", "c").err
    assert said in runhere("run", "c/a.asm").err
    assert said in tab.text("report") + tab.text("notice")
    assert said in verdict
    assert ("10:" not in verdict.partition("+--")[0], "50000 = 1, 2" in verdict) == (True, True)
    assert ("Pause can" in tab.text("notice")) == (not ending)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("padding", ""),
        ("generated", ""),
        ("other-hl", "HL'"),
        ("ay-chip", "AY"),
        ("fills-memory", "Line 3 wrote over"),
        ("long-ldir", "Line 6 wrote over the system variables"),
        ("word-into-byte", "changed the instruction in line 6"),
        ("forgotten-pop", "The RET in line 6 took the value that line 5 pushed"),
        ("extra-pop", "Line 6 popped a return address, so lines 3 to 5 never ran"),
        ("deep-stack", "Line 2 calls itself"),
        ("endless", "lines 3 and 4"),
    ],
)
def test_the_outside_cases(outside, runhere, name, words):
    said = runhere("run", outside / f"inputs/assembly/{name}.asm").err
    assert words in said if words else not said
