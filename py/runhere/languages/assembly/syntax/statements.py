"""A statement: a label, an operation and what follows that."""

from dataclasses import dataclass

from runhere.languages.assembly.syntax.errors import SourceError
from runhere.languages.assembly.syntax.tokens import Token, Tokens, is_sign, split


@dataclass(eq=False, slots=True)
class Statement:
    """A statement as it is written, which may yet prove to be wrong. It is never changed.

    Rows with the same text share one, so all that is worked out from it alone can be cached.
    """

    text: str  # of its whole row
    tokens: Tokens  # without a comment, or an old assembler's line number
    label: Token | None
    head: Token | None  # what follows the label: an instruction, a directive or a macro's name
    rest: Tokens
    operation: str  # its instruction or directive, if it has one

    @property
    def start(self) -> int:
        return self.tokens[0].start if self.tokens else 0

    @property
    def has_colon(self) -> bool:
        """Whether one follows its first token, which is then surely a label."""
        return len(self.tokens) > 1 and is_sign(self.tokens[1], ":")

    def written(self, tokens: Tokens, most: int | None = 40) -> str:
        """As much of the row as some of its tokens take up, cut short for a message."""
        return self.text[tokens[0].start : tokens[-1].end][:most] if tokens else ""

    def error(self, message: str) -> SourceError:
        """An error that points at the operation."""
        return SourceError(self.head.start if self.head else self.start, message)

    def parts(self, least: int, most: int = 1 << 30) -> list[Tokens]:
        """The operands. Raises SourceError if there are too few or too many."""
        parts = split(self.rest)
        if len(parts) < least:
            needs = "more" if parts else "something"
            raise self.error(f"{self.operation.upper()} needs {needs} after it")
        if len(parts) > most:
            takes = "has too much" if most else "takes nothing"
            raise self.error(f"{self.operation.upper()} {takes} after it")
        return parts

    def name_in(self, part: Tokens) -> Token:
        """The name that an operand consists of. Raises SourceError if it is anything else."""
        if len(part) != 1 or part[0].kind != "name":
            raise self.not_a_name(part[0]) if part else self.error("a name is missing here")
        return part[0]

    def not_a_name(self, token: Token) -> SourceError:
        """The error for a token that stands where a name is wanted."""
        written = self.written([token])
        if token.kind == "word":
            return SourceError(token.start, f"{written} is a reserved word: choose another name")
        return SourceError(token.start, f"a name is wanted here, such as loop, and not {written}")


EMPTY = Statement("", (), None, None, (), "")
