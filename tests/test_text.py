import random
import subprocess
import sys
from pathlib import Path

import pytest

from runhere.course.reading.files import text_rows
from runhere.text import PROSE_ENCODINGS, readings_of, text_of

TAPES = Path(__file__).parent.parent / "tapes"
ROW = '10 PRINT "£5 ©": REM “José”\r\n'


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_short_files_read_back_in_every_encoding(encoding):
    chance = random.Random(15)
    rows = (TAPES / "three.bas").read_text(encoding="utf-8").splitlines(keepends=True)
    rows = [row for row in rows if row.isascii() and len(row) > 20]
    letters = "£©ñ“’" + "▛█Ⓐ" * (encoding != "cp1252")
    for _ in range(200):
        text = "".join(chance.sample(rows, chance.choice([1, 1, 3])))
        at = chance.randrange(len(text))
        text = text[:at] + chance.choice(letters) * chance.choice([0, 1, 6]) + text[at:]
        assert text_of(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("# Počítání\n", "cp1250"),
        ('version = 2\ntitle = "Počítání"\n', "cp1250"),
        ("# Pętla\n\nZażółć gęślą jaźń.\n", "cp1250"),
        ("# Привет\n", "cp1251"),
        ("# Счёт\n\nЭта программа печатает числа от одного до десяти.\n", "cp1251"),
        ("It costs £5.\n", "cp1252"),
        ('title = "Año nuevo"\n', "cp1252"),
        ("# Première leçon\n", "cp1252"),
        ("# Lição\n\nNão há problema.\n", "cp1252"),
        ("È così, però.\n", "cp1252"),
        ("# Blåbær\n\nSøren går på skole.\n", "cp1252"),
    ],
)
def test_prose_reads_back_in_its_code_page(text, encoding):
    assert readings_of(text.encode(encoding), PROSE_ENCODINGS) == [text]
    assert text_rows(text.encode(encoding), "a.md") == text.split("\n")


def test_the_end_of_file_mark_of_dos_does_not_spoil_a_file():
    assert text_of(ROW.encode("cp1252") + b"\x1a") == ROW + "\x1a"


def test_a_pound_sign_at_the_end_of_a_long_file_is_read():
    text = "10 CLS\n" * 40_000 + ROW
    assert text_of(text.encode("cp1252")) == text


def test_a_byte_with_no_meaning_spoils_only_itself():
    assert text_of(b"# \x81\n" + ROW.encode("cp1252")) == "# \ufffd\n" + ROW


@pytest.mark.parametrize("text", ['10 PRINT "\x1b[0m"\n', "10 PRINT 1\0\n", "\n10 CLS\n\0\0"])
def test_control_codes_do_not_make_a_file_utf_16(text):
    assert text_of(text.encode()) == text


def test_tapes_and_utf_8_open_without_the_library():
    opens = "; ".join(f"S.open({str(TAPES / name)!r})" for name in ("three.tap", "three.bas"))
    script = f"import sys; from runhere import Spectrum as S; {opens}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "runhere.text" in loaded
    assert "chardet" not in loaded
