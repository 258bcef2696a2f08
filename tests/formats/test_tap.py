import pytest
from skoolkit.tape import parse_tap

from runhere.errors import RunHereError
from runhere.formats import tap as tap_file
from runhere.formats.tape import Block, Data, Header, Kind, Pulses, StopBlock, Tape, program_tape
from support.files import BODY, HEADER, PROGRAM, TAP, block, poke, refusal, tap


def test_a_header_and_its_data_are_read():
    header, body = tap_file.read(TAP, "hi.tap").blocks
    assert header.header == Header(Kind.PROGRAM, b"hi        ", 10, 10, 10)
    assert (body.header, body.payload, body.standard, body.pause) == (None, PROGRAM, True, 1000)


def test_a_saved_program_is_the_tape_that_the_rom_writes():
    assert tap_file.write(program_tape("hi", PROGRAM, autostart=10)) == TAP


def test_skoolkit_reads_the_same_blocks():
    tape = program_tape("hi", PROGRAM, b"a\0\0\1\0\0")
    theirs = parse_tap(tap_file.write(tape)).blocks
    assert [bytes(each.data) for each in theirs] == [each.data for each in tape.blocks]


def test_variables_count_in_the_length_but_not_in_the_program():
    header, body = program_tape("café au lait\n", PROGRAM, b"vars").blocks
    assert header.header == Header(Kind.PROGRAM, b"caf? au la", 14, 0x8000, 10)
    assert body.payload == PROGRAM + b"vars"


@pytest.mark.parametrize(("size", "line"), [(65534, None), (1, -1), (1, 65536)])
def test_a_program_that_no_header_can_describe_is_refused(size, line):
    with pytest.raises(RunHereError, match=r"^big: "):
        program_tape("big", bytes(size), autostart=line)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (TAP[:-1], "the file is cut short: it has 11 of the next 12 bytes (block 2, byte 23)"),
        (TAP[:1], "the file is cut short: it has 1 of the next 2 bytes (block 1, byte 0)"),
        (TAP[:21], 'the tape ends before the data of "hi" (block 2, byte 21)'),
        (poke(TAP, 5, 0), "a header has a bad checksum (block 1, byte 0)"),
        (poke(TAP, 30, 0), 'the data of "hi" has a bad checksum (block 2, byte 21)'),
        (
            tap(HEADER, block(0xFF, b"ab")),
            'the data of "hi" has 2 bytes, but its header says 10 (block 2, byte 21)',
        ),
        (
            tap(HEADER, HEADER, BODY),
            'the data of "hi" is missing: another header follows its own (block 2, byte 21)',
        ),
        (bytes(8), "every block of the tape is empty (block 1, byte 0)"),
        (
            TAP + bytes(102_000),
            "the file is over the limit of 50,000 blocks (block 50001, byte 100031)",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damage_is_refused_with_its_cause_and_place(data, message):
    assert refusal(data, "hi.tap") == f"hi.tap: {message}"


def test_any_one_damaged_byte_is_noticed():
    for at, byte in enumerate(TAP):
        assert refusal(poke(TAP, at, byte ^ 0x40), "hi.tap").startswith("hi.tap: ")


def test_blocks_for_a_custom_loader_may_be_odd():
    odd = [b"\xffno checksum", b"\x07", HEADER, block(0x99, b"own flag, own length")]
    tape = tap_file.read(TAP + tap(b"", *odd), "hi.tap")
    assert [each.data for each in tape.blocks[2:]] == odd


def test_writing_drops_silence_and_refuses_custom_pulses():
    assert tap_file.write(Tape((Block(pause=5), Data(BODY), StopBlock()))) == tap(BODY)
    with pytest.raises(RunHereError, match="block 2"):
        tap_file.write(Tape((Data(BODY), Pulses((100,)))))
