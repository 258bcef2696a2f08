"""Assembly source as a tape, with a BASIC loader that calls it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from runhere.diagnostics import Diagnostic, DiagnosticError
from runhere.formats.tape import code_file
from runhere.hardware.charset import TOKENS, code_of
from runhere.hardware.ula import ROM_END, SYSTEM_VARIABLES
from runhere.languages.assembly.assembler.assembled import Assembled, Segment
from runhere.languages.assembly.assembler.assembler import assemble
from runhere.languages.assembly.assembler.sources import Sources
from runhere.languages.basic.tape import tape_of
from runhere.languages.endings import AssembledTape
from runhere.languages.file_names import stem
from runhere.machine.rom48.program import BasicProgram, Line
from runhere.rows import Find

LOWEST = 23981  # above the shortest loader, and the least stack with which it runs
ROOMY = 24010  # from here on, there is room for one that leaves the screen clear
USUAL = 32768
# The low byte of the routine that prints to the screen. At 111 it is a RET, so LOAD names no file.
PRINTER, SILENT, PRINTS = 23739, 111, 244


def assembled(source: bytes | str, name: str, find: Find, dialect: str | None = None) -> Assembled:
    """Assemble for the Spectrum. Raises DiagnosticError if the source is wrong or makes no code."""
    code = assemble(Sources(source, name, find), code_of, dialect)
    _require_bytes(code, name)
    return code


def code_tape(code: Assembled, name: str) -> AssembledTape:
    """Put code on a tape after a loader. Raises DiagnosticError if BASIC could not load it.

    Any code that lies below BASIC, such as a picture, goes in a file of its own.
    """
    _require_bytes(code, name)
    if errors := _misplaced(code):
        raise DiagnosticError(errors)
    below = [span for span in code.spans if span.start < LOWEST]
    parts = [_extent(spans) for spans in (below, code.spans[len(below) :]) if spans]
    loads = ['LOAD "" CODE'] * len(parts)
    if not LOWEST <= parts[-1].start < ROOMY:
        loads = [f"POKE {PRINTER} , {SILENT}", *loads, f"POKE {PRINTER} , {PRINTS}"]
    clear = f"CLEAR {parts[-1].start - 1}" if parts[-1].start >= LOWEST else "CLS"
    statements = [clear, *loads, f"RANDOMIZE USR {code.entry}"]
    body = b":".join(b"".join(map(_token, each.split())) for each in statements)
    blocks = tape_of(BasicProgram((Line(10, body),), autostart=10), name).blocks
    for part in reversed(parts):  # a picture comes last, after any name that LOAD prints
        data = code.code[part.start - code.start : part.stop - code.start]
        blocks += code_file(stem(name), part.start, data)
    return AssembledTape(
        blocks,
        entry=code.entry,
        spans=tuple(range(span.start, span.end) for span in code.spans),
        instructions=tuple(
            range(address, address + size)
            for address, size, kind, *_ in code.chunks
            if kind == "instruction"
        ),
        code=replace(code, warnings=(*_starts_in_data(code), *code.warnings)),
    )


def _require_bytes(code: Assembled, name: str) -> None:
    if not code.spans:
        raise DiagnosticError([Diagnostic(name, 1, 1, code.rows[0], "this source makes no code")])


def _starts_in_data(code: Assembled) -> Iterator[Diagnostic]:
    if (first := code.chunk_at(code.entry)) and first.kind != "instruction":
        message = f"the program starts in the data of line {first.line}: name its start after END"
        yield code.spans[0].origin.saying(message, "warning")


def _token(word: str) -> bytes:
    """A word of the loader as bytes. A number is written with VAL, which is shorter to store."""
    if word.isdigit():
        return _token("VAL") + f'"{word}"'.encode()
    return bytes([TOKENS[word]]) if word in TOKENS else word.encode()


def _extent(spans: Sequence[Segment]) -> range:
    return range(spans[0].start, max(span.end for span in spans))


def _misplaced(code: Assembled) -> list[Diagnostic]:
    errors = []
    for start, end, origin in code.spans:
        if start < ROM_END:
            cause = f"this code would be at {start}, in the ROM"
        elif start < LOWEST and end > SYSTEM_VARIABLES:
            cause = f"this code would lie over BASIC, at {SYSTEM_VARIABLES} to {LOWEST - 1}"
        else:
            continue
        errors.append(replace(origin, message=f"{cause}: begin with, say, ORG {USUAL}"))
    if not (errors or code.chunk_at(code.entry)):
        message = f"there is no code at {code.entry}, where the program is to start: see its END"
        errors.append(replace(code.spans[0].origin, message=message))
    return errors
