"""A program of several files as people pass it round: as a folder, or as a ZIP of one."""

import posixpath
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, partial
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from runhere.errors import RunHereError
from runhere.formats import MAX_FILE_BYTES, archive, recognise
from runhere.languages.bundles import MAIN, Contents, bundled
from runhere.languages.file_names import is_assembly, stem
from runhere.languages.table import language_of
from runhere.rows import read_rows

Folder = Mapping[str, Callable[[], bytes]]  # what reads each file, by its path

MOST_NAMED = 10


def folder_in(data: bytes, name: str) -> Folder:
    """A ZIP's files, without the hidden ones. None is unpacked until it is read."""
    file, left = archive.opened_small(data, name), MAX_FILE_BYTES

    @cache
    def read(path: str) -> bytes:
        nonlocal left
        left -= (member := file.getinfo(path)).file_size
        try:
            if left < 0:
                raise RunHereError(f"is past the limit of {MAX_FILE_BYTES:,} bytes in all")
            return archive.content_of(file, member)
        except RunHereError as error:
            raise RunHereError(f"{name}: {path[-100:]} {error}") from None

    paths = {path.replace("\\", "/"): path for path in file.namelist()}
    return {
        path: partial(read, stored)
        for path, stored in paths.items()
        if not (path.endswith("/") or path.startswith(".") or "/." in path)
    }


def holds_only_source(folder: Folder) -> bool:
    """Whether there is assembly here, and no tape or snapshot but what that includes."""
    sources, used = [*filter(is_assembly, folder)], set[str]()
    if others := {*filter(recognise.by_name, folder)}:
        with suppress(RunHereError):  # A source that cannot be read must not hide a tape.
            for path in sources:
                _contents(folder, path, used)
    return bool(sources) and others <= used


def project_in(folder: Folder, name: str) -> tuple[str, str]:
    """The name of a folder's main source, and a bundle of that with all that it includes.

    The main one is that which no other includes. Raises RunHereError unless that is clear.
    """
    used: set[str] = set()
    found = {path: _contents(folder, path, used) for path in folder if is_assembly(path)}
    tops = [path for path in found if path not in used] or [*found]
    tops = [path for path in tops if stem(path).lower() == "main"] or tops
    tops = [path for path in tops if path.startswith(f"{stem(path)}/")] or tops  # as `zipped` does
    tops = [path for path in tops if len(found[path]) > 1] or tops
    if len(tops) > 1:
        listed = ", ".join(sorted(tops)[:MOST_NAMED])
        raise RunHereError(f"{name}: there are several programs ({listed}): call one main.asm")
    return posixpath.basename(tops[0]), bundled(found[tops[0]])


def _contents(folder: Folder, main: str, used: set[str]) -> Contents:
    """Files that were chosen one by one have lost their folders, so a name alone may have to do."""
    paths = {path.lower(): path for path in folder}

    def find(name: str) -> bytes | None:
        wanted = posixpath.normpath(posixpath.join(posixpath.dirname(main), name)).lower()
        path = paths.get(wanted) or paths.get(posixpath.basename(wanted))
        used.add(path or "")
        return folder[path]() if path else None

    text = "\n".join(read_rows(folder[main](), main))
    return language_of(main).contents(text, posixpath.basename(main), find)


def zipped(contents: Contents, name: str) -> bytes:
    """A ZIP in which the main file, under its name, finds each of the others."""
    depth = max(path.split("/").count("..") for path in contents)
    folder = "/".join([stem(name), *["src"] * depth])
    with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED) as file:
        for path, content in contents.items():
            place = posixpath.normpath(f"{folder}/{name if path == MAIN else path}")
            file.writestr(
                place, content.encode(errors="replace") if isinstance(content, str) else content
            )
    return data.getvalue()
