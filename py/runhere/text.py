"""From a text file's bytes to its text, and what kind of text that is."""

import re
from collections.abc import Sequence

SOURCE_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
# A listing has too few words to tell one code page from another, so only prose is offered these.
PROSE_ENCODINGS = (*SOURCE_ENCODINGS, "cp1250", "cp1251")

ASSEMBLY_SOURCE = "assembly source, whose name should end in .asm"

_CLOSE = 0.85  # of the best encoding's score, from which another could as well be right
_SAMPLE = 20_000  # characters
_MNEMONICS = "org|ld|jp|jr|call|ret|djnz|push|pop|rst|def[bmsw]|equ|device(?=[ \t]+zx)|savesna"
_INSTRUCTION = rf"^(?:[a-z_.][\w.]{{0,40}}:?)?[ \t]{{0,40}}\b(?:{_MNEMONICS})(?:[ \t]+\S|[ \t\r]*$)"
_KINDS = {  # each with a sign of it, and how often that must show
    "a web page, so the download probably failed": (r"\A<(?:!doctype|html|head|body|\?xml|!--)", 1),
    "a Git LFS pointer, in place of the file itself": (r"\Aversion https://git-lfs", 1),
    "a word processor's file: save it as plain text": (r"\A\{\\rtf", 1),
    ASSEMBLY_SOURCE: (_INSTRUCTION, 2),
}


def has_instruction(text: str) -> bool:
    """Whether any row of a text is one of the Z80's commonest instructions."""
    return bool(re.search(_INSTRUCTION, text[:_SAMPLE], re.I | re.M))


def text_of(data: bytes) -> str:
    """Decode a program's source. A byte with no meaning becomes U+FFFD."""
    return readings_of(data, SOURCE_ENCODINGS)[0]


def has_unknown_encoding(data: bytes) -> bool:
    """Whether a file may be text, but not in UTF-8, so that it takes chardet to read it."""
    if b"\0\0\0" in data:  # no text has that, in any of our encodings
        return False
    # A few stray bytes do not make it another encoding, but zeros do: UTF-16 can be valid UTF-8.
    text = data.decode(errors="replace")
    return 0 in data or 2 * text.count("\ufffd") > len(re.findall("[^\0-\x7f]", text))


def readings_of(data: bytes, encodings: Sequence[str]) -> list[str]:
    """A file's text in the likeliest of the encodings, and in any that is almost as likely."""
    # UTF-8 comes first so that a page need not download chardet, which is 740 KB.
    if not has_unknown_encoding(data):
        return [data.decode("utf-8-sig", "replace")]
    import chardet  # noqa: PLC0415

    found = chardet.detect_all(data, True, include_encodings=encodings, max_bytes=len(data))
    close = (each for each in found if each["confidence"] >= _CLOSE * found[0]["confidence"])
    # chardet names no encoding for a file with control codes, such as DOS's end-of-file mark.
    # They are kept, for the caller to accept or refuse.
    return list(dict.fromkeys(data.decode(it["encoding"] or "cp1252", "replace") for it in close))


def looks_like(text: str) -> str | None:
    """What a text seems to be, if it is of a kind that people mistake for a program's file."""
    start = text[:_SAMPLE].lstrip("\ufeff \t\r\n")
    for kind, (sign, least) in _KINDS.items():
        if len(re.findall(sign, start, re.I | re.M)) >= least:
            return kind
    return None
