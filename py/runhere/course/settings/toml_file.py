"""A TOML file that knows where each of its values is, so that an error can point at it."""

import re
import tomllib
from bisect import bisect_right
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any

from runhere.course.reading.files import text_rows
from runhere.course.settings.document import MAX_NESTING, Document, Key, Place
from runhere.diagnostics import Diagnostic, DiagnosticError

MAX_DOTS = 100  # in one dotted key, which takes tomllib quadratic time
MAX_WORD = 500  # characters in a number or a bare key, since Python refuses very long integers

# A string need not be closed, so that no text is scanned twice.
_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\"]|"(?!""))*+"{0,5} | "(?:\\.|[^\\"\n])*+"? | \#[^\n]* | [\w+:-]+ | \n '''
    r"""| '''(?:[^']|'(?!''))*+'{0,5} | '[^'\n]*'? | \S""",
    re.VERBOSE | re.DOTALL,
)
_ADVICE = {
    "[“”‘’]": "text goes in straight quotes, not curly ones",
    "\xa0|\u202f": "this row holds a no-break space",
    r"""^\s*[\w-]+\s*=\s*[^\s"'\[]""": "text goes in quotes",
    r"^\s*[\w-]+\s*:": 'a setting is written name = "value"',
    r'".*\\[^"\\]': "in double quotes, a backslash is written \\\\",
}


class TomlFile(Document):
    """A TOML file's `values`. Raises DiagnosticError if it is not valid, or is past a limit."""

    def __init__(self, path: Path, content: bytes | list[str]) -> None:
        """`content` is the file's bytes, or rows that have been decoded already."""
        rows = text_rows(content, str(path)) if isinstance(content, bytes) else content
        super().__init__(path, rows)
        self._text = "\n".join(rows)
        self._starts = [0, *accumulate(len(row) + 1 for row in rows)]
        self.values = self._parse()

    def place_of(self, key: Key) -> Place | None:
        return self._place(self._offsets[key]) if key in self._offsets else None

    def _place(self, offset: int) -> Place:
        row = bisect_right(self._starts, offset)
        return row, offset - self._starts[row - 1] + 1

    def _at_offset(self, offset: int, message: str) -> Diagnostic:
        return self._at_place(self._place(offset), message)

    def _parse(self) -> dict[str, Any]:
        self._check_limits()
        try:
            return tomllib.loads(self._text)
        except tomllib.TOMLDecodeError as error:
            raise DiagnosticError([self._syntax_error(str(error))]) from None

    def _check_limits(self) -> None:
        dots = depth = 0
        for match in _TOKEN.finditer(self._text):
            token, passed = match[0], ""
            if token == ".":
                dots += 1
            elif token in "=,\n":
                dots = 0
            elif token in "[{]}":
                depth = depth + 1 if token in "[{" else max(depth - 1, 0)
            elif len(token) > MAX_WORD and token[0] not in "\"'#":
                passed = f"a number or a name may have {MAX_WORD} characters at most"
            if dots > MAX_DOTS:
                passed = f"a name may have {MAX_DOTS} dots at most"
            elif depth > MAX_NESTING:
                passed = f"lists and tables may be {MAX_NESTING} deep at most"
            if passed:
                raise DiagnosticError([self._at_offset(match.start(), passed)])

    def _syntax_error(self, message: str) -> Diagnostic:
        """Before Python 3.14, the place is only in the message."""
        cause, _, place = message.rpartition(" (at ")
        offset = len(self._text.rstrip())
        if numbers := re.findall(r"\d+", place):
            offset = self._starts[int(numbers[0]) - 1] + int(numbers[1]) - 1
        row = self._rows[bisect_right(self._starts, offset) - 1][:200]
        advice = [text for sign, text in _ADVICE.items() if re.search(sign, row)]
        if cause.startswith("Cannot overwrite"):
            advice = ["this has been set already"]
        causes = [cause[:1].lower() + cause[1:100], *advice[:1]]
        return self._at_offset(offset, "this is not valid TOML: " + "; ".join(causes))

    @cached_property
    def _offsets(self) -> dict[Key, int]:
        """Where each key, list item and [[table]] begins. The text is known to be valid."""
        found: dict[Key, int] = {}
        counts: dict[Key, int] = {}
        open_: list[tuple[Key, bool]] = []  # each unclosed list (True) or inline table
        table: Key = ()
        key: Key | None = None  # whose value is being passed; None until a name has been read
        brackets = 0  # of the header that is being read
        for match in _TOKEN.finditer(self._text):
            token = match[0]
            holder, in_list = open_[-1] if open_ else (table, False)
            if token[0] == "#" or (token == "\n" and open_):
                continue
            if token in "\n,":
                key, brackets = None, 0
            elif token in "]}":
                key = open_.pop()[0] if open_ else key
            elif token == "[" and key is None and not open_:
                brackets, table = brackets + 1, ()
            elif key is None:
                key = holder if in_list else (*holder, token.strip("\"'"))
                if in_list or brackets == 2:
                    found.setdefault(key, match.start())
                    counts[key] = counts.get(key, -1) + 1
                    key = (*key, counts[key])
                found.setdefault(key, match.start())
                table = key if brackets else table
            if token in "[{" and key is not None:
                open_.append((key, token == "["))
                key = None
        return found


def suggestion(word: str, known: Iterable[str], written: Callable[[str], str] = str) -> str:
    """The end of a message about an unknown word: "did you mean", or nothing if none is close."""
    by_lower = {each.lower(): each for each in known}
    close = get_close_matches(word[:100].lower(), by_lower, n=1)
    return f'; did you mean "{written(by_lower[close[0]])}"?' if close else ""
