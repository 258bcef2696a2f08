import pytest

from runhere.hardware.charset import COMMANDS
from runhere.hardware.keyboard.legends import KEYS
from runhere.languages.basic.lint.spelled_keywords import spelled_out
from support.listings import tokens


def at_the_k_cursor(letters):
    (keyword,) = (key.keyword for row in KEYS for key in row if key.name == letters[0].upper())
    return tokens(f"[{keyword}]{letters[1:]}")


def test_any_command_of_three_letters_or_more_is_recognised():
    for command in set(COMMANDS) - {"IF"}:
        assert spelled_out(at_the_k_cursor(f"{command} 1")) == command


@pytest.mark.parametrize(
    ("marked", "command"),
    [
        ("[PRINT]rint", "PRINT"),
        ('10[PRINT]RINT"a"\r\x80', "PRINT"),
        ("[LET]ist\r", "LIST"),
        ("10 [LET]et a=1", "LET"),
        ("[GO TO]oto10", "GO TO"),
        ("[CLS]:[GO TO]o to 10", "GO TO"),
        ("[IF]a[THEN][RUN]un", "RUN"),
        ("[CONTINUE]ls", "CLS"),
        ("[PRINT]lot 1,2", "PLOT"),
        ("[INPUT]f", None),
        ("[LET]istar=1", None),
        ("[LET]ist=1", None),
        ("[LET]et2=1", None),
        ("[LET]list size=1", None),
        ("[PRINT]lot", None),
        ("[BORDER]right", None),
        ("[POKE]ut,1", None),
        ('[PRINT]"a:[PRINT]rint"', None),
        ("[REM]a:[PRINT]rint", None),
        ("", None),
    ],
)
def test_a_command_typed_letter_by_letter_is_told_from_a_variable(marked, command):
    assert spelled_out(tokens(marked)) == command
