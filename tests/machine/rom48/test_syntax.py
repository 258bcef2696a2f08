import pytest

from runhere.languages.basic.listing.rom_check import check_line
from support.listings import tokens


def hidden(number):
    return b"\x0e\0\0" + number.to_bytes(2, "little") + b"\0"


@pytest.mark.parametrize(
    ("line", "stored"),
    [
        ("[PRINT]12", tokens("[PRINT]12") + hidden(12)),
        ("[PRINT].5", tokens("[PRINT].5") + b"\x0e\x7f\x7f\xff\xff\xff"),
        ("[PRINT][BIN]101", tokens("[PRINT][BIN]101") + hidden(5)),
        ('[PRINT]"1":[REM]2', tokens('[PRINT]"1":[REM]2')),
    ],
)
def test_the_rom_adds_the_hidden_numbers(line, stored):
    assert check_line(tokens(line)) == stored


def test_def_fn_gets_room_for_each_parameter():
    stored = check_line(tokens("[DEF FN]f(x,a$)=x"))
    assert (stored[:5], stored[10:14], stored[19:]) == (b"\xcef(x\x0e", b",a$\x0e", b")=x")


@pytest.mark.parametrize(
    "marked",
    [
        "a?=1",
        "[PRINT][AT]1?;2",
        "[PRINT]1;22;333+?",
        "[LET]a=1:[LET]b$=2?",
        "[PRINT][BIN]1?2",
        "[DEF FN]f(x,y)=x+?*y",
        '[PRINT]"open?',
    ],
)
def test_the_marker_is_counted_in_the_line_as_typed(marked):
    assert check_line(tokens(marked.replace("?", ""))) == tokens(marked).index(b"?")


def test_a_line_of_thousands_of_numbers_is_accepted():
    stored = check_line(tokens("[DATA]") + b",".join([b"7"] * 3500))
    assert stored == tokens("[DATA]") + b",".join([b"7" + hidden(7)] * 3500)


def nested(depth):
    return tokens("[PRINT]") + b"(" * depth + b"a" + b")" * depth


def test_deep_brackets_are_accepted_while_there_is_room_for_them():
    assert check_line(nested(1000)) == nested(1000)


@pytest.mark.parametrize(
    "line",
    [
        nested(9000),
        nested(20_000),
        tokens("[REM]") + b"x" * 70_000,
        tokens("[PRINT]") + b"-" * 40_000 + b"a",
        tokens("[DATA]") + b"7," * 20_000 + b"7",
    ],
    ids=len,
)
def test_a_line_that_cannot_fit_is_marked_at_its_end_and_does_no_harm(line):
    assert check_line(line) == len(line)
    assert check_line(tokens("[CLS]")) == tokens("[CLS]")
