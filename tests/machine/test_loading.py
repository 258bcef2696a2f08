from struct import pack

import pytest

from runhere import RunHereError, Spectrum, formats
from runhere.formats import read
from runhere.formats.signal import runs
from runhere.formats.tape import Data
from runhere.hardware.rom48 import rom
from runhere.hardware.spectrum48 import SPECTRUM_48K
from runhere.languages.basic.tape import basic_in
from runhere.machine.deck import Deck
from runhere.machine.engine.memory import word, write
from runhere.machine.loading import MOST_CODE_FILES, load
from runhere.machine.machine import MOST_SAVED_BLOCKS
from runhere.machine.power import new_machine
from runhere.machine.resources import rom_image
from support import files
from support.files import block, standard, tap, turbo, tzx
from support.listings import read_program
from support.running import CALL_IT, ORIGIN, assemble, code_blocks, program_blocks, running

ROM_LENGTHS = (2168, 667, 735, 855, 1710)
TARGET, CONTENT = 0x9000, bytes(range(1, 200, 3))


@pytest.fixture
def opened(tmp_path):
    def open_it(data, **options):
        (tmp_path / "tape").write_bytes(data)
        return Spectrum.open(tmp_path / "tape", **options)

    return open_it


def as_edges(data):
    """The ROM's own pulses, after a pilot tone that is too short for an instant load."""
    return turbo(data, ROM_LENGTHS, pilot=3000)


def has_content(zx, start=TARGET):
    return zx.memory[start : start + len(CONTENT)] == CONTENT


# Instant loading against the real thing


def after_ld_bytes(tape_block, flag, length, verify):
    call = f"LD IX,{TARGET}; LD DE,{length}; LD A,{flag}; SCF; {'CCF;' * verify} CALL $0556"
    machine = running(CALL_IT, call + "; DI; HALT")
    write(machine.memory, TARGET, CONTENT[:40])
    machine.deck = Deck(formats.read(tzx(tape_block), "t.tzx").blocks)
    assert machine.settle()
    cpu = machine.cpu
    state = {name: getattr(cpu, name) for name in ("ix", "de", "sp", "pc")}
    if cpu.f & 1:
        state |= {name: getattr(cpu, name) for name in ("af", "hl", "bc", "af_")}
    return state, cpu.f & 1, machine.memory[TARGET : TARGET + 300], machine.ula.latch


@pytest.mark.parametrize(
    ("data", "flag", "length", "verify", "loads"),
    [
        (block(0xFF, CONTENT), 0xFF, len(CONTENT), False, True),
        (block(7, CONTENT), 7, len(CONTENT), False, True),
        (block(7, CONTENT), 0xFF, len(CONTENT), False, False),
        (block(0xFF, CONTENT), 0xFF, 10, False, False),
        (block(0xFF, CONTENT), 0xFF, 200, False, False),
        (block(0xFF, CONTENT)[:-1] + b"\0", 0xFF, len(CONTENT), False, False),
        (block(0xFF, CONTENT[:40]), 0xFF, 40, True, True),
        (block(0xFF, CONTENT), 0xFF, len(CONTENT), True, False),
    ],
    ids=["data", "odd flag", "wrong flag", "long", "short", "parity", "verified", "different"],
)
def test_an_instant_block_leaves_what_its_edges_would(data, flag, length, verify, loads):
    instant = after_ld_bytes(standard(data), flag, length, verify)
    assert instant == after_ld_bytes(as_edges(data), flag, length, verify)
    assert instant[1] == loads


def test_an_instant_program_starts_as_a_played_one_does():
    states = []
    for kind in (standard, as_edges):
        machine = new_machine()
        tape = tzx(*map(kind, program_blocks("10 PRINT 1")))
        load(machine, formats.read(tape, "t.tzx"), "t.tzx")
        memory, cpu = machine.memory, machine.cpu
        # Only the clock and the interrupt's memory of ENTER may tell how long it took.
        write(memory, rom.FRAMES, bytes(3))
        write(memory, rom.KSTATE, bytes(8))
        used = memory[: word(memory, rom.STKEND)] + memory[cpu.sp :]
        states.append((used, cpu.pc, cpu.sp, cpu.hl, cpu.ix, cpu.hl_, cpu.iff1, machine.statement))
    assert states[0] == states[1]


def test_loading_stops_at_the_first_statement_with_no_key_down():
    machine = running("10 LET k$=INKEY$")
    assert (machine.statement, machine.frames, machine.waiting) == ((10, 1), 0, False)
    assert (bytes(machine.ula.keys), machine.keyboard.idle) == (bytes(8), True)


# Tapes of several parts


def test_further_parts_load_at_once(opened):
    first = program_blocks('10 CLEAR 32767: LOAD "" CODE: LOAD ""')
    second = program_blocks(f"10 LET a=PEEK {TARGET + 1}")
    zx = opened(tap(*first, *code_blocks(CONTENT, TARGET), *second))
    assert (zx.variables, zx.report.code) == ({"a": CONTENT[1]}, "0")


@pytest.mark.parametrize("kind", [standard, as_edges])
@pytest.mark.parametrize("key", ["x", " "])
def test_a_part_waits_behind_any_key_which_is_then_done_with(opened, kind, key):
    first = program_blocks('10 PAUSE 0: LOAD ""')
    second = program_blocks("10 LET k$=INKEY$: INPUT a$")
    zx = opened(tzx(*map(standard, first), *map(kind, second)))
    assert (zx.waiting, zx.variables) == (True, {})
    zx.type(key + "hi\n")
    assert zx.variables == {"k$": "", "a$": "hi"}


def test_merge_and_verify_read_the_tape(opened):
    first = program_blocks('10 MERGE "": LOAD "" CODE: VERIFY "" CODE: GO TO 20\n30 VERIFY "" CODE')
    code = code_blocks(CONTENT, TARGET)
    other = code_blocks(CONTENT[::-1], TARGET)
    zx = opened(tap(*first, *program_blocks("20 LET a=5"), *code, *code, *other))
    assert (zx.variables, str(zx.report)) == ({"a": 5}, "R Tape loading error, 30:1")


# Custom loaders

# Its own format: a tone, one short pulse, and then a pulse of 600 or 1400 T-states for each bit.
LOADER = f"""
    DI; LD HL,{TARGET}; LD D,{len(CONTENT)}; LD C,0
    again: LD E,100
    tone: CALL {{pulse}}; CP 36; JR C,{{again}}; DEC E; JR NZ,{{tone}}
    sync: CALL {{pulse}}; CP 20; JR NC,{{sync}}
    byte: LD E,1
    bit: CALL {{pulse}}; CP 18; CCF; RL E; JR NC,{{bit}}
    LD (HL),E; INC HL; DEC D; JR NZ,{{byte}}; EI; RET
    pulse: LD B,0
    wait: INC B; LD A,$FF; IN A,($FE); XOR C; AND $40; JR Z,{{wait}}
    XOR C; LD C,A; LD A,B; RET"""
BITS = [1400 if byte << n & 0x80 else 600 for byte in CONTENT for n in range(8)]
PULSES = [2200] * 600 + [600, *BITS]


def recorded(lengths):
    samples = "".join(str(n & 1) * (length // 100) for n, length in enumerate(lengths))
    samples += samples[-1] * (-len(samples) % 8)
    return files.recording(int(samples, 2).to_bytes(len(samples) // 8), period=100, pause=10)


CUSTOM = {
    "pulses": files.loop(3, files.tone(2200, 200))
    + b"".join(files.pulses(*PULSES[at : at + 255]) for at in range(600, len(PULSES), 255)),
    "direct recording": recorded(PULSES),
    "generalised": files.generalised(
        [(0, 2200), (0, 600)], [(0, 600), (1, 1)], [(0, 600), (0, 1400)], CONTENT, len(BITS)
    ),
}


def with_loader(code, *blocks, then="LET done=1"):
    start = program_blocks(f'10 CLEAR 32767: LOAD "" CODE: RANDOMIZE USR {ORIGIN}: {then}')
    return tzx(*(standard(each, 0) for each in (*start, *code_blocks(code))), *blocks)


def turbo_loader():
    """The ROM's routine, copied to RAM and made to tell 0 from 1 sooner."""
    start, end, home = 0x0556, 0x0605, ORIGIN + 32
    code = bytearray(rom_image(SPECTRUM_48K)[start:end])
    for at in range(len(code) - 2):
        address = int.from_bytes(code[at + 1 : at + 3], "little")
        if code[at] in (0xCD, 0xD2) and start <= address < end:
            code[at + 1 : at + 3] = pack("<H", address - start + home)
    code[code.index(b"\x3e\xcb") + 1] = 0xBC
    call = assemble(f"LD IX,{TARGET}; LD DE,{len(CONTENT)}; LD A,$FF; SCF; JP {home}")
    return call.ljust(32, b"\0") + code


def turbo_block(pause=1000):
    return turbo(block(0xFF, CONTENT), (2168, 667, 735, 550, 1100), pause=pause)


@pytest.mark.parametrize("kind", CUSTOM)
def test_a_custom_loader_gets_real_edges(opened, kind):
    zx = opened(with_loader(assemble(LOADER), CUSTOM[kind]))
    assert has_content(zx)
    assert (zx.variables, zx.waiting) == ({"done": 1}, True)


def test_a_turbo_block_loads_before_the_program_counts_as_begun(opened):
    zx = opened(with_loader(turbo_loader(), turbo_block(30_000), then="PAUSE 50"), wait=False)
    assert has_content(zx)
    assert (zx.frames, zx.report) == (0, None)


KEY_LOOPS = {
    "masked": "key: XOR A; IN A,($FE); CPL; AND 31; JR Z,{key};",
    "whole byte": "key: XOR A; IN A,($FE); CP 191; JR Z,{key};",
    "ROM scan": "key: CALL $028E; INC E; JR Z,{key};",
}


@pytest.mark.parametrize("loop", KEY_LOOPS)
def test_a_keyboard_loop_does_not_set_the_tape_running(opened, loop):
    zx = opened(with_loader(assemble(KEY_LOOPS[loop] + LOADER), CUSTOM["pulses"], then="INPUT a$"))
    zx.run(frames=100)
    assert zx.waiting
    assert not has_content(zx)
    zx.type("xok\n")
    assert has_content(zx)
    assert zx.variables == {"a$": "ok"}


def test_the_tape_stops_before_a_pilot_tone_even_with_no_pause(opened):
    again = f"POKE {TARGET},0: PAUSE 0: RANDOMIZE USR {ORIGIN}"
    zx = opened(with_loader(turbo_loader(), turbo_block(0), turbo_block(0), then=again))
    assert (zx.waiting, has_content(zx)) == (True, False)
    zx.type("x")
    assert (zx.report.code, has_content(zx)) == ("0", True)


def test_the_deck_plays_every_edge_of_a_block_and_all_of_its_pause():
    data = Data(b"\xff\x12\xed", pause=400)
    machine, lengths = new_machine(), [length for length, _ in runs(data, 0)]
    deck, ear, edges = Deck((data, data)), machine.ula.ear, []
    for _ in range(2):
        deck.play()
        edges.append([])
        for frame in range(200):
            deck.feed(ear, SPECTRUM_48K.t_per_frame)
            edges[-1] += [frame * 69888 + t for t in ear.edges[: ear.count]]
        assert not deck.playing
    assert edges[0][:2] + edges[0][-1:] == [0, 2168, sum(lengths[:-2])]
    assert edges[1] == [t + 300 * 3500 for t in edges[0]]


# Tapes with no program that starts itself


def test_a_program_with_no_start_line_is_run(opened):
    header = block(0, pack("<B10sHHH", 0, b"hi", len(files.PROGRAM), 0x8000, len(files.PROGRAM)))
    zx = opened(tap(header, files.BODY))
    assert zx.screen.text.split()[0] == "Hi"


def notes_on(tape):
    return load(new_machine(), read(tape, "test.tap"), "test.tap")


def test_code_alone_is_loaded_and_said_to_be(opened):
    tape = tap(*code_blocks(CONTENT, TARGET), *code_blocks(CONTENT, 50000))
    zx, notes = opened(tape), notes_on(tape)
    assert has_content(zx)
    assert has_content(zx, 50000)
    assert len(notes) == 2
    assert notes[1].endswith('"code" was loaded with LOAD "" CODE: 67 bytes at 50000.')


def test_code_that_loads_over_the_stack_takes_over(opened):
    code = assemble("DI; HALT", 0xFE00).ljust(0x100, b"\0") + b"\x00\xfe" * 0x80
    tape = tap(*code_blocks(code, 0xFE00), *code_blocks(CONTENT, TARGET))
    zx = opened(tape)
    assert (zx.waiting, zx.report, len(notes_on(tape)), has_content(zx)) == (True, None, 1, False)


ARRAY = [block(0, pack("<B10sHHH", 1, b"a", 3, 0x8100, 0)), block(0xFF, bytes(3))]
TOO_BIG = [block(0, pack("<B10sHHH", 0, b"big", 50000, 0, 50000)), block(0xFF, bytes(50000))]


@pytest.mark.parametrize(
    ("tape", "cause"),
    [
        (tap(files.BODY), "has no header"),
        (tzx(files.loop(1000, files.tone(2168, 60000))), "has no header"),
        (tzx(recorded(PULSES)), "ends before"),
        (
            tzx(
                files.loop(50, files.tone(20, 60000)), standard(files.HEADER), standard(files.BODY)
            ),
            "2,000,000 pulses",
        ),
        (
            tzx(files.tone(65000, 33000), standard(files.HEADER), standard(files.BODY)),
            "after 10 minutes",
        ),
        (tap(*ARRAY), "only arrays"),
        (tap(*TOO_BIG), 'block 1 does not load: "4 Out of memory"'),
        (tzx(standard(files.HEADER), standard(block(0xFF, b"cut"))), 'block 2 does not load: "R '),
        (tap(*program_blocks('10 LOAD "" CODE')), "LOAD more, but the tape has ended"),
        (tap(*code_blocks(b"x") * (MOST_CODE_FILES + 1)), "over 100 CODE files"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_tape_that_cannot_load_is_refused(opened, tape, cause):
    with pytest.raises(RunHereError, match=cause):
        opened(tape)


def test_a_later_load_with_no_tape_left_waits_for_break(opened):
    zx = opened(b'10 PAUSE 0: LOAD ""')
    zx.type("x")
    assert (zx.waiting, zx.report) == (True, None)
    zx.type("{BREAK}")
    assert zx.report.code == "D"


# SAVE


def test_save_gives_a_tape_that_loads_back(opened, tmp_path):
    zx = opened(b'10 LET a=7: SAVE "kept" LINE 20: STOP\n20 LET a=a*6')
    assert zx.screen.text.split("\n")[23].startswith("Start tape")
    zx.type(" ")
    assert zx.report.code == "9"
    zx.save(tmp_path / "kept.tap")
    assert Spectrum.open(tmp_path / "kept.tap").variables == {"a": 42}


def test_what_is_saved_can_be_verified_or_loaded(opened):
    zx = opened(
        b'10 DIM a(2): LET a(2)=3: SAVE "a" DATA a(): VERIFY "a" DATA a()\n'
        b'20 SAVE "a" DATA a(): LOAD "a" DATA b()'
    )
    zx.type("xx")
    assert (zx.report.code, zx.variables["b()"]) == ("0", [0, 3])


def test_saving_for_ever_keeps_a_bounded_tape():
    machine = running(CALL_IT, "again: LD IX,0; LD DE,100; LD A,$FF; CALL $04C2; JR {again}")
    machine.run(50)
    assert len(machine.saved) == MOST_SAVED_BLOCKS + 1  # which marks it as incomplete
    assert machine.saved[0].data == block(0xFF, rom_image(SPECTRUM_48K)[:100])


def test_the_program_on_a_tape_is_found_without_loading_it():
    tape = read_program(tap(*code_blocks(b"x"), files.HEADER, files.BODY), "t.tap")
    program = basic_in(tape)
    assert (program.to_bytes(), program.autostart) == (files.PROGRAM, 10)
    assert basic_in(read_program(tap(*code_blocks(b"x")), "t.tap")) is None


# Other people's files


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("libspectrum/standard-tap.tap", "Test"),
        ("fq/basic_prog1.tap", "fq is the best!"),
        ("fq/basic_prog1.tzx", "fq is the best!"),
    ],
)
def test_outside_programs_run(outside, name, shown):
    zx = Spectrum.open(outside / "data/formats" / name)
    assert zx.screen.text.startswith(shown)


@pytest.mark.parametrize("name", ["turbo.tzx", "pulses.tzx"])
def test_outside_code_loads_through_the_rom(outside, name):
    zx = Spectrum.open(outside / "data/formats/generated" / name)
    assert (zx.memory[0x8000:0x8100], zx.report.code) == (bytes(range(256)), "0")


@pytest.mark.parametrize(
    "name", ["loop", "loop2", "jump", "trailing-pause-block", "raw-data-block", "no-pilot-gdb"]
)
def test_outside_tapes_with_no_program_say_so(outside, name):
    with pytest.raises(RunHereError, match=r'LOAD ""'):
        Spectrum.open(outside / f"data/formats/libspectrum/{name}.tzx")
