"""The signs by which one row shows its dialect. Most rows show none, and read alike in both."""

import re

from runhere.languages.assembly.syntax import pasmo, sjasmplus
from runhere.languages.assembly.syntax.instructions import JUMPS
from runhere.languages.assembly.syntax.statements import Statement
from runhere.languages.assembly.syntax.tokens import Token, is_sign

_PASMOS_OWN = pasmo.OPERATIONS - sjasmplus.OPERATIONS
_BEFORE_CODE = re.compile(r"\.\d|opt$", re.I)  # as in `.4 nop` and `opt push`
_NUMBER = re.compile(r".*['_].*|0b[01]+|0q[0-7]+|[0-9]+_[bf]", re.I)


def is_pasmos(text: str) -> bool:
    """Whether a row has a directive of Pasmo's own, or columns that only Pasmo allows."""
    statement = pasmo.statement_of(text)
    label, head = statement.label, statement.head
    if not label:
        return bool(head and head.text in (_PASMOS_OWN if head.start else pasmo.OPERATIONS))
    if label.kind != "name" or not text[: label.start].isspace() or _BEFORE_CODE.match(label.text):
        return statement.operation in _PASMOS_OWN
    is_label = statement.has_colon or bool(head and head.text == statement.operation)
    return is_label and (
        statement.operation != "" or label.text.lower() not in sjasmplus.OPERATIONS
    )


def is_sjasmplus(text: str) -> bool:
    """Whether a row has a directive, an operator or a layout that only sjasmplus has."""
    statements = sjasmplus.statements_of(text)
    return not is_pasmos(text) and (
        sum(bool(each.operation) for each in statements) > 1
        or any(map(_is_its_statement, statements))
        or any(map(_is_its_token, sjasmplus.tokens_of(text)))
    )


def tokens_in(text: str) -> list[Token]:
    """The tokens of a row that is taken alone, in the dialect that it shows."""
    return sjasmplus.tokens_of(text) if is_sjasmplus(text) else pasmo.tokens_of(text)


def _is_its_statement(statement: Statement) -> bool:
    label, head, rest = statement.label, statement.head, statement.rest
    if label and re.match(r"[0-9]+:|[@!]?[\w.]+\+|!", statement.text[label.start :]):
        return True
    if not (head and (operation := statement.operation)):
        return False
    if operation not in pasmo.OPERATIONS or statement.text[head.start] in ".@":
        return True
    if operation in JUMPS:
        return bool(re.fullmatch(r"[0-9]+[bfBF]", statement.written(rest[-1:])))
    if operation == "macro":  # Pasmo has a comma between the name and the first parameter
        return not label and len(rest) > 1 and rest[1].kind == "name"
    return operation == "incbin" and len(rest) > 2 and is_sign(rest[1], ",")


def _is_its_token(token: Token) -> bool:
    match token.kind:
        case "comment":
            return token.text[0] == "/"
        case "sign" | "word":
            return token.text in ("==", "^", ">>>", "<?", ">?", "abs", "exist")
        case "number" | "name" if token.text[0] in "0123456789$#%":
            return bool(_NUMBER.fullmatch(token.text))
    return False
