import pytest

from runhere.hardware.charset import COMMANDS, TOKENS
from runhere.languages.basic.editing.completion import completions
from runhere.languages.basic.syntax.usage import USAGE


def test_every_alphabetic_keyword_has_a_short_line_of_its_own():
    assert set(USAGE) == {keyword for keyword in TOKENS if keyword[0].isalpha()}
    assert all(": " in line and len(line) < 100 for line in USAGE.values())


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("10 ‸pr", ["PRINT"]),
        ("10‸Pr", ["PRINT"]),
        ("10 ‸go", ["GO TO", "GO SUB"]),
        ("10 ‸go ", ["GO TO", "GO SUB"]),
        ("10 ‸go t", ["GO TO"]),
        ("10 ‸got", ["GO TO"]),
        ("10 ‸def f", ["DEF FN"]),
        ("10 ‸open", ["OPEN #"]),
        ('10 PRINT "a:": ‸in', ["INPUT", "INK", "INVERSE"]),
        ("10 IF a THEN ‸st", ["STOP"]),
        ("10 LET a=‸in", ["IN", "INT", "INKEY$"]),
        ("10 LET a=‸pr", []),
        ("10 LET a$=‸chr$", ["CHR$"]),
        ("10 PRINT ‸pa", ["PAPER"]),
        ("10 PRINT 1+‸pa", []),
        ("10 PRINT AT 1,‸pa", []),
        ("10 PRINT AT 1,2,‸pa", ["PAPER"]),
        ("10 PLOT ‸ov", ["OVER"]),
        ('10 INPUT "a";‸li', ["LINE"]),
        ('10 SAVE "a" ‸li', ["LINE"]),
        ("10 if a=b ‸t", ["THEN"]),
        ("10 IF go>1 AND RND ‸t", ["THEN"]),
        ("10 FOR i=1‸t", ["TO"]),
        ("10 FOR i=1 TO 9 ‸", ["STEP", "AND", "OR"]),
        ("10 PRINT a$(2 ‸t", ["TO"]),
        ("10 LET ‸s", []),
        ("10 CLS ‸", []),
        ("10 PRINT ‸x1t", []),
        ('10 PRINT "a: ‸pr', []),
        ("10 PRINT “‸", []),
        ("10 rem a: ‸pr", []),
        (" # a: ‸pr", []),
        ("10 GO TO @‸s", []),
    ],
)
def test_a_partly_typed_word_becomes_what_fits_there(marked, words):
    assert completions(marked.replace("‸", "")) == (marked.index("‸"), words)


@pytest.mark.parametrize("before", ["", "10", "10 ", "10 CLS:"])
def test_every_command_is_offered_at_a_statements_start(before):
    start, words = completions(before)
    assert (start, words[0], set(words)) == (len(before), "PRINT", set(COMMANDS))
