import re

import pytest

from runhere.languages.basic.lint.runtime_hints import suggestion
from support.listings import program, run


@pytest.fixture
def suggested(tmp_path):
    def after_running(text):
        report = run(text, tmp_path).report
        assert report.code in "2C"
        return suggestion(report, program(text))

    return after_running


def test_a_keyword_in_a_string_for_val_is_explained(suggested):
    assert suggested('10 PRINT VAL "SQR 9"') == (
        "Inside a string, SQR is only 3 letters, and VAL needs the keyword, which is CHR$ 187. "
        'In place of "SQR 9", write (CHR$ 187+"9").'
    )


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ('10 PRINT VAL "SQR 9"', "3"),
        ('10 print val "sqr 9"', "3"),
        ('10 PRINT VAL "SQR(9)+ABS -2"', "5"),
        ('10 PRINT VAL "INT PI"*2', "6"),
        ('10 PRINT VAL "BIN 101"', "5"),
        ('10 PRINT VAL "1<>2 AND 3"', "1"),
        ('10 PRINT VAL "LEN ""PI x"""', "4"),
        ('10 PRINT VAL$ "CHR$ 65"', "A"),
        ('10 LET total=16: LET x=VAL "SQR total": PRINT x', "4"),
        ('10 LET ln=9: PRINT VAL "SQR ln"', "3"),
        ('10 PRINT VAL ("SQR "+"9")', "3"),
        ('10 LET a$="SQR 9"\n20 PRINT VAL a$', "3"),
        ('10 DEF FN r()=VAL "SQR 9"\n20 PRINT FN r()', "3"),
    ],
)
def test_what_is_suggested_works(suggested, tmp_path, text, printed):
    old, new = re.search(r"In place of (.*), write (.*)\.$", suggested(text)).groups()
    mended = run(text.replace(old, new), tmp_path)
    assert mended.report.code == "0"
    assert printed in mended.screen.text.split()


@pytest.mark.parametrize(
    "text",
    [
        '10 PRINT VAL "total"',
        '10 PRINT VAL "pin"',
        '10 PRINT VAL "1+"',
        '10 PRINT "SQR 9";VAL "x"',
        '10 LET ln=1: PRINT VAL "ln+x"',
        '10 PRINT VAL "\\{187}x"',
    ],
)
def test_a_string_that_fails_for_another_reason_is_not_blamed(suggested, text):
    assert suggested(text) == ""
