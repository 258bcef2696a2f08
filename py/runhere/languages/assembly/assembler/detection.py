"""Tells which dialect a source is in, from what it says and from what Pasmo's rules refuse."""

import re
from collections.abc import Iterator

from runhere.diagnostics import Diagnostic, DiagnosticError
from runhere.languages.assembly.assembler.encoding import NoSuchFormError
from runhere.languages.assembly.assembler.pasmo.directives import instruction_of
from runhere.languages.assembly.assembler.reporting import CutShortError
from runhere.languages.assembly.assembler.sjasmplus.instructions import Options, instructions_of
from runhere.languages.assembly.assembler.sources import Sources
from runhere.languages.assembly.syntax import pasmo, sjasmplus
from runhere.languages.assembly.syntax.errors import SourceError
from runhere.languages.assembly.syntax.instructions import MNEMONICS
from runhere.languages.assembly.syntax.rows import row_of
from runhere.languages.assembly.syntax.signs import is_pasmos, is_sjasmplus
from runhere.languages.assembly.syntax.statements import Statement
from runhere.languages.file_names import ASSEMBLY_DIALECTS, SJASMPLUS

_DECLARATION = re.compile(r"dialect(?<=\Wdialect)[ \t]*:[ \t]*(\w+)[ \t]*$", re.M)
_DEVICE = re.compile(r"\s*\.?device\s+(?:zxspectrum|noslot|amstrad|none\b)", re.I)
_MAY_DIFFER = re.compile(r"elseif|1[01]*b\b")
_DIFFERS = re.compile(
    r"\s+(elseif)\b|[^;]*\b(?:jp|call)\s+(?:\w+\s*,\s*)?(1[01]*b)\s*(?:;|$)", re.I
)
_DOTTED = re.compile(r"\A@?\.\w|\w\.[A-Za-z_]|@")  # a local label, or a label's full name


def declared(sources: Sources) -> str | None:
    """The dialect that a row `; dialect: NAME` states, or that a DEVICE near the top shows."""
    rows = sources.texts[""]
    text = "\n".join(rows).lower()
    for found in _DECLARATION.finditer(text):
        before = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
        if before.strip() in (";", "//") and found[1] in ASSEMBLY_DIALECTS:
            return found[1]
    for row in rows if "device" in text else ():
        if _DEVICE.match(row):
            return SJASMPLUS
        if pasmo.statement_of(row).operation in ("if", "macro", "rept", "irp", "end", "include"):
            break  # below this, Pasmo might pass over a DEVICE, or have a macro of that name
    return None


def shows_sjasmplus(sources: Sources, refusal: DiagnosticError) -> bool:
    """Whether Pasmo's rules refused more rows for being sjasmplus's than are Pasmo's alone."""
    refused = {each.text for each in refusal.diagnostics}
    if isinstance(refusal, CutShortError):  # as it is by a REPT that ends with ENDR
        refused.update(_rows(sources))
    if any(map(_DEVICE.match, refused)):
        return True
    signs = sum(map(is_sjasmplus, refused))
    return signs > 0 and signs > _count_pasmos(sources)


def hints_at_sjasmplus(sources: Sources, refusal: DiagnosticError) -> bool:
    """Whether a refused row may be good sjasmplus, though it may as well be a slip: `ld de,hl`."""
    hints = (_is_extra_instruction(it.text) or _is_scoped(it) for it in refusal.diagnostics)
    return any(hints) and not _count_pasmos(sources)


def fakes(refusal: DiagnosticError) -> Iterator[Diagnostic]:
    """A note for each row that was refused for an instruction which the Z80 lacks."""
    for error in refusal.diagnostics:
        statement = pasmo.statement_of(error.text)
        if statement.operation in MNEMONICS and _is_lacking(statement):
            written = f"{statement.operation} {statement.written(statement.rest)}"
            message = f"the Z80 has no {written}, but sjasmplus has, so its dialect is used"
            yield error.saying(message, "note")


def doubts(sources: Sources) -> Iterator[Diagnostic]:
    """Warnings for what Pasmo's rules accept, though it was more likely meant for sjasmplus.

    To Pasmo, `jp 1B` jumps to a binary number, and an ELSEIF that an IF skips is never read.
    """
    for file, rows in sources.texts.items():
        for number, text in (
            enumerate(rows, 1) if _MAY_DIFFER.search("\n".join(rows).lower()) else ()
        ):
            if len(text) < 200 and (found := _DIFFERS.match(text)):
                at = found.lastindex or 0
                message = (
                    f"this source is read as Pasmo's, where {found[at]} does not mean what it does "
                    "to sjasmplus: if that is meant, begin with DEVICE ZXSPECTRUM48"
                )
                place = sources.diagnostic(row_of(file, number, text), found.start(at), "")
                yield place.saying(message, "warning")


def needs_auto_local(refusal: DiagnosticError) -> bool:
    """Whether a row was refused at a label that `pasmo --alocal` would take for a local one."""
    return any(each.text[each.column - 1 :].startswith("_") for each in refusal.diagnostics)


def _rows(sources: Sources) -> Iterator[str]:
    for texts in sources.texts.values():
        yield from sjasmplus.without_block_comments(texts)


def _count_pasmos(sources: Sources) -> int:
    return sum(map(is_pasmos, set(_rows(sources))))


def _is_scoped(error: Diagnostic) -> bool:
    """Whether an error is at a name whose meaning to sjasmplus depends on where it stands."""
    tokens = pasmo.statement_of(error.text).tokens
    names = (each for each in tokens if each.kind == "name" and each.start == error.column - 1)
    return any(_DOTTED.search(each.text) for each in names)


def _is_extra_instruction(text: str) -> bool:
    """Whether a row is an instruction to sjasmplus, and to Pasmo none or another."""
    statements = sjasmplus.statements_of(text)
    if len(statements) != 1 or statements[0].operation not in MNEMONICS:
        return False
    if re.search(r"\b(?:and|or|xor|cp)\s+a\s*,", text, re.I):  # which makes one more than was meant
        return False
    try:
        theirs = [each.form for each in instructions_of(statements[0], Options())]
    except SourceError:
        return False
    try:
        return theirs != [instruction_of(pasmo.statement_of(text)).form]
    except SourceError:
        return True


def _is_lacking(statement: Statement) -> bool:
    try:
        instruction_of(statement)
    except SourceError as error:
        return isinstance(error, NoSuchFormError)
    return False
