from hypothesis import given
from hypothesis import strategies as st

from runhere.machine.rom48.program import BasicProgram, Line, lines_of

LINES = (Line(10, b"\xea\r"), Line(258, b"\xfb"))
STORED = b"\0\x0a\3\0\xea\r\r\1\2\2\0\xfb\r"


def test_lines_are_stored_with_number_length_and_enter():
    assert BasicProgram(LINES, variables=b"a").to_bytes() == STORED


def test_lines_end_where_the_variables_begin():
    assert lines_of(STORED + b"a\0\0\1\0\0") == LINES


def test_a_line_that_claims_too_much_gives_what_is_there():
    assert lines_of(b"\0\1\xff\xff\xfb") == (Line(1, b"\xfb"),)


@given(st.binary(max_size=40))
def test_corrupt_bytes_give_no_more_than_they_hold(data):
    assert len(BasicProgram(lines_of(data)).to_bytes()) <= len(data) + len(data) // 4
