"""The ways in which text files write what a PC's keyboard lacks, and how to tell them apart."""

import re
from collections.abc import Iterator
from functools import lru_cache

from runhere.basic.charset import FIRST_BLOCK, FIRST_UDG, TOKENS, code_of
from runhere.basic.problems import LineError
from runhere.basic.program import REMEMBERED_LINES
from runhere.basic.source import INVISIBLE, continues, is_line

DIALECTS = ("plain", "zmakebas", "basin", "bas2tap")
BACKSLASHED = ("zmakebas", "basin")  # each reads the other's escapes, since none clash

DECLARATION = re.compile(r"#\s*dialect\s*:\s*(\S*)", re.I)
HEADER = re.compile(
    r"auto\s+(?P<auto>[0-9]{1,5})$|check\s+[0-9a-f]{8}$|var\s(?P<variable>[^:]+):", re.I
)
AS_STORED = "\\!"  # begins a line that is to be stored as written, unseen by the ROM

ESCAPED = 0xE000  # `unescape` gives chr(ESCAPED + byte), so an escape never acts as a quote or word

_ART = ("\\\\", "\\  ")  # escapes that are as likely to be part of a drawing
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


def detect(rows: list[str]) -> tuple[str, tuple[int, int] | None]:
    """The dialect of some rows and, if it is a guess, the row and index of what is in doubt."""
    for row in rows:
        if declared := DECLARATION.match(row.lstrip()):
            return declared[1].lower(), None
    lines = {at: row for at, row in enumerate(rows) if not row.lstrip().startswith("#")}
    if any(HEADER.match(row.strip()) for row in lines.values()):
        return "basin", None
    if any(re.match(r"[\s0-9]*(@\w+:|\\!)", row) for row in lines.values()):
        return "zmakebas", None

    first: dict[str, tuple[int, int]] = {}  # where each kind of evidence first shows
    for at, row in lines.items():
        if continues(row) and lines.get(at + 1, "").strip() and not is_line(rows[at + 1]):
            first.setdefault("continuation", (at, len(row)))
        for match in re.finditer(r"\\\\?", row):
            escape = _BACKSLASH.match(row, match.start())
            kind = "stray" if not escape else "art" if escape[0] in _ART else str(escape.lastgroup)
            first.setdefault(kind, (at, match.start()))
    if first.keys() & {"byte", "group"}:
        return "basin", None
    if first.keys() & {"number", "continuation"}:
        return "zmakebas", None
    if first.keys() - {"art", "stray"} and "stray" not in first:
        return "zmakebas", None
    if any(_BRACE.search(row) for row in lines.values()):
        return "bas2tap", None
    if "stray" in first:  # a backslash that is no escape suggests that the others are not
        return "plain", first["stray"] if first.keys() - {"art", "stray"} else None
    return ("zmakebas", first["art"]) if first else ("plain", None)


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
        elif char == "{" and dialect == "bas2tap":
            match = _BRACE.match(text, at)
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


def _escaped(escape: re.Match[str]) -> list[int]:
    """The bytes that an escape of either kind stands for."""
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
        case _:
            return [int(text, 16 if kind == "hex" or "x" in text else 10)]


def _control(name: str, item: re.Match[str]) -> list[int]:
    values = [int(digits) for digits in re.findall("[0-9]+", item[0])]
    if len(values) != (2 if name == "AT" else 1):
        raise LineError(item.start(), "AT takes two numbers, and the other codes one")
    if name == "TAB":
        values = [values[0] & 0xFF, values[0] >> 8]
    return [_CONTROLS[name], *values]
