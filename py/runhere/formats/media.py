"""Pictures and sound as PNG and WAV files."""

import zlib
from collections.abc import Sequence
from struct import pack


def png(width: int, height: int, indices: bytes, palette: Sequence[tuple[int, int, int]]) -> bytes:
    """A palette PNG, from one index a pixel, row by row."""
    unfiltered = b"".join(b"\0" + indices[y * width : (y + 1) * width] for y in range(height))
    depth, indexed_colour = 8, 3
    chunks = (
        (b"IHDR", pack(">IIBB3x", width, height, depth, indexed_colour)),
        (b"PLTE", b"".join(map(bytes, palette))),
        (b"IDAT", zlib.compress(unfiltered)),
        (b"IEND", b""),
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        pack(">I", len(body)) + tag + body + pack(">I", zlib.crc32(tag + body))
        for tag, body in chunks
    )


def wav(samples: bytes, rate: int) -> bytes:
    """A WAV file, from 16-bit little-endian mono samples."""
    pcm, channels, width = 1, 1, 2
    form = pack("<4sIHHIIHH", b"fmt ", 16, pcm, channels, rate, rate * width, width, 8 * width)
    body = b"WAVE" + form + b"data" + pack("<I", len(samples)) + samples
    return b"RIFF" + pack("<I", len(body)) + body
