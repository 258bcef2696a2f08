import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from runhere.hardware.rom48.rom import DATADD, PROG
from runhere.languages.basic.listing.lister import data_item, listing, statements
from runhere.languages.basic.listing.rom_check import check_line
from runhere.machine.engine.memory import word
from runhere.machine.rom48.program import BasicProgram, Line
from support.listings import line, program, read, run, tokens


@pytest.mark.parametrize(
    "text",
    [
        '10 IF a<=3 -b THEN PRINT AT 1,2; INK 6;"£©↑▚Ⓐ": GO TO 10\n',
        "10 DEF FN f(x,a$)=x*.5+BIN 110+BIN\n",
        "10 LET ink=1: LET PRINT=2: INK ink\n",
        "# dialect: zmakebas\n"
        '10 PRINT "\\{22}\\{14}\\{65}\\{128}\\{245}": REM \\{245} GO TO\\{32}\n',
        "# dialect: zmakebas\n10 \\{32} PRINT  1  AND   RND  +1\\{32}\n",
        '# dialect: zmakebas\n10 PRINT "\\\\"\n',
        '# dialect: zmakebas\n10 PRINT "{A}"\n',
        "Auto 20\n10 CLS\n20 REM\n",
    ],
)
def test_a_listing_comes_back_as_it_was_written(text):
    assert listing(program(text)) == listing(program(text), check_line) == text
    assert read(text).warnings == ()


def test_the_sample_tapes_list_and_read_back(tapes):
    three = program((tapes / "three.bas").read_bytes())
    assert program(listing(three)) == three
    assert "\\" not in listing(three)


@pytest.mark.parametrize(
    ("stored", "words"),
    [
        (Line(10, tokens("[GO TO]0\x0e\0\0\x2a\0\0")), "shows 0, it holds 42"),
        (Line(10, tokens("[GO TO]7")), "7 has no hidden number"),
        (Line(10, tokens("[PRINT]a TO b+pi")), "taken for keywords"),
        (Line(10000, tokens("[REM]mine")), "cannot be typed"),
        (Line(10, tokens("[PRINT]*")), "would not accept"),
        (Line(10, tokens("[PRINT].5\x0e\x80\0\0\0\0")), "slightly different"),
        (Line(10, tokens("[PRINT]1\x0e\0\0\1\0\0 ;")), "slightly different"),
    ],
)
def test_a_line_that_typing_would_not_give_is_written_as_stored(stored, words):
    text = listing(BasicProgram((stored,)), check_line)
    assert words in text.split("\n")[0]
    assert program(text).lines == (stored,)


def test_what_a_listing_cannot_keep_is_said():
    lines = (Line(20, tokens("[CLS]")), Line(10, tokens("[CLS]")))
    first, _, second, _ = listing(BasicProgram(lines, variables=b"a\0\0")).splitlines()
    assert "variables" in first
    assert "Line 10 is out of order" in second


BODIES = st.binary(max_size=12) | st.lists(
    st.sampled_from(
        [
            *map(tokens, ("[PRINT]", "[LET]", "[REM]", "[INK]", "[PI]", "[TO]", "[<=]", "[BIN]")),
            *map(
                tokens, ("[DEF FN]", "[OPEN #]", "1\x0e\0\0\1\0\0", "\x10\x02", "ink", "pi", "TO")
            ),
            *(bytes([code]) for code in b'   ":=<a$({\\@\x0e\x0d\x80'),
        ]
    ),
    max_size=8,
).map(b"".join)


@settings(max_examples=300)
@given(st.lists(BODIES, min_size=1, max_size=3))
@example([b"\xf5", b" "])
@example([b"\xf5", b"\0"])
@example([b"\xf5", b"\r\xce"])
def test_any_bytes_list_and_read_back(bodies):
    lines = tuple(Line(number, body) for number, body in enumerate(bodies, 1))
    assert program(listing(BasicProgram(lines), check_line)).lines == lines


def test_statements_are_counted_as_the_rom_counts_them():
    found = statements(line('IF a THEN PRINT ":";12:: REM a: b'))
    assert [[(span.kind, span.text) for span in spans] for spans in found] == [
        [("keyword", "IF "), ("plain", "a"), ("keyword", " THEN ")],
        [
            ("keyword", "PRINT "),
            ("string", '":"'),
            ("plain", ";"),
            ("number", "12"),
            ("plain", ":"),
        ],
        [("plain", ":")],
        [("keyword", " REM "), ("comment", "a: b")],
    ]


def test_a_hidden_colon_or_quote_does_not_split_a_statement():
    first, second = statements(line("PRINT 58;34: CLS"))
    assert [span.offset for span in first + second] == [0, 1, 9, 10, 18, 19]


def test_data_items_are_taken_in_the_order_that_read_takes_them():
    lines = program('10 DATA 44,"a,b": CLS\n20 REM DATA\n30 IF a THEN DATA ATTR (a,b),c').lines
    starts = {10: 0, 30: lines[0].size + lines[1].size}
    bodies = {line.number: line.body for line in lines}
    offset, taken = -1, []
    while item := data_item(lines, offset):
        number, start, end = item
        taken.append(bodies[number][start:end])
        offset = starts[number] + 4 + end
    assert taken == [b"44\x0e\0\0\x2c\0\0", b'"a,b"', tokens("[ATTR](a,b)"), b"c"]


@pytest.mark.parametrize(
    ("reads", "item"),
    [("RESTORE", b"1"), ("READ a", b"2"), ("READ a,a", b"3"), ("RESTORE 30", b"4")],
)
def test_the_next_data_item_follows_the_roms_own_pointer(tmp_path, reads, item):
    text = f"10 DATA 1,2: DATA 3\n20 {reads}: STOP\n30 DATA 4"
    zx = run(text, tmp_path)
    lines = program(text).lines
    number, start, _ = data_item(lines, word(zx.memory, DATADD) - word(zx.memory, PROG))
    assert lines[number // 10 - 1].body[start:].startswith(item)


def test_a_report_names_the_statement_that_the_page_would_light(tmp_path):
    text = 'IF 1 THEN PRINT ":";58:: IF 1 THEN STOP'
    spans = statements(line(text))[run(f"10 {text}", tmp_path).report.statement - 1]
    assert [span.text for span in spans] == ["STOP"]
