import io
import wave
import zlib
from array import array
from itertools import pairwise

import pytest

from runhere.hardware.rom48 import rom
from runhere.hardware.spectrum48 import SPECTRUM_48K
from runhere.machine.engine.memory import set_word, write
from runhere.machine.resources import rom_image
from runhere.machine.saving import writer_for
from runhere.machine.screen import Screen
from support.running import rows, settled

ASCII = "".join(map(chr, range(32, 127))).replace("^", "↑").replace("`", "£") + "©"
EVERY_CHARACTER = "FOR c=32 TO 127: PRINT CHR$ c;: NEXT c"
DEFINE_B = 'FOR i=0 TO 7: POKE USR "b"+i,i+1: NEXT i'


@pytest.mark.parametrize(
    ("statements", "text"),
    [
        (EVERY_CHARACTER, ASCII),
        (f"INVERSE 1: {EVERY_CHARACTER}", ASCII),
        ("FOR c=128 TO 143: PRINT CHR$ c;: NEXT c", " ▝▘▀▗▐▚▜▖▞▌▛▄▟▙█"),
        ('PRINT INVERSE 1;" a  b "; INVERSE 0;"c";CHR$ 143', " a  b c█"),
        (f"{DEFINE_B}: PRINT CHR$ 145; INVERSE 1;CHR$ 145", "ⒷⒷ"),
        ("PRINT CHR$ 144", "A"),
        ('PRINT "ab": PLOT 8,175', "a░"),
        ('PRINT INK 7; PAPER 7; FLASH 1;"hidden"', "hidden"),
    ],
)
def test_text_is_read_from_the_pixels(statements, text):
    lines = Screen(settled(f"10 CLS: {statements}")).text.split("\n")
    assert [len(line) for line in lines] == [32] * 24
    assert "".join(lines[:22]).rstrip() == text


def test_a_custom_font_reads_beside_the_roms():
    machine = settled('10 CLS: PRINT "Old": PAUSE 0: PRINT "New": PAUSE 0')
    write(
        machine.memory, 0x9100, bytes(row | row >> 1 for row in rom_image(SPECTRUM_48K)[rom.FONT :])
    )
    set_word(machine.memory, rom.CHARS, 0x9000)
    machine.keyboard.type([("X",)])
    assert machine.settle()
    assert rows(machine)[:2] == ["Old", "New"]


def test_the_picture_has_its_border_and_colours():
    png = Screen(settled("10 BORDER 2: PAPER 6: CLS: PLOT INK 1;0,175")).png()
    assert png[16:24] == (320).to_bytes(4) + (240).to_bytes(4)
    lines = zlib.decompress(png[png.index(b"IDAT") + 4 :])
    assert list(lines[24 * 321 + 1 :][31:34]) == [2, 1, 6]


def test_the_sound_of_a_beep_has_its_pitch_and_length():
    machine = settled("10 BEEP 1,0")
    with wave.open(io.BytesIO(writer_for("a.WAV")(machine))) as file:
        rate, samples = file.getframerate(), array("h", file.readframes(-1))
    assert len(samples) == pytest.approx(machine.frames * rate / 50.08, abs=1)
    rises = [at for at, (a, b) in enumerate(pairwise(samples)) if a < 1000 <= b]
    assert (rises[-1] - rises[0]) / rate == pytest.approx(1, abs=0.01)
    assert (len(rises) - 1) * rate / (rises[-1] - rises[0]) == pytest.approx(261.6, abs=0.5)
