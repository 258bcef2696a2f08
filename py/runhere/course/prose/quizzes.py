"""Reading a `quiz` block's tokens: which answers are right, and whether it is well formed."""

from collections.abc import Iterator
from string import ascii_lowercase
from typing import NamedTuple

from markdown_it.token import Token

from runhere.course.prose.blocks import BLOCK_OPEN
from runhere.course.prose.choices import BOX, CHOICE_OPEN
from runhere.course.prose.limits import MarkdownError
from runhere.course.prose.parsing import fence_of, row_of
from runhere.course.questions import Quiz, question_id

MAX_CHOICES = 20

_HOW = "begin each right answer's row with - [x] and each wrong one's with - [ ]"


class _Choice(NamedTuple):
    text: str
    is_right: bool
    row: int


def read_quiz(tokens: list[Token], start: int) -> Quiz:
    """The quiz whose block opens at `start`. Raises MarkdownError at the row of a mistake."""
    opening, title, *content = _whole(tokens, start)
    parts = list(_parts(content[:-1]))
    first = next((at for at, part in enumerate(parts) if part[0].type == CHOICE_OPEN), len(parts))
    if bullet := next((part[0] for part in parts if part[0].type == "bullet_list_open"), None):
        raise MarkdownError(row_of(bullet), f"this answer has no box: {_HOW}")
    choices = [_choice(part) for part in parts[first:]]
    _check_choices(choices, row_of(opening))

    # An answer's letter goes by its text, so that reordering the answers changes nothing stored.
    letters = dict(zip(sorted(choices), ascii_lowercase, strict=False))
    right = "".join(letter for choice, letter in letters.items() if choice.is_right)
    asked = [title, *(token for part in parts[:first] for token in part)]
    wording = [_wording(token) for token in asked if token.content or token.type == BLOCK_OPEN]
    identity = question_id(*wording, *(choice.text for choice in letters), right)
    return Quiz(identity, "".join(letters[choice] for choice in choices), right)


def _whole(tokens: list[Token], start: int) -> list[Token]:
    """A token, with all up to the one that closes it."""
    end, depth = start + 1, int(tokens[start].nesting)
    while depth:
        end, depth = end + 1, depth + tokens[end].nesting
    return tokens[start:end]


def _parts(tokens: list[Token]) -> Iterator[list[Token]]:
    """The tokens of each paragraph, answer or other part."""
    at = 0
    while at < len(tokens):
        part = _whole(tokens, at)
        at += len(part)
        yield part


def _wording(token: Token) -> str:
    """What a token says, however its rows are wrapped."""
    if token.type == "fence":
        return token.content.rstrip()
    return " ".join((token.content or token.info).split())


def _choice(part: list[Token]) -> _Choice:
    row = row_of(part[0])
    if part[0].type != CHOICE_OPEN:
        advice = "indent it to explain the answer above, or move it above the first answer"
        raise MarkdownError(row, f"this is among a quiz's answers, and is not one: {advice}")
    opening, answer, *below = part
    if answer.content.startswith(("```", "~~~")) and answer.content.count(answer.content[:3]) == 1:
        raise MarkdownError(row, "begin this answer's code fence on the next row, indented")
    if not answer.content:
        answer = below[0]
        if answer.type != "fence" or not answer.content.strip():
            advice = "write it after the box, or as an indented code fence below"
            raise MarkdownError(row, f"this answer is empty: {advice}")
        if fence_of(answer)[1]:
            raise MarkdownError(row_of(answer), "an answer's code fence takes only its language")
    if boxed := next((it for it in below if it.type == "inline" and BOX.match(it.content)), None):
        advice = "line it up with the other answers"
        raise MarkdownError(row_of(boxed), f"this answer is inside an explanation: {advice}")
    text = answer.content.rstrip() if "`" in answer.content else _wording(answer)
    return _Choice(text, opening.meta["right"], row)


def _check_choices(choices: list[_Choice], row: int) -> None:
    if len(choices) <= 1:
        raise MarkdownError(row, f"a quiz needs two answers or more on the rows below it: {_HOW}")
    if len(choices) > MAX_CHOICES:
        raise MarkdownError(choices[MAX_CHOICES].row, f"a quiz may have {MAX_CHOICES} answers")
    if not any(choice.is_right for choice in choices):
        raise MarkdownError(row, "this quiz has no right answer: mark one or more with - [x]")
    rows: dict[str, int] = {}
    for text, _, at in choices:
        if rows.setdefault(text, at) != at:
            raise MarkdownError(at, f"this answer is the same as that at row {rows[text] + 1}")
