"""The 40 keys, what is printed on and around each, and how to type anything with them."""

from typing import NamedTuple

from runhere.hardware.charset import FIRST_BLOCK, FIRST_UDG, code_of, screen_char

Chords = tuple[tuple[str, ...], ...]  # one after another, each the keys held together


class Key(NamedTuple):
    """A key and its legends, each empty where the key has none."""

    name: str
    keyword: str = ""  # at the start of a statement
    symbol: str = ""  # with Symbol Shift
    extended: str = ""  # in extended mode
    extended_symbol: str = ""  # in extended mode, with Symbol Shift
    caps: str = ""  # with Caps Shift


KEYS = (
    (
        Key("1", "", "!", "", "DEF FN", "EDIT"),
        Key("2", "", "@", "", "FN", "CAPS LOCK"),
        Key("3", "", "#", "", "LINE", "TRUE VIDEO"),
        Key("4", "", "$", "", "OPEN #", "INV. VIDEO"),
        Key("5", "", "%", "", "CLOSE #", "LEFT"),
        Key("6", "", "&", "", "MOVE", "DOWN"),
        Key("7", "", "'", "", "ERASE", "UP"),
        Key("8", "", "(", "", "POINT", "RIGHT"),
        Key("9", "", ")", "", "CAT", "GRAPHICS"),
        Key("0", "", "_", "", "FORMAT", "DELETE"),
    ),
    (
        Key("Q", "PLOT", "<=", "SIN", "ASN"),
        Key("W", "DRAW", "<>", "COS", "ACS"),
        Key("E", "REM", ">=", "TAN", "ATN"),
        Key("R", "RUN", "<", "INT", "VERIFY"),
        Key("T", "RANDOMIZE", ">", "RND", "MERGE"),
        Key("Y", "RETURN", "AND", "STR$", "["),
        Key("U", "IF", "OR", "CHR$", "]"),
        Key("I", "INPUT", "AT", "CODE", "IN"),
        Key("O", "POKE", ";", "PEEK", "OUT"),
        Key("P", "PRINT", '"', "TAB", "©"),
    ),
    (
        Key("A", "NEW", "STOP", "READ", "~"),
        Key("S", "SAVE", "NOT", "RESTORE", "|"),
        Key("D", "DIM", "STEP", "DATA", "\\"),
        Key("F", "FOR", "TO", "SGN", "{"),
        Key("G", "GO TO", "THEN", "ABS", "}"),
        Key("H", "GO SUB", "↑", "SQR", "CIRCLE"),
        Key("J", "LOAD", "-", "VAL", "VAL$"),
        Key("K", "LIST", "+", "LEN", "SCREEN$"),
        Key("L", "LET", "=", "USR", "ATTR"),
        Key("ENTER"),
    ),
    (
        Key("CAPS"),
        Key("Z", "COPY", ":", "LN", "BEEP"),
        Key("X", "CLEAR", "£", "EXP", "INK"),
        Key("C", "CONTINUE", "?", "LPRINT", "PAPER"),
        Key("V", "CLS", "/", "LLIST", "FLASH"),
        Key("B", "BORDER", "*", "BIN", "BRIGHT"),
        Key("N", "NEXT", ",", "INKEY$", "OVER"),
        Key("M", "PAUSE", ".", "PI", "INVERSE"),
        Key("SYMBOL"),
        Key("SPACE", caps="BREAK"),
    ),
)

EXTENDED_MODE = ("CAPS", "SYMBOL")
GRAPHICS_MODE = ("CAPS", "9")  # on, and off again

_LEGENDS: dict[str, Chords] = {
    legend: presses
    for row in KEYS
    for key in row
    for legend, presses in (
        (key.keyword, ((key.name,),)),
        (key.symbol, (("SYMBOL", key.name),)),
        (key.extended, (EXTENDED_MODE, (key.name,))),
        (key.extended_symbol, (EXTENDED_MODE, ("SYMBOL", key.name))),
    )
    if legend
}


def chords(char: str) -> Chords | None:
    """The presses that type a character in L mode, or None if the Spectrum lacks it."""
    if char in ("\n", " "):
        return (("ENTER" if char == "\n" else "SPACE",),)
    code = code_of(char)
    if code is None:
        return None
    if code >= FIRST_BLOCK:
        return (GRAPHICS_MODE, _graphic(code), GRAPHICS_MODE)
    if char.isalnum():
        return (("CAPS", char),) if char.isupper() else ((char.upper(),),)
    return _LEGENDS[screen_char(code)]


def _graphic(code: int) -> tuple[str, ...]:
    if code >= FIRST_UDG:
        return (chr(ord("A") + code - FIRST_UDG),)
    quarters = code - FIRST_BLOCK
    if quarters < 8:
        return (str(quarters or 8),)
    return ("CAPS", str(15 - quarters or 8))  # a shift inverts the key's picture


def keyword_chords(keyword: str) -> Chords:
    """The presses that type a keyword. One unshifted key works only at a statement's start."""
    return _LEGENDS[keyword]
