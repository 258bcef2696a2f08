"""The user's cache, for what is slow to make and safe to lose. Desktop only.

Each entry is a folder, `STAGE/RECIPE/CONTENT/`. RECIPE is the hash of what it is made from, and
CONTENT the hash of what it holds, so damage shows. It is made under another name and renamed, so
an interrupted one never counts as done.
"""

import hashlib
import marshal
import os
import shutil
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from runhere.errors import ResourceError

Recipe = Iterable[bytes | str]

NEWEST_KEPT = 4
SECONDS_KEPT = 3600  # however many there are, since a build may still be reading a folder
MEMOS_KEPT = 40
HASH_DIGITS = 16


def cached_folder(stage: str, recipe: Recipe, make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills, kept for as long as `recipe` is the same."""
    try:
        return _entry(stage, recipe, make, SECONDS_KEPT)
    except OSError as error:
        raise ResourceError(
            f"could not build the page's runtime: {error}\n"
            "Make room for the cache, or set RUNHERE_CACHE to a folder that can be written."
        ) from error


def cached_bytes(stage: str, recipe: Recipe, make: Callable[[], bytes]) -> bytes:
    """What `make` gives for this recipe. Here a cache that cannot be written only costs time."""
    made = cache(make)
    with suppress(OSError):
        folder = _entry(stage, recipe, lambda out: (out / "data").write_bytes(made()), 0)
        return (folder / "data").read_bytes()
    return made()


class Memo:
    """Many small results in one file, which is read whole. Losing it only costs time."""

    def __init__(self, name: str | None, code: str) -> None:
        """Read the file called `name`, unless other `code` wrote it. With no name, nothing is
        kept."""
        self.known: dict[bytes, bytes] = {}
        self._file, self._code = None, code
        with suppress(OSError):
            self._file = _root() / "memos" / digest([name]) if name else None
            stored = self._file.read_bytes() if self._file else b""
            if stored[:HASH_DIGITS] == digest([code, body := stored[HASH_DIGITS:]]).encode():
                self.known = marshal.loads(body)
        self._size = len(self.known)

    def save(self, wanted: list[bytes]) -> None:
        """Write the `wanted` results, and as many others as fit without the file growing."""
        if not self._file:
            return
        keys = dict.fromkeys(key for key in (*wanted, *self.known) if key in self.known)
        body = marshal.dumps(
            {key: self.known[key] for key in [*keys][: max(self._size, len(wanted))]}
        )
        with suppress(OSError):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._file.write_bytes(digest([self._code, body]).encode() + body)
            for file in sorted(self._file.parent.iterdir(), key=os.path.getmtime)[:-MEMOS_KEPT]:
                file.unlink()


def files_in(folder: Path) -> list[Path]:
    """Every file below a folder, in the same order on any system, without Python's own caches."""
    found = (path for path in folder.rglob("*") if path.parent.name != "__pycache__")
    return sorted(filter(Path.is_file, found), key=Path.as_posix)


def _root() -> Path:
    if chosen := os.environ.get("RUNHERE_CACHE"):
        return Path(chosen)
    with suppress(RuntimeError):
        if (usual := user_cache_path("runhere", appauthor=False)).is_absolute():
            return usual
    raise OSError("there is no home directory to keep the cache in")


def _entry(stage: str, recipe: Recipe, make: Callable[[Path], object], seconds_kept: int) -> Path:
    home = _root() / stage / digest(recipe)
    if folder := _intact(home):
        with suppress(OSError):  # a read-only cache still serves
            os.utime(home)
        return folder
    from filelock import FileLock  # noqa: PLC0415

    home.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(home.parent.with_suffix(".lock")):
        if folder := _intact(home):
            return folder
        shutil.rmtree(home, ignore_errors=True)
        _make_room(home.parent, seconds_kept)
        return _make(home, make)


def _make(home: Path, make: Callable[[Path], object]) -> Path:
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


def _make_room(stage: Path, seconds_kept: int) -> None:
    last_used = {home: home.stat().st_mtime for home in stage.iterdir()}
    for home in sorted(last_used, key=last_used.__getitem__)[: 1 - NEWEST_KEPT]:
        if time.time() - last_used[home] > seconds_kept:
            shutil.rmtree(home, ignore_errors=True)


def _content(folder: Path) -> str:
    return digest(part for path in files_in(folder) for part in (path.name, path.read_bytes()))


def digest(parts: Recipe) -> str:
    """Return a short hash of some parts, which also depends on where each part ends."""
    whole = hashlib.sha256()
    for part in parts:
        # A path that is not UTF-8 comes with surrogates.
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        whole.update(hashlib.sha256(data).digest())
    return whole.hexdigest()[:HASH_DIGITS]
