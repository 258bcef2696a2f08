"""A line's statements as the pieces that count, and the way from those back to the line's text."""

from collections.abc import Sequence

from runhere.basic import charset
from runhere.basic.dialects import ESCAPED
from runhere.basic.pieces import Piece, pieces
from runhere.basic.tokeniser import Names, Tokeniser

Statement = list[Piece]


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


def symbol(piece: Piece) -> str:
    """A keyword or a sign as itself, and anything else as its kind, such as "name"."""
    if piece.data.rstrip(b". ") == b"" and piece.kind == "number":  # full stops with no digit
        return "."
    return piece.keyword or (chr(piece.data[0]) if piece.kind == "sign" else piece.kind)


class WrittenLine:
    """The text after a line's number, and the statements that the tokeniser finds in it."""

    def __init__(self, text: str, names: Names | None, lower_case_names: bool = False) -> None:
        tokens = Tokeniser(text, names, lower_case_names)
        self.text = text
        self.body = bytes(tokens.body)
        self.statements = statements_of(self.body)
        self.indexes = [*tokens.indexes, len(text)]  # in the text, of each byte and of the end

    def spelling(self, run: Sequence[Piece]) -> str:
        """Neighbouring pieces as they were written."""
        written = self.text[self.indexes[run[0].offset] : self.indexes[run[-1].end]].strip()
        return "".join(map(_shown, written))


def _shown(char: str) -> str:
    code = ord(char) - ESCAPED
    return char if code < 0 else charset.text(bytes([code]))
