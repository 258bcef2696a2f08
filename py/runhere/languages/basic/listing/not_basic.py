"""Whether a text that will not read as a listing was ever meant for one."""

import re

from runhere.languages.basic.syntax.tokeniser import COMMAND
from runhere.rows import plain
from runhere.text import looks_like

FEW_ERRORS = 10  # up to this many errors are worth reading, whatever the text
LEAST_SHARE = 0.05  # of rows that begin a line; long lines in 32 columns make it one in ten

_LINE = re.compile(rf"[\s0-9]*[0-9][\s>]*(?:{COMMAND.pattern})(?![a-z])|[\s0-9]*@\w+:", re.I)


def not_basic(rows: list[str], error_count: int) -> str | None:
    """A few words on why a text is not a BASIC listing, or None if it may be one."""
    filled = [row for row in rows if row.strip()]
    lines = sum(bool(_LINE.match(plain(row[:80]))) for row in filled)
    kind = looks_like("\n".join(rows))
    if kind and (not lines or error_count > FEW_ERRORS or filled[0].lstrip()[0] in "<{"):
        return f"it looks like {kind}"
    if error_count > FEW_ERRORS and lines < LEAST_SHARE * len(filled):
        return f"a line number and a command begin {lines or 'none'} of its {len(filled):,} rows"
    return None
