import random
import subprocess
import sys
from pathlib import Path

import pytest

from runhere.text import text_of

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


@pytest.mark.parametrize("first", ["utf-8", "utf-8-sig"])
def test_rows_that_two_editors_saved_are_each_read(first):
    assert text_of(ROW.encode(first) + ROW.encode("cp1252") + ROW.encode()) == ROW * 3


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
    assert "charset_normalizer" not in loaded
