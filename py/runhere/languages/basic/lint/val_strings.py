"""Explains a string for VAL or VAL$ in which a keyword is spelt out, as in `VAL "SQR 9"`."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from runhere.hardware.charset import ESCAPED, FIRST_KEYWORD, KEYWORDS, TOKENS, text
from runhere.languages.basic.syntax.statements import Statement, symbol
from runhere.languages.basic.syntax.tokeniser import Names, Tokeniser

LONGEST = 200  # bytes of a string that is worth showing in a sentence

# The keywords that can stand in any expression: functions, and operators such as AND and <>.
_IN_EXPRESSIONS = set(range(FIRST_KEYWORD, TOKENS["<>"] + 1)) - {TOKENS["AT"], TOKENS["TAB"]}
_BEFORE = "print "  # makes the tokeniser expect a value, in any case


def spelt_keyword(statement: Statement, everything: list[Statement]) -> str:
    """Sentences on the first such string that a statement may have evaluated, or nothing.

    `everything` is the whole program, which has the variables' values and the DEF FNs.
    """
    names = Names(text(b"".join(lexeme.data for lexeme in each)) for each in everything)
    called = set(_after("FN", statement))
    definitions = [each for each in everything if called & set(_after("DEF FN", each))]
    for each in (statement, *definitions):
        for function, operand in _operands(each):
            for string in _strings_for(operand, everything):
                if len(string) <= LONGEST and (sentences := _explained(function, string, names)):
                    return sentences
    return ""


def _after(keyword: str, statement: Statement) -> Iterator[bytes]:
    """The name that follows each use of a keyword."""
    for lexeme, following in pairwise(statement):
        if lexeme.keyword == keyword:
            yield following.data.lower()


def _operands(statement: Statement) -> Iterator[tuple[str, Statement]]:
    """Each VAL or VAL$, with the string, the variable or the brackets that follow it."""
    for at, lexeme in enumerate(statement):
        if lexeme.keyword not in ("VAL", "VAL$"):
            continue
        operand: Statement = []
        depth = 0
        for following in statement[at + 1 : at + LONGEST]:
            sign = symbol(following)
            if not depth and sign not in ("string", "name", "$", "("):
                break
            depth += {"(": 1, ")": -1}.get(sign, 0)
            operand.append(following)
        yield lexeme.keyword, operand


def _strings_for(operand: Statement, everything: list[Statement]) -> Iterator[bytes]:
    """The strings in an operand, and then those that LET gives to its string variables."""
    yield from _strings_in(operand)
    variables = {
        lexeme.data.lower() for lexeme, following in pairwise(operand) if symbol(following) == "$"
    }
    for each in everything if variables else ():
        is_let = [*map(symbol, each[:3])] == ["LET", "name", "$"]
        if is_let and each[1].data.lower() in variables:
            yield from _strings_in(each)


def _strings_in(lexemes: Statement) -> Iterator[bytes]:
    """What each string holds. One with doubled quotes is stored as several, side by side."""
    for is_string, run in groupby(lexemes, lambda lexeme: lexeme.kind == "string"):
        if is_string:
            yield b"".join(lexeme.data for lexeme in run)[1:-1].replace(b'""', b'"')


def _explained(function: str, string: bytes, names: Names) -> str:
    chars = "".join(chr(code if code < 0x80 else ESCAPED + code) for code in string)
    body = bytes(Tokeniser(_BEFORE + chars, names).body[1:])
    spelt = [code for code in body if code in _IN_EXPRESSIONS and code not in string]
    if not spelt:
        return ""
    parts: list[str] = []
    for is_keyword, run in groupby(body, lambda code: code >= FIRST_KEYWORD):
        codes = bytes(run)
        parts += [f"CHR$ {code}" for code in codes] if is_keyword else [_quoted(codes)]
    keyword = KEYWORDS[spelt[0]]
    return (
        f"Inside a string, {keyword} is only {len(keyword)} "
        f"{'letters' if keyword.isalpha() else 'characters'}, and {function} needs the keyword, "
        f"which is CHR$ {spelt[0]}. In place of {_quoted(string)}, write ({'+'.join(parts)})."
    )


def _quoted(string: bytes) -> str:
    return '"' + text(string).replace('"', '""') + '"'
