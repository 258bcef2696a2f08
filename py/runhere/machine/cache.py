"""The user's cache folder, for what is slow to make and safe to lose. Desktop only."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

KEPT_VERSIONS = 4
_DIGEST_BYTES = 32


def folder() -> Path:
    if chosen := os.environ.get("RUNHERE_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("runhere", appauthor=False)


def cached(kind: str, key: bytes, make: Callable[[], bytes]) -> bytes:
    """What `make` gave for this key before, if that is still whole; else what it gives now.

    A cache that cannot be written only costs time.
    """
    path = folder() / kind / hashlib.sha256(key).hexdigest()[:24]
    with suppress(OSError):
        stored = path.read_bytes()
        if hashlib.sha256(stored[_DIGEST_BYTES:]).digest() == stored[:_DIGEST_BYTES]:
            return stored[_DIGEST_BYTES:]
    made = make()
    draft = path.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(hashlib.sha256(made).digest() + made)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        by_age = sorted(path.parent.iterdir(), key=lambda file: file.stat().st_mtime)
        for old in by_age[:-KEPT_VERSIONS]:
            old.unlink()
    return made
