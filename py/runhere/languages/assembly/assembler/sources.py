"""A source with all the files that it names. They are read before anything is assembled."""

import posixpath
import re
from collections.abc import Iterator

from runhere.diagnostics import Diagnostic, DiagnosticError
from runhere.errors import RunHereError
from runhere.languages.assembly.syntax import pasmo, sjasmplus
from runhere.languages.assembly.syntax.errors import FatalError, SourceError
from runhere.languages.assembly.syntax.rows import Row
from runhere.languages.assembly.syntax.tokens import Token
from runhere.rows import MAX_SOURCE, Find, read_rows

MAX_DEPTH = 32  # of INCLUDE; of macros and repeats together; of modules; and of structs
MAX_FILES = 100
MAX_INCLUDED = 4 * MAX_SOURCE  # bytes in all

_MAY_NAME = re.compile("|".join(sorted(sjasmplus.INCLUDING)))


class Sources:
    """A main file and the files that it names in either dialect, even where an IF skips the row."""

    def __init__(
        self, source: bytes | str, name: str, find: Find, *, only_names: bool = False
    ) -> None:
        """With `only_names`, the caller wants just `files`, and past a limit has those so far."""
        self.name, self._find = name, find
        self.files: dict[str, bytes] = {}
        self.texts = {"": read_rows(source, name)}
        self.lacks_files = False  # a name led to no file. It may be a DEFINE or a parameter.
        self._refusals: dict[str, RunHereError | None] = {}  # the paths that give no file
        self._inclusions: dict[str, Row] = {}  # for each file, the main file's row that leads there
        self._size = 0
        try:
            self._explore("")
        except DiagnosticError:
            if not only_names:
                raise

    def diagnostic(self, row: Row, column: int, message: str) -> Diagnostic:
        """An error that names its file, and the INCLUDE that led there."""
        text = self.texts[row.file][row.number - 1]
        column = min(column if row.column is None else row.column, len(text)) + 1
        inclusion = self._inclusions.get(row.file)
        included_at = inclusion and self.diagnostic(inclusion, inclusion.statement.start, "")
        name = self.name_of(row.file)
        return Diagnostic(name, row.number, column, text, message, included_at=included_at)

    def name_of(self, file: str) -> str:
        """A file's name for messages, with the same folder before it as the main file has."""
        folder = self.name[: self.name.replace("\\", "/").rfind("/") + 1]
        return posixpath.normpath(folder + file) if file else self.name

    def path_of(self, row: Row, name: Token, *, nearest: bool) -> str:
        """The file that a row names, which is then in `files` and, if it is source, in `texts`.

        It is looked for beside the main file and beside the row's own, with `nearest` in the other
        order. Raises SourceError if it cannot be read.
        """
        written = name.text.replace("\\", "/")
        beside = posixpath.join(posixpath.dirname(row.file), written)
        paths = [*map(posixpath.normpath, (beside, written) if nearest else (written, beside))]
        if (path := next(filter(self._read, paths), None)) is None:
            refusal = next(filter(None, map(self._refusals.get, paths)), None)
            missing = f'there is no file "{name.text[:100]}" here'
            raise SourceError(name.start, str(refusal or missing))
        if self._size > MAX_INCLUDED or len(self.files) > MAX_FILES:
            limit = f"{MAX_FILES} files, or {MAX_INCLUDED:,} bytes in all"
            raise FatalError(name.start, f"this is past the limit of {limit}", row)
        if row.operation == "include" and path not in self.texts:
            try:
                self.texts[path] = read_rows(self.files[path], self.name_of(path))
            except RunHereError as error:
                raise SourceError(name.start, str(error)) from None
            self._inclusions[path] = self._inclusions.get(row.file, row)
            self._explore(path)
        return path

    def _explore(self, file: str) -> None:
        for row, name, nearest in self._names_in(file):
            try:
                self.path_of(row, name, nearest=nearest)
            except FatalError as error:
                raise DiagnosticError([self.diagnostic(row, name.start, error.message)]) from None
            except SourceError:  # which matters only if the row is assembled
                self.lacks_files = True

    def _names_in(self, file: str) -> Iterator[tuple[Row, Token, bool]]:
        if not _MAY_NAME.search("\n".join(self.texts[file]).lower()):
            return
        for number, text in enumerate(self.texts[file], 1):
            if _MAY_NAME.search(text.lower()):
                readings = pasmo.statement_of(text), *sjasmplus.statements_of(text)
                for at, statement in enumerate(readings):
                    name = next((each for each in statement.tokens if each.kind == "text"), None)
                    if name and statement.operation in sjasmplus.INCLUDING:
                        yield Row(file, number, statement), name, at > 0

    def _read(self, path: str) -> bool:
        """Whether there is such a file. Each path is asked for once."""
        if path not in self.files and path not in self._refusals:
            try:
                data = self._find(path)
            except RunHereError as error:
                self._refusals[path] = error
                return False
            if data is None:
                self._refusals[path] = None
            else:
                self.files[path] = data
                self._size += len(data)
        return path in self.files
