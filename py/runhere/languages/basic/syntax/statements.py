"""Splits a stored line into statements, each a list of its meaningful lexemes."""

from runhere.languages.basic.syntax.lexemes import Lexeme, lexemes

Statement = list[Lexeme]


def statements_of(body: bytes) -> list[Statement]:
    """A line's statements, as SUBPPC counts them.

    THEN stays with its IF. Colons, spaces and hidden numbers are left out.
    """
    found: list[Statement] = [[]]
    for lexeme in lexemes(body):
        is_colon = lexeme.ends_statement and not lexeme.keyword
        if not (is_colon or lexeme.is_skipped or lexeme.kind == "hidden"):
            found[-1].append(lexeme)
        if lexeme.ends_statement:
            found.append([])
    return found


def symbol(lexeme: Lexeme) -> str:
    """A keyword or a sign as itself, and anything else as its kind, such as "name"."""
    if lexeme.data.rstrip(b". ") == b"" and lexeme.kind == "number":  # full stops with no digit
        return "."
    return lexeme.keyword or (chr(lexeme.data[0]) if lexeme.kind == "sign" else lexeme.kind)
