"""A row of source as tokens. Any text has them: what cannot be read is an `error` token."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple

from runhere.languages.assembly.syntax.instructions import CONDITIONS, MNEMONICS, REGISTERS
from runhere.rows import INVISIBLE, plain

REMEMBERED_ROWS = 8192  # so that an editor is spared those that did not change

DIRECTIVES = frozenset(
    """org end equ defl db defb defm dw defw ds defs include incbin if else endif
    macro rept irp endm exitm .shift local proc endp public .error .warning""".split()  # noqa: SIM905
)
OPERATIONS = MNEMONICS | DIRECTIVES
OPERATORS = frozenset(
    "and or xor not mod shl shr eq ne lt le gt ge high low nul defined".split()  # noqa: SIM905
)
NAMED_OPERANDS = REGISTERS | frozenset(CONDITIONS)
RESERVED = OPERATIONS | OPERATORS | NAMED_OPERANDS

Kind = Literal["word", "name", "number", "string", "sign", "text", "comment", "error"]

_TOKEN = re.compile(
    rf"""[ \t{INVISIBLE}]*+(?:
        (?P<name>af'|[a-z_?@.][a-z0-9_?@.$]*)
        | (?P<number>[0-9][0-9a-z$]*|[$\#][0-9a-f][0-9a-z$]*|&[0-9a-fhox][0-9a-z$]*|%[01][0-9$]*)
        | (?P<string>'(?:[^']|'')*+'|"(?:[^"\\]|\\.)*+")
        | (?P<sign>\#\#|<<|>>|[<>!=]=|<>|&&|\|\||[-+*/%&|~!<>=()\[\],:$])
        | (?P<comment>;.*) | (?P<error>["'].*|.)
    )""",
    re.I | re.X | re.A | re.S,
)
_FILE = re.compile(r"""[ \t]*(?:"([^"]*)"|'([^']*)'|([^\s;]+))""")
_PREFIXES = {"$": 16, "#": 16, "0x": 16, "&h": 16, "&o": 8, "&x": 2, "&": 16, "%": 2}
_SUFFIXES = {"h": 16, "b": 2, "o": 8, "q": 8, "d": 10}
_ESCAPE = re.compile(r"\\(?:[xX]([0-9a-fA-F]{0,2})|([0-7]{1,3})|(.))", re.S)
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "a": "\a"}
BYTE_ESCAPE = 0xE000  # in a string's text, chr(BYTE_ESCAPE + n) is the byte n, however high


class Token(NamedTuple):
    """One token of a row. A "word" is reserved, and a "name" is the programmer's own."""

    kind: Kind
    text: str  # a word in lower case; a string without its quotes and escapes; an error's reason
    start: int  # in the row
    end: int
    value: int = 0  # the value of a number


@lru_cache(REMEMBERED_ROWS)
def tokens_of(written: str) -> tuple[Token, ...]:
    """Split a row into tokens, including its comment. This never raises an error."""
    row = written if written.isascii() and written.isprintable() else plain(written)
    tokens: list[Token] = []
    at = 0
    while found := _TOKEN.match(row, at):
        kind = str(found.lastgroup)
        tokens.append(token := _READERS[kind](found[kind], *found.span(kind)))
        at = token.end
        if token.kind == "word" and (text := _text_after(token, row)):
            tokens.append(text)
            at = text.end
    return tuple(tokens)


def name_token(text: str, start: int, end: int) -> Token:
    """The token for an identifier, which may turn out to be a reserved word."""
    if (word := text.lower()) in RESERVED:
        return Token("word", word, start, end)
    return Token("sign" if text == "?" else "name", text.replace("$", ""), start, end)


def _number(text: str, start: int, end: int) -> Token:
    digits = text[0] + text[1:].lower().replace("$", "")
    if prefix := next((each for each in (digits[:2], digits[0]) if each in _PREFIXES), ""):
        base, digits = _PREFIXES[prefix], digits[len(prefix) :]
    elif digits[-1] in _SUFFIXES:
        base, digits = _SUFFIXES[digits[-1]], digits[:-1]
    else:
        base = 10
    if 0 < len(digits) <= 32 and not digits.strip("0123456789abcdef"[:base]):
        return Token("number", text, start, end, int(digits, base))
    forms = "write as in 255, $FF, 0FFh or %1010"
    return Token("error", f"{text[:40]} is not a number: {forms}", start, end)


def _string(text: str, start: int, end: int) -> Token:
    body = text[1:-1]
    chars = body.replace("''", "'") if text[0] == "'" else _ESCAPE.sub(_escape, body)
    return Token("string", chars, start, end)


def _escape(found: re.Match[str]) -> str:
    if found[3]:
        return _ESCAPED.get(found[3], found[3])
    return chr(BYTE_ESCAPE + (int(found[2], 8) & 0xFF if found[2] else int(found[1] or "0", 16)))


def _error(text: str, start: int, end: int) -> Token:
    if text[0] in "\"'":
        return Token("error", "this string has no closing quote", start, end)
    shown = text if text.isprintable() else f"U+{ord(text):04X}"
    return Token(
        "error", f"{shown} can stand only in a string, or after ; in a comment", start, end
    )


def _text_after(word: Token, row: str) -> Token | None:
    """The file name or message after a directive, which follows rules of its own."""
    if word.text in ("include", "incbin") and (file := _FILE.match(row, word.end)):
        return Token(
            "text", file[file.lastindex or 0], file.end() - len(file[0].lstrip()), file.end()
        )
    if word.text in (".error", ".warning"):
        return Token("text", row[word.end :].strip(), word.end, len(row))
    return None


_READERS: dict[str, Callable[[str, int, int], Token]] = {
    "name": name_token,
    "number": _number,
    "string": _string,
    "error": _error,
    "sign": lambda text, start, end: Token("sign", text, start, end),
    "comment": lambda text, start, end: Token("comment", text, start, end),
}
