import pytest

from runhere.machine.rom48.numbers import number, show
from support.listings import line, run


@pytest.mark.parametrize(
    ("stored", "value"),
    [
        ("00 00 39 30 00", 12345),
        ("00 FF FF FF 00", -1),
        ("00 FF 00 00 00", -65536),
        ("7F 7F FF FF FF", 0.5),
        ("81 C0 00 00 00", -1.5),
        ("82 3F FF FF FF", 3),
        ("9B 6B 79 A2 A0", 123456789),
        ("FF 7F FF FF FF", 1.7014118e38),
    ],
)
def test_five_bytes_give_the_number_that_was_meant(stored, value):
    found = number(bytes.fromhex(stored))
    assert (found, type(found)) == (value, type(value))


def test_numbers_are_shown_as_the_rom_prints_them(tmp_path):
    written = "0'7'100'.5'.1'.05'.00001'1e-6'3.14159265'99999999'1e8'123456789'1.5e20'2.5e-9"
    zx = run(f"10 CLS: PRINT {written}'-.5'-.05'-12", tmp_path)
    values = [number(line(f"PRINT {digits}").body[-5:]) for digits in written.split("'")]
    values += [-0.5, -0.05, -12]
    assert [show(value) for value in values] == zx.screen.text.split()[: len(values)]
