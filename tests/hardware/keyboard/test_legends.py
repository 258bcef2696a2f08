import pytest

from runhere import Spectrum
from runhere.hardware.charset import TOKENS, screen_char
from runhere.hardware.keyboard.legends import KEYS, chords, keyword_chords
from runhere.languages.basic.editing.key_notes import note
from support.listings import program, stored_lines


def pressed(presses):
    return "".join("{" + "+".join(chord) + "}" for chord in presses)


def following(words):
    """The keys that a reader of a note would press."""
    words = words.removesuffix(" at the start of a statement")
    words = words.replace("extended mode", "CAPS+SYMBOL").replace("Symbol Shift with ", "SYMBOL+")
    return pressed([step] for step in words.split(", then "))


def test_the_keys_lie_as_on_the_machine():
    assert [" ".join(key.name for key in row) for row in KEYS] == [
        "1 2 3 4 5 6 7 8 9 0",
        "Q W E R T Y U I O P",
        "A S D F G H J K L ENTER",
        "CAPS Z X C V B N M SYMBOL SPACE",
    ]


def test_notes_read_as_a_lesson_would_say_them():
    assert note("DATA") == "extended mode, then D"
    assert note("AND") == "Symbol Shift with Y"
    assert note("INK") == "extended mode, then Symbol Shift with X"
    assert note("PRINT") == "P at the start of a statement"


def test_following_each_note_types_its_keyword():
    zx = Spectrum()
    # After REM any keyword is accepted, and after a colon a key gives its command again.
    zx.type("1{E}" + "".join(":" + following(note(keyword)) for keyword in TOKENS) + "\n")
    assert stored_lines(zx)[0].body[2::2] == bytes(TOKENS.values())


def test_every_character_can_be_typed():
    codes = [code for code in range(32, 165) if code != 128]
    zx = Spectrum()
    zx.type("1{E}" + "".join(pressed(chords(screen_char(code))) for code in codes) + "\n")
    assert stored_lines(zx)[0].body[1:] == bytes(codes)
    assert chords("é") is None


@pytest.mark.parametrize(
    "parts",
    [
        ["LET", "Level42=", "CODE", "a$-32+", "BIN", "110"],
        ["IF", "ink", "<=", "0.5 -1e3", "THEN", "INK", "ink:", "PRINT", '"£TO"'],
        ["DEF FN", "f(x,a$)=x*", "LEN", "a$+", "PI"],
    ],
    ids=lambda parts: parts[0],
)
def test_a_listing_gives_the_bytes_that_typing_gives(parts):
    zx = Spectrum()
    keys = (pressed(keyword_chords(part)) if part in TOKENS else part for part in parts)
    zx.type("10" + "".join(keys) + "\n")
    assert stored_lines(zx) == program("10 " + " ".join(parts)).lines
