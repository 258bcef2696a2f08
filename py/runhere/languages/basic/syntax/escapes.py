"""The ways in which text files write what a PC's keyboard lacks."""

import re
from collections.abc import Iterator
from functools import lru_cache

from runhere.hardware.charset import (
    ESCAPED,
    FIRST_BLOCK,
    FIRST_KEYWORD,
    FIRST_UDG,
    TOKENS,
    code_of,
    screen_char,
)
from runhere.languages.basic.syntax.errors import LineError
from runhere.machine.rom48.program import REMEMBERED_LINES
from runhere.rows import INVISIBLE

BACKSLASHED = ("zmakebas", "basin")  # each reads the other's escapes, since none clash

_CONTROLS = dict(
    zip(
        ("INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER", "AT", "TAB"),
        range(16, 24),
        strict=True,
    )
)
_BASIN_CONTROLS = dict(zip("ipfbvoat", _CONTROLS, strict=True))
_BASIN_ITEM = r"(?:v[in]|[ipfbvot][0-9]{1,5}|a[0-9]{1,3},[0-9]{1,3})"
_BACKSLASH = re.compile(
    rf"""\\(?:
        (?P<udg>[a-u]) | (?P<picture>[ '.:]{{2}}) | (?P<sign>[*`£\\@]) | \#(?P<byte>[0-9]{{3}})
        | \{{(?: (?P<number>[0-9]{{1,3}}|0x[0-9a-f]{{1,2}}) | (?P<group>{_BASIN_ITEM}+) )\}}
    )""",
    re.I | re.X | re.A,
)
_BRACE = re.compile(
    rf"""\{{(?:
        (?P<udg>[a-u]) | (?P<key>[-+][1-8]) | (?P<copyright>\(c\)) | (?P<hex>[0-9a-f]{{2}})
        | (?P<token>CODE|CAT)
        | (?P<control>(?:{"|".join(_CONTROLS)})\ *[0-9]{{1,5}}(?:,\ *[0-9]{{1,3}})?)
    )\}}""",
    re.I | re.X | re.A,
)
_SKOOLKIT = re.compile(
    r"\{(?: UDG[-\ ](?P<udg>[a-u]) | (?:0x|\$)(?P<hex>(?:[0-9a-f]{2}){1,8}) )\}", re.I | re.X | re.A
)
ESCAPES = {
    "zmakebas": _BACKSLASH,
    "basin": _BACKSLASH,
    "bas2tap": _BRACE,
    "skoolkit": _SKOOLKIT,
}


@lru_cache(REMEMBERED_LINES)
def unescape(text: str, start: int, dialect: str) -> tuple[str, tuple[int, ...]]:
    """Text from `start` on as one character for each byte, and the index that each came from."""
    chars: list[str] = []
    indexes: list[int] = []
    for index, char in _chars(text, start, dialect):
        chars.append(char)
        indexes.append(index)
    return "".join(chars), tuple(indexes)


def _chars(text: str, at: int, dialect: str) -> Iterator[tuple[int, str]]:
    while at < len(text):
        char = text[at]
        match = None
        ends_basin_line = dialect == "basin" and at == len(text) - 1  # and so stands for itself
        if char == "\\" and dialect in BACKSLASHED and not ends_basin_line:
            match = _BACKSLASH.match(text, at)
            if not match:
                raise LineError(at, f"this is not a {dialect} escape; a backslash is written \\\\")
        elif char == "{" and dialect in ESCAPES:
            match = ESCAPES[dialect].match(text, at)
        if match:
            codes = _escaped(match)
            if max(codes) > 0xFF:
                raise LineError(at, "a number in this escape is too big for a byte")
            yield from ((at, chr(ESCAPED + code)) for code in codes)
        elif " " <= char <= "~" or char == "\t":
            yield at, char
        elif char == "…":
            yield from [(at, ".")] * 3
        elif (code := code_of(char)) is not None:
            yield at, chr(ESCAPED + code)
        elif char != INVISIBLE:
            shown = f"{char} " if char.isprintable() else ""
            raise LineError(at, f"the Spectrum has no character {shown}(U+{ord(char):04X})")
        at = match.end() if match else at + 1


def meaning(escape: re.Match[str]) -> str:
    """What an escape stands for, in a word or two."""
    if escape.lastgroup in ("control", "group"):
        return "a control code"
    code, *more = _escaped(escape)
    if more or not ord(" ") <= code < FIRST_KEYWORD:
        return "a character's code"
    if code >= FIRST_BLOCK:
        return "a UDG" if code >= FIRST_UDG else "a block graphic"
    return f"one {screen_char(code)}"


def _escaped(escape: re.Match[str]) -> list[int]:
    """The bytes that an escape of any kind stands for."""
    kind = str(escape.lastgroup)
    text = escape[kind].lower()
    match kind:
        case "udg":
            return [FIRST_UDG + ord(text) - ord("a")]
        case "picture":
            left, right = ({" ": 0, "'": 1, ".": 4, ":": 5}[half] for half in text)
            return [FIRST_BLOCK + 2 * left + right]
        case "key":
            quarters = int(text[1]) % 8
            return [FIRST_BLOCK + (15 - quarters if text[0] == "+" else quarters)]
        case "sign" | "copyright":
            return [code_of("©" if text in ("*", "(c)") else text) or 0]
        case "token":
            return [TOKENS[text.upper()]]
        case "control":
            return _control(re.sub("[^a-z]", "", text).upper(), escape)
        case "group":
            items = re.finditer(_BASIN_ITEM, text.replace("vi", "v1").replace("vn", "v0"))
            return [code for item in items for code in _control(_BASIN_CONTROLS[item[0][0]], item)]
        case "hex":
            return list(bytes.fromhex(text))
        case _:
            return [int(text, 16 if "x" in text else 10)]


def _control(name: str, item: re.Match[str]) -> list[int]:
    values = [int(digits) for digits in re.findall("[0-9]+", item[0])]
    if len(values) != (2 if name == "AT" else 1):
        raise LineError(item.start(), "AT takes two numbers, and the other codes one")
    if name == "TAB":
        values = [values[0] & 0xFF, values[0] >> 8]
    return [_CONTROLS[name], *values]
