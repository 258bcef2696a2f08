"""Signs that a listing's escapes are meant, and are not a path, a drawing or words in braces."""

import re
from collections.abc import Collection, Mapping

from runhere.languages.basic.syntax.escapes import BACKSLASHED, ESCAPES

# \n, \r and \t are left out of a run, since other languages make them a habit.
_BACKSLASH_SIGNS = re.compile(
    r"""\\(?: ::|:['.]|['.]: )                        # a block graphic that is mostly ink
    | \\\*\ ?[0-9]{4} | \\[`£][0-9]                   # a copyright and its year, or a price
    | "\ *(?:\\(?:[a-mo-qsu]|(?!\ \ )[\ '.:]{2})){2,32}\ *"   # a string that is a run of graphics
    | USR\ *"\\[a-u]"
    """,
    re.I | re.X,
)
_BRACE_SIGNS = re.compile(
    r"""\{(?i: (?:INK|PAPER|FLASH|BRIGHT|INVERSE|OVER|AT|TAB)\ *[0-9][0-9,\ ]{0,8} )\}
    | \{\(C\)\}
    | "\ *(?:\{(?:[A-U]|[-+][1-8])\}){2,32}\ *"       # a string that is a run of graphics
    | (?i: USR\ *"\{[a-u]\}" )
    """,
    re.X,
)
# A drive or a word, then a backslash that begins a word: C:\games, or games\new.
_PATH = re.compile(r"(?:\b[a-z]:|(?<![\\a-z])[a-z]{3,30})(\\[a-u])[a-z]{2}", re.I)
_UDG_ADDRESS = re.compile(r'USR *\(?"([a-u])"', re.I)
_FIRST_UDG_ADDRESS = re.compile(r"\b65368\b|USR *\(?CHR\$", re.I)


def means_escapes(rows: Collection[str], dialect: str) -> bool:
    """Whether some row has an escape of this dialect that nobody would write by chance."""
    signs = _BACKSLASH_SIGNS if dialect in BACKSLASHED else _BRACE_SIGNS
    return any(map(signs.search, rows)) or _shows_its_own_udg(rows, dialect)


def _shows_its_own_udg(rows: Collection[str], dialect: str) -> bool:
    """Whether an escape names a UDG that the program defines, and does not begin a word."""
    defined = {letter.lower() for row in rows for letter in _UDG_ADDRESS.findall(row)}
    if any(map(_FIRST_UDG_ADDRESS.search, rows)):
        defined.add("a")
    return any(
        escape["udg"].lower() in defined and not row[escape.end() : escape.end() + 1].isalpha()
        for row in rows
        for escape in ESCAPES[dialect].finditer(row)
        if escape["udg"]
    )


def path_in(rows: Mapping[int, str]) -> tuple[int, re.Match[str]] | None:
    """The first text such as `C:\\games`, whose backslash is no escape whatever the others are."""
    return next(((at, found) for at, row in rows.items() if (found := _PATH.search(row))), None)
