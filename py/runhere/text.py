"""From a text file's bytes to its text, for every kind of text file."""

from codecs import BOM_UTF8
from itertools import groupby
from math import inf

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# Offered only where zeros abound, since the library takes some short 8-bit files for Chinese.
UNMARKED = ["utf_16_le", "utf_16_be"]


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
