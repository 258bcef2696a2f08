"""A line's text with its statements, and the way from their lexemes back to that text."""

from collections.abc import Sequence

from runhere.hardware import charset
from runhere.languages.basic.syntax.lexemes import Lexeme
from runhere.languages.basic.syntax.statements import statements_of
from runhere.languages.basic.syntax.tokeniser import Names, Tokeniser


class ParsedLine:
    """The text after a line's number, and the statements that the tokeniser finds in it."""

    def __init__(self, text: str, names: Names | None, lower_case_names: bool = False) -> None:
        tokens = Tokeniser(text, names, lower_case_names)
        self.text = text
        self.body = bytes(tokens.body)
        self.statements = statements_of(self.body)
        self.indexes = [*tokens.indexes, len(text)]  # in the text, of each byte and of the end

    def spelling(self, run: Sequence[Lexeme]) -> str:
        """Neighbouring lexemes as they were written."""
        written = self.text[self.indexes[run[0].offset] : self.indexes[run[-1].end]].strip()
        return "".join(map(_shown, written))


def _shown(char: str) -> str:
    code = ord(char) - charset.ESCAPED
    return char if code < 0 else charset.text(bytes([code]))
