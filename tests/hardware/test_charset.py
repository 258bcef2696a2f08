from importlib.resources import files

from runhere.hardware.charset import KEYWORDS, code_of, screen_char, text

TOKEN_TABLE = 0x0096


def test_the_keywords_are_those_in_the_rom():
    table = b"".join(
        word[:-1].encode() + bytes([ord(word[-1]) | 0x80]) for word in KEYWORDS.values()
    )
    rom = files("runhere.machine").joinpath("48.rom").read_bytes()
    assert list(KEYWORDS) == list(range(165, 256))
    assert rom[TOKEN_TABLE:].startswith(table)


def test_each_character_has_its_own_code_but_the_empty_block():
    assert [code for code in range(32, 165) if code_of(screen_char(code)) != code] == [128]
    assert [code_of(char) for char in "^↑`£©é"] == [94, 94, 96, 96, 127, None]


def test_text_spells_keywords_and_shows_control_codes():
    assert text(b"a\xcb\xf5\xa5\xc7\x60\x83\x90\x10\x02") == "a THEN PRINT RND<=£▀Ⓐ\\{16}\\{2}"
