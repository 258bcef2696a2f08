"""Folders that are made once and kept in the user's cache, at `STAGE/RECIPE/CONTENT/`.

RECIPE is the hash of what a folder is made from, and CONTENT the hash of what it holds, so damage
shows. A folder is made under another name and renamed, so an interrupted one never counts as done.
"""

import hashlib
import os
import shutil
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from runhere.errors import RunHereError
from runhere.machine import cache

NEWEST_KEPT = 3
SECONDS_KEPT = 3600  # however many there are: another build may still be reading one
HASH_DIGITS = 16


def cached(stage: str, recipe: Iterable[bytes | str], make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills, kept for as long as `recipe` is the same."""
    try:
        home = cache.folder() / stage / _digest(recipe)
        if folder := _intact(home):
            with suppress(OSError):  # a read-only cache still serves
                os.utime(home)
            return folder
        home.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(home.parent.with_suffix(".lock")):
            return _intact(home) or _make(home, make)
    except OSError as error:
        raise RunHereError(
            f"could not build the page's runtime: {error}\n"
            "Make room for the cache, or set RUNHERE_CACHE to a folder that can be written."
        ) from error


def files_in(folder: Path) -> list[Path]:
    """Every file below a folder, in the same order on any system, without Python's own caches."""
    found = (path for path in folder.rglob("*") if path.parent.name != "__pycache__")
    return sorted(filter(Path.is_file, found), key=Path.as_posix)


def _make(home: Path, make: Callable[[Path], None]) -> Path:
    _prune(home.parent)
    shutil.rmtree(home, ignore_errors=True)
    draft = home / "draft"
    draft.mkdir(parents=True)
    try:
        make(draft)
        return draft.rename(home / _content(draft))
    except BaseException:
        shutil.rmtree(home, ignore_errors=True)
        raise


def _intact(home: Path) -> Path | None:
    with suppress(FileNotFoundError):  # another build may be replacing it
        for folder in home.iterdir():
            if folder.name == _content(folder):
                return folder
    return None


def _prune(stage: Path) -> None:
    last_used = {home: home.stat().st_mtime for home in stage.iterdir()}
    for home in sorted(last_used, key=last_used.__getitem__)[:-NEWEST_KEPT]:
        if time.time() - last_used[home] > SECONDS_KEPT:
            shutil.rmtree(home, ignore_errors=True)


def _content(folder: Path) -> str:
    return _digest(part for path in files_in(folder) for part in (path.name, path.read_bytes()))


def _digest(parts: Iterable[bytes | str]) -> str:
    whole = hashlib.sha256()
    for part in parts:
        whole.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return whole.hexdigest()[:HASH_DIGITS]
