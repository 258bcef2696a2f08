"""A line's statements as the pieces that count."""

from runhere.languages.basic.syntax.lexemes import Lexeme, pieces

Statement = list[Lexeme]


def statements_of(body: bytes) -> list[Statement]:
    """Counted as SUBPPC counts them. THEN stays with its IF; colons and spaces are left out."""
    found: list[Statement] = [[]]
    for piece in pieces(body):
        is_colon = piece.ends_statement and not piece.keyword
        if not (is_colon or piece.is_skipped or piece.kind == "hidden"):
            found[-1].append(piece)
        if piece.ends_statement:
            found.append([])
    return found


def symbol(piece: Lexeme) -> str:
    """A keyword or a sign as itself, and anything else as its kind, such as "name"."""
    if piece.data.rstrip(b". ") == b"" and piece.kind == "number":  # full stops with no digit
        return "."
    return piece.keyword or (chr(piece.data[0]) if piece.kind == "sign" else piece.kind)
