"""Expressions that are typed beside a program, and may use its labels."""

import re
from collections.abc import Mapping

from runhere.diagnostics import DiagnosticError
from runhere.errors import RunHereError
from runhere.languages.assembly.assembler.assembler import assemble
from runhere.languages.assembly.assembler.sources import Sources
from runhere.languages.assembly.syntax import pasmo, sjasmplus
from runhere.languages.file_names import SJASMPLUS

LONGEST = 1000  # characters


def bytes_of(text: str, names: Mapping[str, int], size: int, dialect: str | None = None) -> bytes:
    """Evaluate a list of values as DEFB would or, with a size of 2, as DEFW would.

    `dialect` is the program's. Beside one of Pasmo's, sjasmplus's operators, such as ==, work too.
    Raises RunHereError for any error or warning.
    """
    row = f" {'db' if size == 1 else 'dw'} {' '.join(text[:LONGEST].splitlines())}"
    syntax = sjasmplus if dialect == SJASMPLUS else pasmo
    used = {token.text for token in syntax.tokens_of(row) if token.kind == "name"}
    defined = used if used <= names.keys() else names  # all, for the nearest to be suggested
    rows = [f"{name} equ {names[name]}" for name in defined if _is_label(name, dialect)]
    try:
        sources = Sources("\n".join([*rows, row]), "", lambda _: None)
        made = assemble(sources, dialect=dialect if dialect == SJASMPLUS else None)
    except DiagnosticError as error:
        raise RunHereError(error.diagnostics[0].message) from None
    if made.dialect == SJASMPLUS and len(sjasmplus.statements_of(row)) > 1:
        raise RunHereError("a value has no colon in it")
    if made.warnings:
        raise RunHereError(made.warnings[0].message.partition(":")[0])
    return made.code


def value_of(text: str, names: Mapping[str, int], dialect: str | None = None) -> int:
    """Evaluate one expression as a 16-bit word. Raises RunHereError if it is not one."""
    if len(data := bytes_of(text, names, 2, dialect)) != 2:
        raise RunHereError("one value is wanted")
    return int.from_bytes(data, "little")


def _is_label(name: str, dialect: str | None) -> bool:
    """Whether a name can be given a value. Some of sjasmplus's, such as `end`, are not Pasmo's."""
    is_pasmos = name.lower() not in pasmo.RESERVED and not re.search("[!#]", name)
    return is_pasmos or dialect == SJASMPLUS
