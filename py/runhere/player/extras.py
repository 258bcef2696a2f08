"""Packages that few pages need, which are fetched when they are first imported."""

import sys
import zlib
from collections.abc import Sequence
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from runhere.errors import RunHereError
from runhere.messages import translate


class _Finder:
    """It comes last, so it hears only of what is not installed."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, _: object = None) -> ModuleSpec | None:
        if not (archive := _fetched(f"{name}.bin")):
            return None
        ZipFile(BytesIO(archive)).extractall(Path(__file__).parents[2])
        invalidate_caches()
        return PathFinder.find_spec(name, path)


def _fetched(file: str) -> bytes | None:
    """None if the runtime has no such file."""
    for query in "", "?again":  # the damage may be only in the browser's cache
        try:
            deflated = import_module("js").fetchExtra(file, query)
            return None if deflated is None else zlib.decompress(deflated.to_bytes())
        except (zlib.error, import_module("pyodide.ffi").JsException):
            continue
    raise RunHereError(translate("extra_missing", file=file))


def install() -> None:
    sys.meta_path.append(_Finder())
