"""Tells which tool a listing was written for."""

import re
from typing import NamedTuple

from runhere.languages.basic.listing.dialect_evidence import means_escapes, path_in
from runhere.languages.basic.syntax.escapes import BACKSLASHED, ESCAPES, meaning
from runhere.languages.basic.syntax.line_numbers import continues, is_line, line_number
from runhere.languages.basic.syntax.tokeniser import code_part

DIALECTS = ("plain", *ESCAPES)

DECLARATION = re.compile(r"#\s*dialect\s*:\s*(\S*)", re.I)
HEADER = re.compile(
    r"auto\s+(?P<auto>[0-9]{1,5})$|check\s+[0-9a-f]{8}$|var\s(?P<variable>[^:]+):", re.I
)
AS_STORED = "\\!"  # begins a line that is to be stored as written, unseen by the ROM

_ART = ("\\\\", "\\  ")  # escapes that are as likely to be part of a drawing
_DELIBERATE = {"byte", "group", "number", "continuation"}  # uses that are never chance


class Ambiguity(NamedTuple):
    """The first place where a guess at the dialect matters, and what to say of it."""

    row: int
    column: int
    message: str
    is_error: bool = False  # both readings are likely, so the listing has to say which


def detect(rows: list[str]) -> tuple[str, Ambiguity | None]:
    """The dialect to read a listing in, and the ambiguity if that is a guess which matters."""
    for row in rows:
        if declared := DECLARATION.match(row.lstrip()):
            return declared[1].lower(), None
    lines = {at: row for at, row in enumerate(rows) if not row.lstrip().startswith("#")}
    headers = [header for row in lines.values() if (header := HEADER.match(row.strip()))]
    if not all(header["auto"] for header in headers):  # people type Auto, but not the others
        return "basin", None
    if any(re.match(r"[\s0-9]*\\!", row) for row in lines.values()):
        return "basin" if headers else "zmakebas", None
    backslashes = _backslashes(lines)
    has_labels = any(re.match(r"[\s0-9]*@\w+:", row) for row in lines.values())
    dialect = "basin" if headers else "zmakebas" if has_labels else _guess(lines, set(backslashes))
    if dialect != "plain":
        is_clear = has_labels or dialect == "skoolkit" or bool(backslashes.keys() & _DELIBERATE)
        if is_clear or means_escapes(lines.values(), dialect):
            return dialect, _path(lines, dialect) or _first_escape(lines, dialect)
        return _unproven(lines, dialect)
    if backslashes.keys() - {"art", "stray"}:
        message = (
            "backslashes are read as in a plain listing; "
            'if that is wrong, add the row "# dialect: zmakebas"'
        )
        return dialect, Ambiguity(*backslashes["stray"], message)
    return dialect, None


def _backslashes(lines: dict[int, str]) -> dict[str, tuple[int, int]]:
    """Each apparent use of backslashes, with the row and index where it first shows."""
    first: dict[str, tuple[int, int]] = {}
    for at, row in lines.items():
        if continues(row) and lines.get(at + 1, "").strip() and not is_line(lines[at + 1]):
            first.setdefault("continuation", (at, len(row)))
        for match in re.finditer(r"\\\\?", row):
            escape = ESCAPES["zmakebas"].match(row, match.start())
            kind = "stray" if not escape else "art" if escape[0] in _ART else str(escape.lastgroup)
            first.setdefault(kind, (at, match.start()))
    return first


def _guess(lines: dict[int, str], backslashes: set[str]) -> str:
    """Choose a dialect by the evidence that is least likely to be chance."""
    if backslashes & {"byte", "group"}:
        return "basin"
    if backslashes & {"number", "continuation"}:
        return "zmakebas"
    if any(_is_skoolkit(row) for row in lines.values()):
        return "skoolkit"
    has_stray = "stray" in backslashes  # one that is no escape suggests that the others are not
    if backslashes - {"art"} and not has_stray:
        return "zmakebas"
    if _first_escape(lines, "bas2tap"):
        return "bas2tap"
    return "zmakebas" if backslashes and not has_stray else "plain"


def _is_skoolkit(row: str) -> bool:
    """Whether a row has one of SkoolKit's escapes. `{$50}` is as likely to be a price."""
    return any(
        not re.fullmatch(r"\{\$[0-9]+\}", each[0]) for each in ESCAPES["skoolkit"].finditer(row)
    )


def _unproven(lines: dict[int, str], dialect: str) -> tuple[str, Ambiguity | None]:
    """Escapes that may be chance are an error, unless they are all in comments, which are kept."""
    in_comment = None
    for at, row in lines.items():
        if not (escape := ESCAPES[dialect].search(row)):
            continue
        start = line_number(row)[1]
        if escape.start() < start + len(code_part(row[start:])):
            message = (
                f"{escape[0]} could be just these characters, or {meaning(escape)} as in a "
                f'{dialect} listing: add the row "# dialect: plain" to keep it as written, '
                f'or "# dialect: {dialect}"'
            )
            return dialect, Ambiguity(at, escape.start(), message, is_error=True)
        message = (
            f"{escape[0]} is kept as written, as in a plain listing; if it is "
            f'{meaning(escape)}, add the row "# dialect: {dialect}"'
        )
        in_comment = in_comment or Ambiguity(at, escape.start(), message)
    return "plain" if in_comment else dialect, in_comment


def _path(lines: dict[int, str], dialect: str) -> Ambiguity | None:
    """Escapes elsewhere in a listing do not prove that the backslash in a path is one."""
    if dialect not in BACKSLASHED or not (found := path_in(lines)):
        return None
    at, path = found
    message = (
        f"{path[1]} could be part of a path, or a UDG as in the rest of this listing: "
        f'write \\{path[1]} to keep the backslash, or add the row "# dialect: {dialect}"'
    )
    return Ambiguity(at, path.start(1), message, is_error=True)


def _first_escape(lines: dict[int, str], dialect: str) -> Ambiguity | None:
    for at, row in lines.items():
        if escape := ESCAPES[dialect].search(row):
            message = (
                f"{escape[0][:40]} is read as {meaning(escape)}, as in a {dialect} listing; add "
                f'the row "# dialect: plain" to keep it as written, or "# dialect: {dialect}"'
            )
            return Ambiguity(at, escape.start(), message)
    return None
