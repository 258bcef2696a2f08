"""From a text file's bytes to its text, and what kind of text that is."""

import re
from codecs import BOM_UTF8
from itertools import groupby
from math import inf

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# Offered only where zeros abound, since the library takes some short 8-bit files for Chinese.
UNMARKED = ["utf_16_le", "utf_16_be"]

ASSEMBLY_SOURCE = "assembly source, whose name should end in .asm"

_SAMPLE = 20_000  # characters
_MNEMONICS = "org|ld|jp|jr|call|ret|djnz|push|pop|rst|def[bmsw]|equ"
_INSTRUCTION = rf"^(?:[a-z_.][\w.]{{0,40}}:?)?[ \t]{{0,40}}\b(?:{_MNEMONICS})(?:[ \t]+\S|[ \t\r]*$)"
_KINDS = {  # each with a sign of it, and how often that must show
    "a web page, so the download probably failed": (r"\A<(?:!doctype|html|head|body|\?xml|!--)", 1),
    "a Git LFS pointer, in place of the file itself": (r"\Aversion https://git-lfs", 1),
    "a word processor's file: save it as plain text": (r"\A\{\\rtf", 1),
    ASSEMBLY_SOURCE: (_INSTRUCTION, 2),
}


def text_of(data: bytes) -> str:
    """A file that two editors have saved may hold UTF-8 in some rows and not in others."""
    rows = [data] if 0 in data else data.removeprefix(BOM_UTF8).splitlines(keepends=True)
    runs = ((is_utf_8, b"".join(run)) for is_utf_8, run in groupby(rows, _is_utf_8))
    return "".join(run.decode() if is_utf_8 else _detected(run) for is_utf_8, run in runs)


def _is_utf_8(row: bytes) -> bool:
    """Most files are, and then a page does not fetch the library."""
    return 0 not in row and row.decode(errors="ignore").encode() == row


def _detected(data: bytes) -> str:
    """A byte that has no meaning becomes U+FFFD, for the file's reader to point at."""
    from charset_normalizer import from_bytes  # noqa: PLC0415

    encodings = ENCODINGS + UNMARKED * (data.count(0) > len(data) / 4)
    found = from_bytes(data, cp_isolation=encodings, threshold=inf, preemptive_behaviour=False)
    # Our files are mostly ASCII, however much they draw with blocks.
    best = min(found, key=lambda match: len(str(match).encode()), default=None)
    return data.decode(best.encoding if best else "cp1252", "replace")


def looks_like(text: str) -> str | None:
    """What a text seems to be, if it is of a kind that people mistake for a program's file."""
    start = text[:_SAMPLE].lstrip("\ufeff \t\r\n")
    for kind, (sign, least) in _KINDS.items():
        if len(re.findall(sign, start, re.I | re.M)) >= least:
            return kind
    return None
