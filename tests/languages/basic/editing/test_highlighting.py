import pytest
from hypothesis import given
from hypothesis import strategies as st

from runhere.languages.basic.editing.highlighting import context_of, read_row


def coloured(row, *others):
    spans = read_row(row, context_of([row, *others])).spans
    return [(kind, text.strip()) for kind, text in spans if kind not in ("", "label")]


@pytest.mark.parametrize(
    ("row", "parts"),
    [
        ("10 goto 20", [("keyword", "goto"), ("number", "20")]),
        ("10 PRINT “IF 1", [("keyword", "PRINT"), ("string", "“IF 1")]),
        ('10 REM PRINT "a"', [("keyword", "REM"), ("comment", 'PRINT "a"')]),
        ("# 10 CLS", [("comment", "# 10 CLS")]),
        ('10 PRINT "€";1', [("keyword", "PRINT"), ("string", '"€"'), ("number", "1")]),
        (r'10 PRINT "\a";1', [("keyword", "PRINT"), ("string", r'"\a"'), ("number", "1")]),
    ],
)
def test_a_row_is_coloured_as_it_would_be_read(row, parts):
    assert coloured(row) == parts


def test_a_name_that_another_line_assigns_is_no_keyword():
    assert coloured("20 INK ink", "10 LET ink=1") == [("keyword", "INK")]


BITS = [
    "10",
    " ",
    "PRINT",
    "rem",
    '"',
    "\\",
    "\\!",
    "\\a",
    "{A}",
    "…",
    "BIN 0x1f",
    "\t",
    "é",
    "1.5",
]


@given(st.lists(st.sampled_from(BITS) | st.text(max_size=2)).map("".join))
def test_the_spans_of_any_row_make_up_that_row(row):
    assert "".join(text for _, text in read_row(row, context_of([row])).spans) == row
