"""Expressions that are typed beside a program, and may use its labels."""

from collections.abc import Mapping

from runhere.diagnostics import DiagnosticError
from runhere.errors import RunHereError
from runhere.languages.assembly.assembler.assembler import assemble
from runhere.languages.assembly.assembler.sources import Sources
from runhere.languages.assembly.syntax.tokens import tokens_of

LONGEST = 1000  # characters


def bytes_of(text: str, names: Mapping[str, int], size: int) -> bytes:
    """Evaluate a list of values as DEFB would or, with a size of 2, as DEFW would.

    Raises RunHereError for any error or warning.
    """
    wanted = " ".join(text[:LONGEST].split("\n"))
    used = {token.text for token in tokens_of(wanted) if token.kind == "name"}
    defined = used if used <= names.keys() else names  # all, for the nearest to be suggested
    rows = [f"{name} equ {names[name]}" for name in defined]
    rows.append(f" {'db' if size == 1 else 'dw'} {wanted}")
    try:
        made = assemble(Sources("\n".join(rows), "", lambda _: None))
    except DiagnosticError as error:
        raise RunHereError(error.diagnostics[0].message) from None
    if made.warnings:
        raise RunHereError(made.warnings[0].message.partition(":")[0])
    return made.code


def value_of(text: str, names: Mapping[str, int]) -> int:
    """Evaluate one expression as a 16-bit word. Raises RunHereError if it is not one."""
    if len(data := bytes_of(text, names, 2)) != 2:
        raise RunHereError("one value is wanted")
    return int.from_bytes(data, "little")
