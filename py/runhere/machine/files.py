"""Writing a user's file so that a failure leaves the old one whole. Desktop only."""

import os
from pathlib import Path

from runhere.errors import RunHereError


def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    target = Path(os.path.realpath(path))  # a link stays, and what it points at is written
    draft = target.parent / f".{target.name}.{os.getpid()}.part"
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
