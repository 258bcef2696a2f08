"""Finds the keywords in a line of text.

On the machine a keyword is one key, so `INK ink` is no puzzle. In text, a word's place decides,
along with the names that the program gives values to. Whether the result is BASIC is for the ROM.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from runhere.hardware.charset import COMMANDS, ESCAPED, TOKENS
from runhere.machine.rom48.numbers import SIZE
from runhere.machine.rom48.program import MAX_PROGRAM, REMEMBERED_LINES

PRINT_COMMA = 6  # what a tab means inside a string

_SPELLINGS = {word.replace(" ", ""): word for word in TOKENS} | {"RANDOMISE": "RANDOMIZE"}
_CONSTANTS = ("RND", "INKEY$", "PI")
_TAKE_STRINGS = ("CODE", "VAL", "LEN")
JOINERS = "AND|OR|THEN|TO|STEP"


def _any_of(keywords: Iterable[str]) -> str:
    longest_first = sorted(keywords, key=len, reverse=True)
    return "|".join(re.escape(word).replace("\\ ", " *") for word in longest_first)


_KEYWORD = re.compile(_any_of([*TOKENS, "RANDOMISE"]), re.I)
COMMAND = re.compile(_any_of([*COMMANDS, "RANDOMISE"]), re.I)
_EXACT_KEYWORD = re.compile(_any_of(TOKENS))
# Looking ahead has a bound, so that time stays in proportion to the length of a line.
_WORD = re.compile("[a-z][a-z0-9]{0,99}", re.I)
_WORDS = re.compile("[a-z][a-z0-9]{0,99}+(?: [a-z0-9]{1,99}+){1,7}", re.I)
_NUMBER = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?", re.I)
_HEX = re.compile("0x([0-9a-f]{1,4})(?![0-9a-f])", re.I)
_STRING = re.compile('"[^"]*"?')
_TARGET = re.compile(r"[a-z](?:[a-z0-9 ]{0,99}[a-z0-9])?(?= *[=$(])", re.I)
_ASSIGNMENT = re.compile(r"[a-z0-9]{0,99}\$?(?:\([^=]{0,99}\))? *=", re.I)
_OPERAND = re.compile(rf'[ \t]*(?!(?:{JOINERS})(?![a-z]))[a-z0-9"(.$@]', re.I)
_FOLLOWING = re.compile(f" *([-+]|{_WORD.pattern})", re.I)
_JOINER = re.compile(JOINERS)
_JOINER_IN_MIXED_CASE = re.compile(f"(?<=[a-z0-9])(?:THEN|(?:{JOINERS})(?![A-Z]))")


def code_part(text: str) -> str:
    """A line with its strings blanked and its REM's text cut off. Indexes stay as they were."""
    text = _STRING.sub(lambda string: '"' * len(string[0]), text)
    rem = re.search(r"(?:^|:|THEN)\s*REM(?![a-z0-9$]{1,99} *=)", text, re.I)
    return text[: rem.end()] if rem else text


class Names:
    """The numeric variables that some lines give values to, with LET, READ or INPUT."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.spellings = _shared(frozenset(name for text in texts for name in _assigned(text)))
        self.folded = {name.lower() for name in self.spellings}

    def __hash__(self) -> int:
        return hash(self.spellings)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Names) and self.spellings is other.spellings


@lru_cache(8)
def _shared(names: frozenset[str]) -> frozenset[str]:
    """One object for equal sets, so that comparing them for each line costs nothing."""
    return names


@lru_cache(REMEMBERED_LINES)
def _assigned(text: str) -> tuple[str, ...]:
    names = []
    for statement in re.split(r":|THEN(?=\s*(?:LET|READ|INPUT))", code_part(text), flags=re.I):
        if match := re.match(r"[^a-z]*(LET|READ|INPUT)(.*)", statement, re.I):
            is_let = match[1].upper() == "LET"
            for item in match[2].split("=")[:1] if is_let else re.split("[,;']", match[2]):
                item = item.strip()
                is_print_item = not is_let and _KEYWORD.match(item) and not item.isalnum()
                if re.fullmatch("[a-z][a-z0-9 ]*", item, re.I) and not is_print_item:
                    names.append(item)
    return tuple(names)


class Tokeniser:
    """One line's `body`, and for each of its bytes the index in the text that it came from.

    With no `names`, capitals that spell a keyword are one wherever they stand, and nothing else is.
    With `lower_case_names`, any word that is not in capitals is a name if one could stand there.
    """

    def __init__(self, text: str, names: Names | None, lower_case_names: bool = False) -> None:
        self.body = bytearray()
        self.indexes: list[int] = []
        self.hidden_size = 0  # at least this much will be added by the ROM
        self.in_capitals = text[:2].isupper()  # going by the first keyword
        self._text = text
        self._names = names
        self._lower_case_names = lower_case_names
        self._at = 0
        self._last = ":"  # a keyword, a sign, "name" or "value"
        self._crunched = False  # the line has shown that it leaves out spaces: FORI=ATOB
        while self._at < len(text) and len(self.body) <= MAX_PROGRAM:
            self._step()

    def _step(self) -> None:
        text, at = self._text, self._at
        char = text[at]
        if string := _STRING.match(text, at):
            self._copy(string.end(), "value")
        elif char in " \t":
            self._put(" ")
            self._at += 1
        elif ord(char) >= ESCAPED:
            self._copy(at + 1, "↑" if ord(char) == ESCAPED + ord("^") else self._last)
        elif self._names is None:
            if keyword := _EXACT_KEYWORD.match(text, at):
                self._keyword(keyword)
            else:
                self._copy(at + 1, char)
        elif self._last == "BIN" and (hexadecimal := _HEX.match(text, at)):
            self._put(f"{int(hexadecimal[1], 16):b}")
            self._at, self._last = hexadecimal.end(), "value"
        elif number := _NUMBER.match(text, at):
            if self._last not in ("name", "value"):
                self.hidden_size += 1 + SIZE
            self._copy(number.end(), "value")
        elif word := _WORD.match(text, at):
            self._word(word, self._names)
        elif keyword := _KEYWORD.match(text, at):
            self._keyword(keyword)
        else:
            self._copy(at + 1, "value" if char in ")$" else char)

    def _word(self, word: re.Match[str], names: Names) -> None:
        if self._last in (":", "THEN"):
            keyword, end = self._command(), word.end()
        elif self._last == "LET" and (target := _TARGET.match(self._text, self._at)):
            keyword, end = None, target.end()
        elif self._last not in ("name", "value") and (end := self._known_name(word, names)):
            keyword = None
        else:
            keyword, end = self._inner_keyword(), word.end()
            joiners = _JOINER if self._crunched else _JOINER_IN_MIXED_CASE
            if not keyword and (joiner := joiners.search(self._text, self._at + 1, end)):
                self._copy(joiner.start(), "name")
                keyword = joiner
        if keyword:
            self._keyword(keyword)
        else:
            self._copy(end, "name")

    def _command(self) -> re.Match[str] | None:
        """The command that begins a statement. `letter=1` lacks a LET; it is not `LET ter=1`."""
        command = COMMAND.match(self._text, self._at)
        if not command or not self._runs_into_word(command):
            return command
        rest = _ASSIGNMENT.match(self._text, command.end())
        if rest and not self._case_changes(command):
            one_letter = re.match(r"[a-zA-Z][$(= ]", rest[0])
            if _spelled(command) not in (("IF", "FOR", "LET") if one_letter else ("IF",)):
                return None
        self._crunched |= self._text[command.end()].isalpha() and _spelled(command) != "DEF FN"
        return command

    def _known_name(self, word: re.Match[str], names: Names) -> int:
        """Where the program's own variable ends, if one begins here, or else 0."""
        if words := _WORDS.match(self._text, self._at):
            name = words[0]
            while " " in name:
                if name in names.spellings:
                    return self._at + len(name)
                name = name.rpartition(" ")[0]
        name = word[0]
        known = name.lower() in names.folded or (self._lower_case_names and not name.isupper())
        if not known or _OPERAND.match(self._text, word.end()):
            return 0
        keyword = _KEYWORD.match(self._text, self._at)
        if keyword and keyword.end() > word.end():  # OPEN #
            return 0
        if name in TOKENS and name not in names.spellings:  # the keyword, wherever it could be
            following = _FOLLOWING.match(self._text, word.end())
            takes_operand = following and (following[1] in "+-" or following[1] in names.spellings)
            if takes_operand or name in (*_CONSTANTS, "TO"):
                return 0
        return word.end()

    def _inner_keyword(self) -> re.Match[str] | None:
        """The keyword here, unless it is only how a name begins, as TO begins `total`."""
        keyword = _KEYWORD.match(self._text, self._at)
        if not keyword or not self._runs_into_word(keyword) or self._last == "value":
            return keyword
        spelled, following = _spelled(keyword), self._text[keyword.end() : keyword.end() + 3]
        if following[0].isdigit():
            in_keyword_case = keyword[0].isupper() or not self.in_capitals
            is_keyword = in_keyword_case and spelled not in (*_TAKE_STRINGS, *_CONSTANTS)
        elif spelled == "FN":
            is_keyword = following[1:].startswith(("(", "$("))
        elif self._crunched:
            is_keyword = keyword[0].isupper() and not _JOINER.match(self._text, self._at + 1)
        else:
            is_keyword = self._case_changes(keyword) or keyword[0] == "THEN"
        return keyword if is_keyword else None

    def _runs_into_word(self, keyword: re.Match[str]) -> bool:
        following = self._text[keyword.end() : keyword.end() + 1]
        return keyword[0][-1].isalpha() and following.isalnum()

    def _case_changes(self, keyword: re.Match[str]) -> bool:
        return keyword[0].isupper() and self._text[keyword.end()].islower()

    def _keyword(self, match: re.Match[str]) -> None:
        """Store a token, without the one space on either side that LIST would put back."""
        keyword = _spelled(match)
        if self.indexes[-1:] == [self._at - 1] and self._text[self._at - 1] in " \t":
            del self.body[-1], self.indexes[-1]
        self._put(chr(TOKENS[keyword]))
        self._at = match.end() + self._text.startswith((" ", "\t"), match.end())
        self._last = "value" if keyword in _CONSTANTS else keyword
        if keyword == "REM":
            self._copy(len(self._text), keyword)

    def _copy(self, end: int, kind: str) -> None:
        chars = self._text[self._at : end]
        self.body.extend(PRINT_COMMA if char == "\t" else ord(char) & 0xFF for char in chars)
        self.indexes.extend(range(self._at, end))
        self._at, self._last = end, kind

    def _put(self, chars: str) -> None:
        self.body.extend(map(ord, chars))
        self.indexes.extend([self._at] * len(chars))


@lru_cache(REMEMBERED_LINES)
def tokenised(text: str, names: Names | None) -> Tokeniser:
    """A cached `Tokeniser` for a line. Callers share it, so they must not change it."""
    return Tokeniser(text, names)


def _spelled(keyword: re.Match[str]) -> str:
    return _SPELLINGS[keyword[0].upper().replace(" ", "")]
