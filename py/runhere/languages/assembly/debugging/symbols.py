"""Where in the source a label or a constant is defined."""

import re

from runhere.languages.assembly.assembler.assembled import Assembled
from runhere.languages.assembly.syntax.rows import Line, line_of

# A row's first name, after any old assembler's line number, and what follows that name
_FIRST_NAME = re.compile(r"(?:\d+\s+(?=[a-z_]))?(\s*)@?([\w.?$]+)\s*(:|=|equ\b|defl\b)?", re.I)


def definition_of(name: str, code: Assembled) -> Line | None:
    """The row that defines a name, or else the row that made the bytes at its address.

    Local labels share their spelling, so the last one before those bytes is preferred.
    """
    chunk = code.chunk_at(code.labels[name]) if name in code.labels else None
    found: list[Line] = []
    for file, rows in code.texts.items():
        for number, row in enumerate(rows, 1):
            if _defines(row, name):
                found.append(line_of(file, number))
            if chunk and found and chunk.line == line_of(file, number):
                return found[-1]
    return found[0] if found else chunk.line if chunk else None


def _defines(row: str, name: str) -> bool:
    """Whether a row's label is the name, or the end of it within a module or another label."""
    if not (found := _FIRST_NAME.match(row)):
        return False
    indent, label, sign = found.groups()
    return label == name or (bool(sign or not indent) and name.endswith(f".{label.lstrip('.')}"))
