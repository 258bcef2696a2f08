"""A source with all the files that it names. They are read before anything is assembled."""

import posixpath
from collections.abc import Iterator

from runhere.diagnostics import Diagnostic, DiagnosticError
from runhere.errors import RunHereError
from runhere.languages.assembly.syntax.rows import (
    LimitError,
    Line,
    Row,
    SourceError,
    has_line_number,
    row_of,
)
from runhere.languages.assembly.syntax.tokens import Token
from runhere.rows import MAX_ROWS, MAX_SOURCE, Find, read_rows

MAX_DEPTH = 32  # of INCLUDE; and of macros, REPT and IRP together
MAX_FILES = 100
MAX_INCLUDED = 4 * MAX_SOURCE  # bytes, counting a file each time that it is named


class Sources:
    """A main file and the files that it names.

    In `rows`, the rows of an included file follow the row that includes it.
    """

    def __init__(
        self, source: bytes | str, name: str, find: Find, *, only_names: bool = False
    ) -> None:
        """With `only_names`, rows that cannot name a file are left out, which is far quicker."""
        self.name, self._find, self._only_names = name, find, only_names
        self.files: dict[str, bytes] = {}
        self.texts = {"": read_rows(source, name)}
        self.named: dict[Line, str | RunHereError] = {}  # the file that each row names
        self.rows: list[Row] = []
        self._inclusions: dict[str, Row] = {}  # for each file, the main file's row that leads there
        self._size = 0
        try:
            self._add(("",))
        except LimitError as error:
            raise DiagnosticError([self.diagnostic(error)]) from None

    def diagnostic(self, error: SourceError) -> Diagnostic:
        """Turn an error into a Diagnostic that names its file, and the INCLUDE that led there."""
        row = error.row
        column = min(error.column, len(row.text)) + 1
        inclusion = self._inclusions.get(row.file)
        included_at = inclusion and self.diagnostic(SourceError(inclusion, inclusion.start, ""))
        name = self.name_of(row.file)
        return Diagnostic(
            name, row.number, column, row.text, error.message, included_at=included_at
        )

    def name_of(self, file: str) -> str:
        """A file's name for messages, with the same folder before it as the main file has."""
        folder = self.name[: self.name.replace("\\", "/").rfind("/") + 1]
        return posixpath.normpath(folder + file) if file else self.name

    def _add(self, chain: tuple[str, ...]) -> None:
        texts = self.texts[chain[-1]]
        is_numbered = not self._only_names and any(map(has_line_number, texts))
        for number, text in enumerate(texts, 1):
            if self._only_names and "inc" not in text.lower():
                continue
            self.rows.append(row := row_of(chain[-1], number, text, is_numbered=is_numbered))
            if len(self.rows) > MAX_ROWS + 1:
                raise LimitError(row, 0, f"with its files, this is over {MAX_ROWS:,} rows")
            if row.operation in ("include", "incbin") and row.tokens[-1].kind == "text":
                self._follow(row, row.tokens[-1], chain)

    def _follow(self, row: Row, name: Token, chain: tuple[str, ...]) -> None:
        try:
            path = self._found(name.text, row.file)
            if row.operation == "include" and path not in self.texts:
                self.texts[path] = read_rows(self.files[path], self.name_of(path))
        except RunHereError as error:  # which matters only if the row is assembled
            self.named[row.line] = error
            return
        self.named[row.line] = path
        self._size += len(self.files[path])
        if self._size > MAX_INCLUDED or len(self.files) > MAX_FILES:
            limit = f"{MAX_FILES} files, or {MAX_INCLUDED:,} bytes in all"
            raise LimitError(row, name.start, f"this is past the limit of {limit}")
        if row.operation != "include":
            return
        if self.name_of(path) in (posixpath.normpath(self.name_of(each)) for each in chain):
            raise LimitError(row, name.start, f"{name.text} would include itself for ever")
        if len(chain) > MAX_DEPTH:
            raise LimitError(row, name.start, f"INCLUDE goes over {MAX_DEPTH} files deep")
        self._inclusions.setdefault(path, self._inclusions.get(row.file, row))
        self._add((*chain, path))

    def _found(self, name: str, beside: str) -> str:
        for path in _places(name.replace("\\", "/"), beside):
            if path in self.files:
                return path
            if (data := self._find(path)) is not None:
                self.files[path] = data
                return path
        raise RunHereError(f'there is no file "{name[:100]}" here')


def _places(name: str, beside: str) -> Iterator[str]:
    """The paths to try for a named file.

    Pasmo looks in the folder where it is run, which as a rule is the main file's, so that is first.
    """
    yield posixpath.normpath(name)
    yield posixpath.normpath(posixpath.join(posixpath.dirname(beside), name))
