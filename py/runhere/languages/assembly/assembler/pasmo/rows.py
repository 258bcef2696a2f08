"""A source as Pasmo reads it: one list, where an included file's rows follow the INCLUDE."""

import posixpath
from contextlib import suppress

from runhere.languages.assembly.assembler.reporting import CutShortError
from runhere.languages.assembly.assembler.sources import MAX_DEPTH, Sources
from runhere.languages.assembly.syntax import pasmo
from runhere.languages.assembly.syntax.errors import SourceError
from runhere.languages.assembly.syntax.rows import Row
from runhere.languages.assembly.syntax.statements import Statement
from runhere.rows import MAX_ROWS


def rows_of(sources: Sources) -> list[Row]:
    """All the rows of a source. Raises DiagnosticError if its files go past a limit."""
    rows: list[Row] = []

    def refuse(row: Row, column: int, message: str) -> CutShortError:
        return CutShortError([sources.diagnostic(row, column, message)])

    def add(chain: tuple[str, ...]) -> None:
        for number, statement in enumerate(_statements(sources.texts[chain[-1]]), 1):
            rows.append(row := Row(chain[-1], number, statement))
            if len(rows) > MAX_ROWS + 1:
                raise refuse(row, 0, f"with its files, this is over {MAX_ROWS:,} rows")
            if statement.operation != "include" or (name := statement.tokens[-1]).kind != "text":
                continue
            with suppress(SourceError):  # which matters only if the row is assembled
                path = sources.path_of(row, name, nearest=False)
                if sources.name_of(path) in map(posixpath.normpath, map(sources.name_of, chain)):
                    raise refuse(row, name.start, f"{name.text} would include itself for ever")
                if len(chain) > MAX_DEPTH:
                    raise refuse(row, name.start, f"INCLUDE goes over {MAX_DEPTH} files deep")
                add((*chain, path))

    add(("",))
    return rows


def _statements(texts: list[str]) -> list[Statement]:
    """A number alone is taken for a line number only in a file where other rows have one."""
    statements = [*map(pasmo.statement_of, texts)]
    lone = [
        at
        for at, each in enumerate(statements)
        if len(each.tokens) == 1 and pasmo.is_line_number(each.tokens[0])
    ]
    if lone and any(each.tokens and each.text[: each.start].strip() for each in statements):
        for at in lone:
            statements[at] = pasmo.statement_from(texts[at], ())
    return statements
