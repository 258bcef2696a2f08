"""Pasmo's syntax: one statement in a row, reserved words, and labels in any column."""

import re
from collections.abc import Callable
from functools import lru_cache

from runhere.languages.assembly.syntax.instructions import CONDITIONS, MNEMONICS, REGISTERS
from runhere.languages.assembly.syntax.statements import Statement
from runhere.languages.assembly.syntax.tokens import (
    BYTE_ESCAPE,
    REMEMBERED_ROWS,
    Notation,
    Token,
    Tokens,
    as_typed,
    error_token,
    is_sign,
    new_token,
)
from runhere.rows import INVISIBLE

DIRECTIVES = frozenset(
    """org end equ defl db defb defm dw defw ds defs include incbin if else endif
    macro rept irp endm exitm .shift local proc endp public .error .warning""".split()  # noqa: SIM905
)
NAMING = ("equ", "defl", "macro")  # their label is not an address
OPERATIONS = MNEMONICS | DIRECTIVES
OPERATORS = frozenset(
    "and or xor not mod shl shr eq ne lt le gt ge high low nul defined".split()  # noqa: SIM905
)
RESERVED = OPERATIONS | OPERATORS | REGISTERS | frozenset(CONDITIONS)

_TOKEN = re.compile(
    rf"""[ \t{INVISIBLE}]*+(?:
        (?P<name>[aA][fF]'|[a-zA-Z_?@.][\w?@.$]*)
        | (?P<number>(?:[0-9]|[$\#][0-9a-fA-F]|&[0-9a-fhoxA-FHOX])[0-9a-zA-Z$]*|%[01][0-9$]*)
        | (?P<sign>\#\#|<<|>>|[<>!=]=|<>|&&|\|\||[-+*/%&|~!<>=()\[\],:$])
        | (?P<string>'(?:[^']|'')*+'|"(?:[^"\\]|\\.)*+")
        | (?P<comment>;.*) | (?P<error>["'].*|.)
    )""",
    re.X | re.A | re.S,
)
_NUMBERS = Notation(
    {"$": 16, "#": 16, "0x": 16, "&h": 16, "&o": 8, "&x": 2, "&": 16, "%": 2},
    {"h": 16, "b": 2, "o": 8, "q": 8, "d": 10},
    separators="$",
)
_BEFORE_TEXT = frozenset(("include", "incbin", ".error", ".warning"))
_FILE = re.compile(r"""[ \t]*(?:"([^"]*)"|'([^']*)'|([^\s;]+))""")
_ESCAPE = re.compile(r"\\(?:[xX]([0-9a-fA-F]{0,2})|([0-7]{1,3})|(.))", re.S)
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "a": "\a"}


def tokens_of(written: str) -> list[Token]:
    """Split a row into tokens, including its comment. This never raises an error."""
    row, tokens, at = as_typed(written), list[Token](), 0
    while found := _TOKEN.match(row, at):
        kind = found.lastgroup or ""
        start, at = found.span(kind)
        text = row[start:at]
        if kind == "sign":
            tokens.append(new_token(("sign", text, start, at, 0)))
        elif kind != "name":
            tokens.append(_READERS[kind](text, start, at))
        else:
            tokens.append(token := name_token(text, start, at))
            if token.text in _BEFORE_TEXT and (after := _text_after(token, row)):
                tokens.append(after)
                at = after.end
    return tokens


def name_token(text: str, start: int, end: int) -> Token:
    """The token for an identifier, which may turn out to be a reserved word."""
    if (word := text.lower()) in RESERVED:
        return new_token(("word", word, start, end, 0))
    return new_token(("sign" if text == "?" else "name", text.replace("$", ""), start, end, 0))


@lru_cache(REMEMBERED_ROWS)
def statement_of(text: str) -> Statement:
    """Parse a row. This never raises an error."""
    tokens = tokens_of(text)
    if tokens and tokens[-1].kind == "comment":
        tokens.pop()
    if len(tokens) > 1 and is_line_number(tokens[0]) and tokens[1].kind in ("name", "word"):
        del tokens[0]
    return statement_from(text, tokens)


def statement_from(text: str, tokens: Tokens) -> Statement:
    """Parse a row's tokens. A first name is taken for a label, though it may be a macro's."""
    if len(tokens) > 1 and is_sign(tokens[1], ":"):
        at = 2
    else:
        at = 1 if tokens and (tokens[0].kind == "name" or _is_named(tokens)) else 0
    operation = ""
    for token in tokens:  # the first word, since a label may be several tokens that ## will join
        if token.kind == "word":
            operation = token.text if token.text in OPERATIONS else ""
            break
    label, head = tokens[0] if at else None, tokens[at] if at < len(tokens) else None
    return Statement(text, tokens, label, head, tokens[at + 1 :], operation)


def is_line_number(token: Token) -> bool:
    """Whether a row's first token could be an old assembler's line number."""
    return token.kind == "number" and token.text.isdigit()


def _is_named(tokens: Tokens) -> bool:
    return len(tokens) > 1 and tokens[1].text in NAMING and tokens[1].kind == "word"


def _string(text: str, start: int, end: int) -> Token:
    body = text[1:-1]
    chars = body.replace("''", "'") if text[0] == "'" else _ESCAPE.sub(_escape, body)
    return Token("string", chars, start, end)


def _escape(found: re.Match[str]) -> str:
    if found[3]:
        return _ESCAPED.get(found[3], found[3])
    return chr(BYTE_ESCAPE + (int(found[2], 8) & 0xFF if found[2] else int(found[1] or "0", 16)))


def _text_after(word: Token, row: str) -> Token | None:
    """The file name or message after a directive, which follows rules of its own."""
    if word.text in (".error", ".warning"):
        return Token("text", row[word.end :].strip(), word.end, len(row))
    if not (file := _FILE.match(row, word.end)):
        return None
    return Token("text", file[file.lastindex or 0], file.end() - len(file[0].lstrip()), file.end())


_READERS: dict[str, Callable[[str, int, int], Token]] = {
    "number": _NUMBERS.token,
    "string": _string,
    "error": error_token,
    "comment": lambda text, start, end: Token("comment", text, start, end),
}
