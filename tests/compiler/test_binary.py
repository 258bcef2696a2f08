import pytest

from runhere.compiler.binary import signed, unsigned


@pytest.mark.parametrize(
    ("encode", "number", "encoded"),
    [
        (unsigned, 127, "7f"),
        (unsigned, 128, "80 01"),
        (unsigned, 624485, "e5 8e 26"),
        (signed, 63, "3f"),
        (signed, 64, "c0 00"),
        (signed, -64, "40"),
        (signed, -65, "bf 7f"),
        (signed, -(2**31), "80 80 80 80 78"),
    ],
)
def test_leb128(encode, number, encoded):
    assert encode(number).hex(" ") == encoded
