"""Sound as a file. Desktop only: a page saves none, so it need not download `wave`."""

import wave
from io import BytesIO


def write(samples: bytes, rate: int) -> bytes:
    """From 16-bit little-endian mono samples."""
    file = BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setnchannels(1)
        sound.setsampwidth(2)
        sound.setframerate(rate)
        sound.writeframes(samples)
    return file.getvalue()
