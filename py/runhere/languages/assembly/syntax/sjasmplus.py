"""sjasmplus's syntax: labels in the first column, colons between statements, and C's comments.

No word is reserved. A word is an operation only where a statement begins, and a register only
where an instruction takes one, so `end` and `i` are good names for labels.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from runhere.languages.assembly.syntax.instructions import MNEMONICS as Z80_MNEMONICS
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
    split,
)
from runhere.rows import INVISIBLE


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


REPEAT = "."  # the operation of `.4 nop`
MNEMONICS = Z80_MNEMONICS | _words("exa exd inf sli")
INCLUDING = _words("include incbin binary insert")
SAVING = _words("savesna savetap savebin savehex save3dos savehob savetrd output")
# These tell a debugger or a listing something, or shape a file that is never written here.
IGNORED = _words(
    """bplist setbp setbreakpoint cspectmap labelslist sldopt export
    emptytap emptytrd tapout tapend outend hexout hexend size"""
)
REFUSED = {
    word: reason
    for words, reason in (
        ("lua endlua includelua", "Lua scripts are not run here"),
        ("shellexec", "a source may not run other programs"),
        ("page slot mmu savedev", "a 48K Spectrum has no banks of memory"),
        ("defdevice savenex savecdt savecpcsna savecpr saveamsdos", "it is for another machine"),
        ("inchob inctrd", "take the file out of its image, and use INCBIN"),
        ("defarray defarray+", "use a DEFINE for each value"),
        ("fpos", "use ORG to go back over bytes"),
        ("encoding", "strings are stored in the Spectrum's own characters"),
        ("relocate_start relocate_end relocate_table", "code is made for one address only"),
    )
    for word in words.split()
}
DIRECTIVES = (INCLUDING | SAVING | IGNORED | frozenset(REFUSED)) | _words(
    """device opt org end equ defl = disp phase textarea ent unphase dephase endt assert display
    db defb dm defm byte dw defw word d24 dd defd dword ds defs block align
    dz dc dg defg dh defh hex abyte abytec abytez struct ends module endmodule endmod
    if ifn ifdef ifndef ifused ifnused elseif else endif define define+ undefine
    macro endm dup edup rept endr while endw ."""
)
OPERATIONS = MNEMONICS | DIRECTIVES
OPERATORS = _words("and or xor not mod shl shr high low abs exist")

_SPACE = rf"[ \t{INVISIBLE}]*+"
NAME = r"[A-Za-z_](?:[\w.?#@]|!(?!=))*+"
_STRING = r"""'(?:[^']|'')*+'|"(?:[^"\\]|\\.)*+\""""
QUOTED = rf"{_STRING}|[\"'].*"  # a string, or all that follows a quote that is never closed
_LABEL = re.compile(
    rf"(?:{_SPACE}>)?{INVISIBLE}*((?:[@!]?\.?(?:\w*{NAME}|\w+))(?:\+[0-9*])?)", re.A
)
_OPERATION = re.compile(rf"{_SPACE}(\.(?=[0-9(])|=|@?\.?(?i:define\+|defarray\+|{NAME}))", re.A)
_TOKEN = re.compile(
    rf"""{_SPACE}(?:
        (?P<name>af'|AF'|[0-9]+_[bfBF]\b|@?\.[0-9]\w*|@?\.?{NAME})
        | (?P<number>(?:[0-9]|[$\#][0-9a-fA-F]|%[01])(?:\w|'(?=[0-9a-fA-F]))*)
        | (?P<comment>;.*|//.*|/\*.*?(?:\*/|$))
        | (?P<sign>>>>|<<|>>|[<>]\?|[<>!=]=|&&|\|\||\#\#?|\$+|[-+*/%&|^~!<>=()\[\]{{}},:])
        | (?P<string>(?:{_STRING})[ZC]?) | (?P<error>["'].*|.)
    )""",
    re.X | re.A | re.S,
)
_FILE = re.compile(rf"""{_SPACE}((?:"([^"]*)"|'([^']*)'|<([^>]*)>|([^\s;:,]+)))""")
_PLAIN_TEXT = re.compile(rf"{_SPACE}(((?:\s*+(?!//)[^\s;:])+))")
_TEXT_AFTER = {
    **dict.fromkeys(INCLUDING | SAVING | _words("emptytap emptytrd tapout hexout bplist"), _FILE),
    **dict.fromkeys(_words("dg defg dh defh hex opt"), _PLAIN_TEXT),
}
_MAY_BEGIN_A_ROW = SAVING - {"output"} | _words("org device include incbin emptytap labelslist")
_OPERAND = re.compile(r"""[ \t]+([\w.]+|[-$#%"'(<]|/[A-Za-z])""")
_NUMBERS = Notation(
    {"$": 16, "#": 16, "0x": 16, "%": 2, "0b": 2, "0q": 8},
    {"h": 16, "b": 2, "o": 8, "q": 8, "d": 10},
    separators="'_",
)
_ESCAPED = dict(zip("\\?'\"0abdefnrtv", "\\?'\"\0\a\b\x7f\x1b\f\n\r\t\v", strict=True))
_COMMENT_MARK = re.compile(r"/\*|\*/")
_CODE_MARK = re.compile(rf"/\*|;.*|//.*|\w+'?|{QUOTED}")  # the words, for af' and 1'000


def tokens_of(written: str) -> list[Token]:
    """Split a row into tokens, including its comments. This never raises an error."""
    row, tokens, at = as_typed(written), list[Token](), 0
    if (label := _LABEL.match(row)) and not _is_directive(label):
        tokens.append(Token("label", label[1], *label.span(1)))
        at = label.end()
    may_begin, in_count, depth = True, False, 0
    while True:
        if may_begin and (found := _OPERATION.match(row, at)):
            tokens += _operation(found)
            may_begin, in_count = False, tokens[-1][:2] == ("word", REPEAT)
        elif found := _TOKEN.match(row, at):
            tokens.append(token := _token(found, tokens))
            depth += in_count and is_sign(token, "(") - is_sign(token, ")")
            if token.kind != "comment":
                may_begin = is_sign(token, ":") or (in_count and not depth)
                in_count = in_count and not may_begin
        else:
            return tokens
        at = tokens[-1].end


@lru_cache(REMEMBERED_ROWS)
def statements_of(text: str) -> tuple[Statement, ...]:
    """Parse a row. This never raises an error."""
    tokens = [token for token in tokens_of(text) if token.kind != "comment"]
    parts = split(tokens, ":")
    if len(parts) > 1 and len(parts[0]) == 1 and tokens[0].kind == "label":
        parts[:2] = [tokens[: len(parts[1]) + 2]]  # the label's own colon
    return tuple(statement_from(text, part) for part in parts if part)


def statement_from(text: str, tokens: Tokens) -> Statement:
    """Parse the tokens of one statement."""
    label = tokens[0] if tokens[0].kind == "label" else None
    at = 0 if not label else 2 if len(tokens) > 1 and is_sign(tokens[1], ":") else 1
    head = tokens[at] if at < len(tokens) else None
    operation = head.text if head and head.kind == "word" and head.text in OPERATIONS else ""
    return Statement(text, tokens, label, head, tokens[at + 1 :], operation)


def numbered_statements(texts: Iterable[str]) -> Iterator[tuple[int, Statement]]:
    """Each statement of a file, with the number of the row in which it begins.

    A list of values in braces may go on over several rows.
    """
    held: list[tuple[int, Statement]] = []
    depth = 0
    for number, text in enumerate(without_block_comments(texts), 1):
        for statement in statements_of(text):
            if held or ("{" in text and not statement.operation):
                held.append((number, statement))
                depth += sum(is_sign(it, "{") - is_sign(it, "}") for it in statement.tokens)
                if depth <= 0:
                    joined = statements_of(_joined([each for _, each in held]))
                    yield from ((held[0][0], each) for each in joined)
                    held, depth = [], 0
            else:
                yield number, statement
    yield from held


def without_block_comments(texts: Iterable[str]) -> Iterator[str]:
    """A file's rows with spaces in place of all that is between /* and */, which may nest."""
    depth = 0
    for text in texts:
        if not depth and "/*" not in text:
            yield text
            continue
        kept, at = [], 0
        while mark := (_COMMENT_MARK if depth else _CODE_MARK).search(text, at):
            kept.append(" " * (mark.start() - at) if depth else text[at : mark.start()])
            step = {"/*": 1, "*/": -1}.get(mark[0], 0)
            kept.append("  " if step else mark[0])
            depth, at = depth + step, mark.end()
        yield "".join(kept) + (" " * (len(text) - at) if depth else text[at:])


def _joined(statements: list[Statement]) -> str:
    """Several rows of one list as one row. The end of a row stands for a comma."""
    pieces = [" " * statements[0].start]
    for statement in statements:
        text = statement.written(statement.tokens, None)
        needs_comma = len(pieces) > 1 and pieces[-1][-1] not in "{," and text[0] not in "},"
        pieces.append(f",{text}" if needs_comma else text)
    return "".join(pieces)


def _is_directive(label: re.Match[str]) -> bool:
    """Whether a row's first word is a directive, as --dirbol allows, and would fail as a label."""
    word, after = label[1].lower().removeprefix("."), _OPERAND.match(label.string, label.end())
    if word == "display":  # which is a likely label too, before a macro's name
        return bool(after and after[1][0] in "\"'/")
    if word not in _MAY_BEGIN_A_ROW:
        return False
    return bool(after and after[1].lower().removeprefix(".") not in OPERATIONS)


def _operation(found: re.Match[str]) -> list[Token]:
    """The token that begins a statement, and any file name or other text that it takes."""
    written, (start, end) = found[1], found.span(1)
    word = written.lower().removeprefix("@").removeprefix(".") or REPEAT
    if word not in OPERATIONS:
        return [Token("name", written, start, end)]
    tokens = [Token("word", word, start, end)]
    if word in _TEXT_AFTER and (text := _TEXT_AFTER[word].match(found.string, end)):
        content = next(each for each in text.groups()[1:] if each is not None)
        tokens.append(Token("text", content, *text.span(1)))
    return tokens


def _token(found: re.Match[str], before: Tokens) -> Token:
    kind = found.lastgroup or ""
    text, (start, end) = found[kind], found.span(kind)
    match kind:
        case "name" if text.lower() in OPERATORS and (text.islower() or text.isupper()):
            return Token("word", text.lower(), start, end)
        case "name":
            return Token("name", text, start, end)
        case "number" if text[0] == "%" and before and _ends_a_value(before[-1]):
            return Token("sign", "%", start, start + 1)
        case "number":
            return _NUMBERS.token(text, start, end)
        case "string":
            return Token("string", _characters(text), start, end)
        case "sign":
            return Token("sign", text, start, end)
        case "comment":
            return Token("comment", text, start, end)
    return error_token(text, start, end)


def _ends_a_value(token: Token) -> bool:
    return token.kind in ("number", "name", "string") or is_sign(token, ")", "$")


def _characters(string: str) -> str:
    """A string's characters. A Z after it adds a zero, and a C sets the last one's top bit."""
    body, _, suffix = string[1:].rpartition(string[0])
    if string[0] == "'":
        chars = body.replace("''", "'")
    else:
        chars = re.sub(r"\\(.)", lambda escape: _ESCAPED.get(escape[1].lower(), escape[0]), body)
    if suffix == "C" and chars and chars[-1].isascii():
        return chars[:-1] + chr(BYTE_ESCAPE + (ord(chars[-1]) | 0x80))
    return chars + "\0" if suffix == "Z" else chars
