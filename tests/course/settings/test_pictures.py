from io import BytesIO

import pytest
from PIL import Image

from runhere.course.settings.pictures import fingerprint
from runhere.errors import RunHereError
from runhere.grading.fingerprints import looks_like
from runhere.machine.saving import writer_for
from runhere.machine.screen import Screen
from support.running import settled

SCENE = '10 BORDER 1: CLS: PRINT INK 2; FLASH 1;"a"; BRIGHT 1; INK 0;"b": PLOT 99,99'


def written(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def photograph(machine):
    return Image.open(BytesIO(Screen(machine).png()))


def taken(listing, name):
    return fingerprint(writer_for(name)(settled(listing)), name)


@pytest.mark.parametrize("name", ["a.png", "a.SCR"])
def test_a_picture_matches_in_either_phase_of_flash_and_not_with_a_pixel_more(name):
    wanted, machine, seen = taken(SCENE, name), settled(SCENE), set()
    for _ in range(2):
        machine.run(16)
        seen.add(Screen(machine).png())
        assert looks_like(machine, wanted)
    assert len(seen) == 2
    assert not looks_like(settled(SCENE.replace("PLOT", "PLOT 0,0: PLOT")), wanted)


def test_only_a_png_has_the_border():
    other = settled(SCENE)
    other.ula.beam.border = 2
    other.computer.repaint()
    assert not looks_like(other, taken(SCENE, "a.png"))
    assert looks_like(other, taken(SCENE, "a.scr"))
    inner = photograph(settled(SCENE)).crop((32, 24, 288, 216))
    assert looks_like(other, fingerprint(written(inner), "a.png"))


@pytest.mark.parametrize("name", ["a.png", "a.scr"])
def test_it_is_the_look_that_counts_and_not_the_bytes(name):
    wanted = taken('10 CLS: PRINT PAPER 0;" "', name)
    assert looks_like(settled("10 CLS: PRINT BRIGHT 1;CHR$ 143"), wanted)


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P", "L", "I;16"])
def test_a_png_may_be_saved_again_in_any_way(mode):
    machine = settled('10 PRINT "grey"')
    image = photograph(machine).convert("RGB")
    if mode == "I;16":
        image = image.convert("I").point(lambda grey: grey * 257)
    image = image.quantize() if mode == "P" else image.convert(mode)
    assert looks_like(machine, fingerprint(written(image, optimize=True), "a.png"))


def test_the_png_has_the_pixels_that_the_page_shows():
    machine = settled("10 FOR i=0 TO 255: POKE 22528+i,i: POKE 16384+i,i: NEXT i")
    for _ in range(2):
        machine.run(16)
        machine.computer.draw()
        shown = bytes(machine.computer.monitor.pixels[:])
        assert photograph(machine).convert("RGBA").tobytes() == shown


BLACK = Image.new("RGB", (320, 240))


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (bytes(6911), "a.scr", "a .scr has 6,912 bytes, and this has 6,911"),
        (b"", "a.gif", "must end in .png or .scr"),
        (b"", "a.png", "not a PNG"),
        (written(BLACK, "JPEG"), "a.png", "not a PNG"),
        (written(BLACK)[:-60], "a.png", "damaged"),
        (written(BLACK.resize((640, 480))), "a.png", "320 by 240 or 256 by 192.* 640 by 480"),
        (written(Image.new("RGB", (320, 240), "#cd0000")), "a.png", "at 0, 0 is #cd0000,"),
        (written(Image.new("RGBA", (320, 240))), "a.png", "is #00000000,"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_wrong_file_is_refused_with_the_cause(data, name, cause):
    with pytest.raises(RunHereError, match=f"^{name}: .*{cause}"):
        fingerprint(data, name)
