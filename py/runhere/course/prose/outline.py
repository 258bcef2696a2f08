"""What a page of Markdown asks of the course around it, and what is wrong with it by itself."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it.token import Token

from runhere.course.prose.arguments import QUOTED
from runhere.course.prose.blocks import BLOCK_CLOSE, BLOCK_OPEN
from runhere.course.prose.comments import COMMENT
from runhere.course.prose.limits import MarkdownError
from runhere.course.prose.parsing import ADDRESS, TITLED, block_of, fence_of, parse, row_of
from runhere.course.prose.quizzes import read_quiz
from runhere.course.questions import Quiz
from runhere.course.reading.files import text_rows
from runhere.course.reading.names import composed
from runhere.course.settings.toml_file import suggestion
from runhere.diagnostics import Diagnostic, DiagnosticError, Diagnostics
from runhere.errors import RunHereError


class Argument(NamedTuple):
    """What follows a block's name."""

    what: str  # for messages
    is_required: bool = True


BLOCKS = {
    "run": Argument("lesson or file", is_required=False),
    "changes": Argument("two files", is_required=False),
    "listing": Argument("file", is_required=False),
    "keys": None,
    "question": Argument("question"),
    "quiz": Argument("question"),
    "predict": Argument("program"),
    "details": Argument("title"),
    **dict.fromkeys(("note", "tip", "warning"), Argument("title", is_required=False)),
    "figure": Argument("file"),
    **dict.fromkeys(("screen", "sound", "graphics"), Argument("program", is_required=False)),
}
QUESTIONS = ("quiz", "predict")  # the blocks that take an answer
SNIPPET = "snippet"  # the kind of a mention that is a fence marked `run`
# How many blocks of one kind a page may have, since each may show or run a whole program
MAX_REPEATS = 20  # with no argument, or of `sound`
MAX_NAMING = 100  # that name a program or are one, or of `quiz`

_PASTED_MARKER = re.compile(r"^( *(?:#+|[-*+]|[0-9]+\.))\xa0")  # with a web page's space after it
_FENCE = re.compile(r"[>\s]*(:{3,})\s*")
# With one colon, a word such as "note" may well begin a sentence.
_UNLIKE_PROSE = "run|changes|listing|keys|question|screen"
_ALMOST_A_BLOCK = re.compile(rf"(:: *({'|'.join(BLOCKS)})|: *({_UNLIKE_PROSE}))\b", re.IGNORECASE)
_UNDEFINED_LINK = re.compile(r"(?<![\w$\]])\[[^][]+\]\[[^][]*\]")
_ALMOST_A_LINK = re.compile(r"\]\([^()]+ [^()]*\.\w{2,4}\)")


class Markdown(NamedTuple):
    """A page's file, decoded, with empty rows in the place of its front matter."""

    name: str
    text: str
    titled: bool  # the lesson's settings give its title


class Mention(NamedTuple):
    """A place where a page refers to something else: a link, a picture or a block."""

    kind: str  # "link_open", "image", SNIPPET, or a block's name
    target: str  # the address or the argument
    place: Diagnostic  # with no message yet
    nested: bool = False  # in a block, a list or a quotation
    content: str = ""  # a fence's


class Outline(NamedTuple):
    """What the checks need of a page: its title, its anchors, its references and its mistakes."""

    text: str
    heading: str
    anchors: list[str]
    mentions: list[Mention]
    quizzes: dict[int, Quiz]  # by the rows at which they open, from 0
    diagnostics: Diagnostics


def markdown_rows(data: bytes, name: str) -> list[str]:
    """Decode a page's file. Raises RunHereError if it is not text."""
    rows = map(composed, text_rows(data, name))
    return [_PASTED_MARKER.sub(r"\1 ", row) if "\xa0" in row else row for row in rows]


def outline(file: Markdown) -> Outline:
    """Raises RunHereError for a page that cannot be parsed to its end."""
    try:
        return _Reader(file).outline
    except MarkdownError as error:
        row = file.text.split("\n")[error.row]
        raise DiagnosticError([Diagnostic(file.name, error.row + 1, 1, row, str(error))]) from None


def linked_names(file: Markdown) -> list[str]:
    """The paths that a page links to, or none if it cannot be parsed."""
    try:
        links = (each.target for each in outline(file).mentions if each.kind == "link_open")
    except RunHereError:
        return []
    return list(map(path_in, links))


def path_in(address: str) -> str:
    """The name that an address gives, without any query or fragment."""
    return unquote(re.split("[?#]", address)[0])


class _Reader:
    def __init__(self, file: Markdown) -> None:
        self._name, self._rows, text = file.name, file.text.split("\n"), file.text
        self._question = range(0)  # the rows of the last
        self._blocks = Counter[tuple[str, int]]()
        title, heading, body, self._footnotes = parse(text, file.titled)
        tokens, self._cited = heading + body, set[str]()
        anchors = [str(token.attrs["id"]) for token in tokens if token.type == "heading_open"]
        self.outline = Outline(text, title, anchors, [], {}, Diagnostics())
        # After one fence is out of step, the rest mean nothing.
        if fault := next(self._fence_faults(tokens), None):
            self._add(fault)
            return
        for at, token in enumerate(tokens):
            row = row_of(token)
            if token.type == BLOCK_OPEN:
                self._block(tokens, at)
            elif token.type == "fence":
                self._fence(token, row)
            elif token.type == "inline":
                self._inline(token, row)
        for label in sorted(self._footnotes.keys() - self._cited):
            self._warn(
                self._footnotes[label], "[^", "nothing cites this footnote, so it is left out"
            )

    def _add(self, found: Diagnostic) -> None:
        self.outline.diagnostics.extend([found])

    def _warn(self, row: int, word: str, message: str) -> None:
        self._add(self._at(row, word).saying(message, "warning"))

    def _at(self, row: int, word: str, message: str = "") -> Diagnostic:
        text = self._rows[row]
        return Diagnostic(self._name, row + 1, max(text.find(word), 0) + 1, text, message)

    def _fence_faults(self, tokens: list[Token]) -> Iterator[Diagnostic]:
        """The parser lets an open block swallow what follows, and takes a spare fence for text."""
        holders: list[tuple[int, str]] = []
        for token in tokens:
            first = row_of(token)
            if token.type == BLOCK_CLOSE:
                holders.pop()
            elif token.type == BLOCK_OPEN:
                start, fence = holders[-1] if holders else (0, "")
                if fence and len(fence) <= len(token.markup):
                    message = (
                        f"this block is still open at row {first + 1}. Close it with {fence}, or "
                        f"to put that block inside it, open and close it with {token.markup}:"
                    )
                    yield self._at(start, fence, message)
                if not token.meta["closed"]:
                    message = f"this block is never closed: end it with a row of {token.markup}"
                    yield self._at(first, token.markup, message)
                holders.append((first, token.markup))
            elif token.type == "inline":
                for row, text in enumerate(token.content.split("\n"), first):
                    if _FENCE.fullmatch(text):
                        yield self._at(row, ":::", "no block is open here, or this lacks its name")
                    elif _ALMOST_A_BLOCK.match(text):
                        yield self._at(row, ":", "a block opens and closes with three colons")

    def _block(self, tokens: list[Token], at: int) -> None:
        token, row, empty = tokens[at], row_of(tokens[at]), tokens[at + 2].type == BLOCK_CLOSE
        name, argument = block_of(token)
        fault: str | None = None
        if name not in BLOCKS:
            hint = suggestion(name, BLOCKS) or f"; there are {', '.join(BLOCKS)}"
            fault = f'no block is called "{name[:40]}"{hint}'
        elif argument and not BLOCKS[name]:
            fault = f"{name} takes nothing after its name"
        elif not argument and (wanted := BLOCKS[name]) and wanted.is_required:
            fault = f"{name} needs its {wanted.what} after its name, on this row"
        elif name in QUESTIONS and row in self._question:
            fault = f"this is inside the question at row {self._question.start + 1}: move it out"
        elif name == "question" and empty:
            fault = "this question needs its explanation, on the rows below it"
        elif name in TITLED and empty and (name == "details" or not argument):
            fault = f"this {name} block is empty: its text goes on the rows below it"
        else:
            fault = self._too_many(name, argument)
        if fault:
            self._add(self._at(row, token.info.strip(), fault))
            return
        if name in QUESTIONS:
            self._question = range(*token.map or [0])
        try:
            if name == "quiz":
                self.outline.quizzes[row] = read_quiz(tokens, at)
        except MarkdownError as error:
            self._add(self._at(error.row, self._rows[error.row].strip(), str(error)))
        else:
            place = self._at(row, argument or token.info.strip())
            self.outline.mentions.append(Mention(name, argument, place, token.level > 0))

    def _fence(self, token: Token, row: int) -> None:
        extension, options = fence_of(token)
        is_bare = token.info.lower().split()[:1] == ["run"]
        if is_bare:
            self._add(self._at(row, "run", "name the language first: basic run, or asm run"))
        elif extension and options.lower().split()[:1] == ["run"]:
            place = self._at(row, options)
            if fault := self._too_many(SNIPPET, options):
                self._add(place.saying(fault))
            else:
                info = f"{extension} {options[len('run') :]}"
                self.outline.mentions.append(Mention(SNIPPET, info, place, content=token.content))
        elif extension and "run" in re.sub(QUOTED, "", options).lower().replace(",", " ").split():
            self._add(self._at(row, options, "put run straight after the language's name"))

    def _too_many(self, name: str, argument: str) -> str | None:
        if name in (*TITLED, "figure") and name != "quiz":
            return None
        most = MAX_NAMING if argument and name != "sound" else MAX_REPEATS
        self._blocks[name, most] += 1
        is_over = self._blocks[name, most] > most
        return f"a page may have {most} {name} blocks at most" if is_over else None

    def _inline(self, inline: Token, row: int) -> None:
        rest = inline.content  # from `row` on. A line break in a code span leaves no token.
        for token in inline.children or ():
            if "break" in token.type:
                row, rest = row + 1, rest.partition("\n")[2]
            elif token.type == COMMENT and token.meta["closed"]:
                newlines = token.meta["newlines"]
                row, rest = row + newlines, rest.split("\n", newlines)[-1]
            elif token.type == COMMENT:
                advice = "begin it on a row of its own, or write \\<!-- to show it"
                raise MarkdownError(row, f"this comment does not end in its paragraph: {advice}")
            elif token.type in ADDRESS:
                address = str(token.attrs[ADDRESS[token.type]])
                place = self._at(self._row_of(unquote(address), rest, row), unquote(address))
                self.outline.mentions.append(Mention(token.type, address, place))
            elif token.type == "footnote_ref" and token.meta["label"] in self._footnotes:
                self._cited.add(token.meta["label"])
            elif token.type == "footnote_ref":
                mark = f"[^{token.meta['label']}]"
                message = f"this footnote is not written: add a row that begins {mark[:40]}:"
                self._add(self._at(row, mark, message))
            elif token.type == "text" and (almost := _ALMOST_A_LINK.search(token.content[:2000])):
                message = "a name with a space in it makes a link only if it is put in < and >"
                self._add(self._at(row, almost[0][2:], message))
            elif token.type == "text" and (almost := _UNDEFINED_LINK.search(token.content[:2000])):
                self._warn(row, almost[0], "no row gives this link's address, so it stays text")

    def _row_of(self, word: str, rest: str, row: int) -> int:
        return row + rest.count("\n", 0, max(rest.find(word), 0))
