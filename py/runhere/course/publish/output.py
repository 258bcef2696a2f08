"""Bringing an output folder up to date: all at once or not at all, and only our own files.

`OUT/.runhere/` holds the list of the files that are ours, a lock, and during a build its draft.
Whatever can run out of room is done in the draft. Then only renames are left, which can be undone.
"""

import json
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from filelock import FileLock

from runhere.disk import is_same_file
from runhere.errors import RunHereError

HOME, MANIFEST, VERSION = ".runhere", "manifest.json", 1
MOST_NAMED = 20  # of the files that are in the way


class FileChange(NamedTuple):
    """One file to be replaced or removed, with what is needed to undo that."""

    target: Path
    new: Path | None  # None removes the target
    old: Path | None  # a copy to put back; None if there was no target


def publish(files: Iterable[tuple[str, bytes]], out: Path) -> None:
    """Make a folder hold these files, and none that an earlier build wrote but this one lacks."""
    home = out / HOME
    existing = next(folder for folder in (out, *out.parents) if os.path.lexists(folder))
    try:
        home.mkdir(parents=True, exist_ok=True)
        with FileLock(home / "lock"):
            draft = PendingChanges(out)
            try:
                draft.prepare(files)
                draft.apply()
            finally:
                shutil.rmtree(draft.folder, ignore_errors=True)
                if not draft.manifest.exists():
                    shutil.rmtree(home, ignore_errors=True)
                    _prune(out, existing)
    except OSError as error:
        cause = error.strerror or error
        raise RunHereError(f"{out}: cannot be written, and is as it was: {cause}") from None


def written_in(folder: Path) -> set[Path]:
    """The files of a site that was built into this folder, if one was."""
    with suppress(RunHereError, OSError):
        return {folder / name for name in _read_manifest(folder / HOME / MANIFEST)}
    return set()


class PendingChanges:
    """The changes to an output folder, written beside it before any of them is made."""

    def __init__(self, out: Path) -> None:
        self.out, self.folder, self.manifest = out, out / HOME / "draft", out / HOME / MANIFEST
        self.changes: list[FileChange] = []
        self.numbers = count()

    def prepare(self, files: Iterable[tuple[str, bytes]]) -> None:
        """Work out the changes. Raises RunHereError if someone else's file is in the way."""
        shutil.rmtree(self.folder, ignore_errors=True)  # left by a build that was killed
        self.folder.mkdir(parents=True)
        ours = _read_manifest(self.manifest)
        spellings = {name.casefold(): name for name in ours}
        wanted, in_the_way = set(), set()
        for name, data in files:
            wanted.add(name)
            target = self.out / name
            # Where case does not count, a lesson renamed from A to a still has the same files.
            twin = spellings.get(name.casefold(), name)
            if twin != name and is_same_file(self.out / twin, target):
                ours.remove(twin)
                ours.add(name)
            if _read(target) == data:
                continue
            if obstacle := _obstacle(target, name in ours):
                in_the_way.add(obstacle)
            else:
                self.changes.append(self._change(target, data))
        if in_the_way:
            raise RunHereError(_refusal(sorted(in_the_way), self.out))
        unwanted = (self.out / name for name in ours - wanted)
        self.changes += [self._change(file, None) for file in unwanted if file.is_file()]
        # Should we be killed halfway, the next build must know that both old and new are ours.
        self.changes.insert(0, self._change(self.manifest, _manifest(ours | wanted)))
        self.changes.append(self._change(self.manifest, _manifest(wanted)))

    def apply(self) -> None:
        """Make all the changes or, if one fails, undo those that were made."""
        begun = []
        try:
            for change in self.changes:
                begun.append(change)
                self._put(change.new, change.target)
        except BaseException:
            for change in reversed(begun):
                with suppress(OSError):
                    self._put(change.old, change.target)
            raise

    def _change(self, target: Path, data: bytes | None) -> FileChange:
        return FileChange(target, self._keep(data), self._keep(_read(target)))

    def _keep(self, data: bytes | None) -> Path | None:
        if data is None:
            return None
        file = self.folder / str(next(self.numbers))
        file.write_bytes(data)
        return file

    def _put(self, file: Path | None, target: Path) -> None:
        if file:
            target.parent.mkdir(parents=True, exist_ok=True)
            file.replace(target)
        else:
            target.unlink(missing_ok=True)
            _prune(target.parent, self.out)


def _manifest(names: set[str]) -> bytes:
    return json.dumps({"version": VERSION, "files": sorted(names)}, indent=1).encode()


def _read_manifest(path: Path) -> set[str]:
    if not path.exists():
        return set()
    try:
        manifest = json.loads(path.read_bytes())
        later = manifest["version"] > VERSION
        if (
            not later
            and isinstance(manifest["files"], list)
            and all(map(_inside, manifest["files"]))
        ):
            return set(manifest["files"])
    except (ValueError, KeyError, TypeError, RecursionError):
        later = False
    cause = "was written by a later runhere" if later else "is damaged"
    raise RunHereError(f"{path} {cause}, so our files cannot be told from yours: use a new folder")


def _inside(name: str) -> bool:
    """Whether a path stays inside the folder, even by Windows' more permissive rules."""
    path = PureWindowsPath(name)
    return bool(path.parts) and not path.anchor and not {"..", HOME} & set(path.parts)


def _read(file: Path) -> bytes | None:
    return file.read_bytes() if file.is_file() else None


def _obstacle(target: Path, ours: bool) -> Path | None:
    """Someone else's file or folder where this file goes, or their file where its folder goes."""
    nearest = next(path for path in (target, *target.parents) if os.path.lexists(path))
    usable = ours and target.is_file() if nearest == target else nearest.is_dir()
    return None if usable else nearest


def _refusal(paths: list[Path], out: Path) -> str:
    rows = [f"{path} is in the way, and runhere did not write it" for path in paths[:MOST_NAMED]]
    if len(paths) > MOST_NAMED:
        rows.append(f"So are {len(paths) - MOST_NAMED:,} more.")
    return "\n".join([*rows, f"Move what is in the way, or build into a folder other than {out}."])


def _prune(folder: Path, top: Path) -> None:
    """Remove a folder, and those above it as far as `top`, while they are empty."""
    with suppress(OSError):
        while folder != top:
            with suppress(FileNotFoundError):
                folder.rmdir()
            folder = folder.parent
