import json
import pickle
import tomllib
from dataclasses import asdict

import pytest

from runhere.course.settings.tries import TRY, try_from
from runhere.grading.model import Cell, Try

EVERYTHING = """
name = "a"
absent = ["It’s"]
variables = { Score = 3, "A$" = "^", b = [[1, 2.5]] }
memory = { 0x9C40 = [1, 2], 00007 = 3 }
cells = [{ row = 1, column = 2, character = "`", flash = false }]
picture = "won.PNG"
poke = { 65535 = 255 }
"""


def test_a_try_is_read_into_values_that_can_be_sent_anywhere():
    table = tomllib.loads(EVERYTHING)
    assert not any(TRY[key](value) for key, value in table.items())
    attempt = try_from(table)
    assert attempt == Try(
        "a",
        absent=("It's",),
        variables=(("score", 3), ("a$", "↑"), ("b()", ((1, 2.5),))),
        memory=((40000, (1, 2)), (7, (3,))),
        cells=(Cell(1, 2, "£", flash=False),),
        poke=((65535, (255,)),),
    )
    assert table == tomllib.loads(EVERYTHING)
    for twin in Try(**json.loads(json.dumps(asdict(attempt)))), pickle.loads(pickle.dumps(attempt)):
        assert (twin, repr(twin), hash(twin)) == (attempt, repr(attempt), hash(attempt))


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("variables = [1]", "must be a table"),
        ('variables = { "name$" = "a" }', "has 'name$', which is not a name"),
        ('variables = { "b(1)" = 1 }', '"b()" for a whole array'),
        ("variables = { ab = [1] }", "an array's name is one letter"),
        ('variables = { "b()" = 1 }', "must give b() a list"),
        ("variables = { a = 1, A = 1 }", "has a twice"),
        ("variables = { a = [[]] }", "a list that is empty"),
        *(
            (f"variables = {{ a = {value} }}", "must give a a number")
            for value in ('"1"', "true", "nan", "1e39", "{}", "2020-01-01")
        ),
        ('variables = { "a$" = ["a", 1] }', "must give a$() text"),
        ('variables = { "a$" = "café" }', "the Spectrum lacks: 'é'"),
        ("memory = 5", "must be a table"),
        *(
            (f"memory = {{ {address} = 1 }}", f"has '{address}', which is not an address")
            for address in ("65536", "0x10000", "-1", "9c40")
        ),
        *(
            (f"memory = {{ 1 = {value} }}", "must give 1 a byte")
            for value in ("256", "[]", "[1, -1]", "true", '"a"', "[[1]]")
        ),
        ("memory = { 65535 = [1, 2] }", "run past 65535"),
        ("poke = { 40000 = [1, 2], 0x9c41 = 2 }", "has address 40001 twice"),
        ("poke = { 16383 = [1, 2] }", "cannot change 16383, which is in the ROM"),
        ("border = 8", "from 0 to 7"),
        ("cells = { row = 1 }", "must be a list of tables"),
        ("cells = [{ row = 1, column = 1 }]", "number 1 needs a row, a column, and at least one"),
        ("cells = [{ row = 1, ink = 1, paper = 1 }]", "needs a row, a column"),
        ("cells = [{ row = 24 }]", "number 1: row must be a whole number from 0 to 23"),
        ("cells = [{ colum = 2 }]", 'a cell has no "colum"; did you mean "column"?'),
        ('cells = [{ character = "ab" }]', "character must be one of the Spectrum's"),
        ("cells = [{ bright = 1 }]", "bright must be true or false"),
        ('picture = "a.jpg"', "a .png or .scr file"),
        ('sound = "yes"', "true or false"),
    ],
)
def test_what_is_wrong_with_a_value_is_said(row, fault):
    [(key, value)] = tomllib.loads(row).items()
    assert fault in TRY[key](value)


def test_a_try_may_hold_any_number_of_decimals(book):
    listing = "10 DIM c(101): FOR i=1 TO 101: LET c(i)=.5: NEXT i"
    settings = f'[[try]]\nname = "Halves"\nvariables = {{ c = {[0.5] * 101} }}'
    [attempt] = book({"a.bas": listing, "a.toml": settings}).lessons[0].tries
    assert attempt.variables == (("c()", (0.5,) * 101),)
