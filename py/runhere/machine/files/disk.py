"""Reading a user's file, and writing one so that a failure leaves the old one whole."""

import os
from pathlib import Path

from runhere.errors import RunHereError
from runhere.formats import MAX_FILE_BYTES


def read_file(path: str | os.PathLike[str]) -> bytes:
    """One byte more than any reader accepts is enough to have the file refused."""
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise RunHereError(f"{path}: {error.strerror}") from None


def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    target = Path(os.path.realpath(path))  # a link stays, and what it points at is written
    draft = target.parent / f".runhere-{os.urandom(8).hex()}.part"  # no other thread's
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # a device or a pipe must not be replaced
            return
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise RunHereError(f"{path}: cannot be written: {error.strerror}") from None
