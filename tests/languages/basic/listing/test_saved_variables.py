import pytest
from hypothesis import given
from hypothesis import strategies as st

from runhere.languages.basic.listing.lister import listing
from runhere.languages.basic.listing.rom_check import check_line
from runhere.machine.rom48.interpreter import variables_area
from runhere.machine.rom48.numbers import exact, parse, spell
from support.listings import program, read, run

ROWS = """\
Var n: Num = -7
Var score2: Num = 0.5
Var f: NumFOR = 1, 9, 2, 10, 4
Var a$: Str = "say "£"\\{13}"
Var b: NumArray(2, 1) = 0, 1E+10
Var c$: StrArray(2, 2) = "ab  "
"""
MAKES_THEM = (
    '10 LET n=-7: LET score2=1/2: FOR f=1 TO 9 STEP 2: LET a$="say ""£"""+CHR$ 13: '
    'DIM b(2,1): LET b(2,1)=1e10: DIM c$(2,2): LET c$(1)="ab"'
)


def test_var_rows_are_stored_as_the_rom_stores_them_and_listed_again(tmp_path):
    found = program(ROWS + "10 STOP")
    assert found.variables == variables_area(run(MAKES_THEM, tmp_path).memory)
    assert listing(found, check_line) == ROWS + "10 STOP\n"


def test_a_program_starts_with_its_variables(tmp_path):
    assert run(ROWS + "10 CLS: PRINT n;c$(1)", tmp_path).screen.text.startswith("-7ab ")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("a: Num = 1e99", "too big"),
        ("a: Num = one", "'one' is not a number"),
        ("a: NumArray(3) = 1, 2", "needs 3 of its values, and has 2"),
        ('ab$: Str = ""', "one letter"),
        ("a$: Str = x", "not in quotes"),
        ("a: Set = 1", "not written as"),
        ('a$: StrArray(70000) = ""', "up to 65535"),
    ],
)
def test_a_row_that_is_no_variable_is_left_out_with_the_reason(row, cause):
    found = read(f"Var {row}\n10 CLS")
    assert found.program.variables == b""
    assert cause in found.warnings[0].message


def test_bytes_that_are_no_variable_get_a_comment():
    text = listing(program("10 CLS")._replace(variables=b"a\0\0\1\0\0\1"))
    assert text.startswith("Var a: Num = 1\n# Saved with the variables, and not listed: 1 byte.")


@given(st.integers(1, 255), st.binary(min_size=4, max_size=4) | st.just(b"\x7f\xff\xff\xff"))
def test_every_number_is_spelt_so_that_it_reads_back(exponent, mantissa):
    stored = bytes([exponent]) + mantissa
    assert exact(parse(spell(stored))) == exact(stored)
