from hypothesis import given
from hypothesis import strategies as st

from runhere.hardware.rom48.rom import VARS
from runhere.machine.engine.memory import word
from runhere.machine.rom48.variables import Loop, Variable, read_variables
from support.listings import run

ONE = b"a\0\0\1\0\0"


def test_every_kind_of_variable_is_read_as_the_rom_made_it(tmp_path):
    zx = run(
        '10 LET n=.5: LET Top Score2=-3: LET a$="£1"\n'
        '20 DIM b(2,3): LET b(2,1)=7: DIM c$(2,3): LET c$(2)="hi": DIM d$(2)\n'
        "30 CLS: FOR i=1 TO 9 STEP 2",
        tmp_path,
    )
    assert read_variables(bytes(zx.memory[word(zx.memory, VARS) :])) == [
        Variable("n", 0.5),
        Variable("topscore2", -3),
        Variable("a$", "£1"),
        Variable("b()", [[0, 0, 0], [7, 0, 0]]),
        Variable("c$()", ["   ", "hi "]),
        Variable("d$()", "  "),
        Variable("i", 1, Loop(limit=9, step=2, line=30, statement=3)),
    ]


def array(sizes, cells):
    data = bytes([len(sizes)]) + b"".join(size.to_bytes(2, "little") for size in sizes) + cells
    return b"\xc2" + len(data).to_bytes(2, "little") + data


def test_an_array_may_have_many_dimensions():
    (found,) = read_variables(array([100] + [1] * 12, b"x" * 100))
    assert found.value == [[[[[[[[[[[["x"]]]]]]]]]]]] * 100


def test_an_array_that_cannot_be_shown_is_passed_over():
    for bad in (
        array([65535] * 255, b"x"),
        array([0], b""),
        array([30000] + [1] * 254, b"x" * 30000),
    ):
        assert read_variables(bad + ONE) == [Variable("a", 1)]


@given(st.binary(max_size=40))
def test_corrupt_bytes_do_not_hide_the_variables_before_them(data):
    assert read_variables(ONE + data)[0] == Variable("a", 1)
