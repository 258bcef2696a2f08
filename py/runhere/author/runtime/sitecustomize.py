"""Goes into the page's library, where Python imports it as it starts. It makes that start shorter.

`started` undoes what suits only a start, and is called by `runhere.player.bridge`.
"""

import gc
import re
import sys
from zipimport import zipimporter

SUFFIX = __file__.rpartition(".")[2]  # the library is all source or all byte code
_compile = re.compile


class Importer(zipimporter):
    """zipimport reads and unmarshals each module twice, the first time only to learn its name."""

    def get_filename(self, fullname: str) -> str:
        stem = f"{self.archive}/{self.prefix}{fullname.rpartition('.')[2]}"
        return f"{stem}/__init__.{SUFFIX}" if self.is_package(fullname) else f"{stem}.{SUFFIX}"


class LatePattern:
    """Compiled when it is first used, which most of the library's and micropip's never are."""

    def __init__(self, pattern: "str | LatePattern", flags: int = 0) -> None:
        self._source: tuple[str, int] = (
            pattern._source if isinstance(pattern, LatePattern) else (pattern, flags)
        )

    def __getattr__(self, name: str) -> object:
        setattr(self, name, found := getattr(_compile(*self._source), name))
        return found


def started() -> None:
    vars(re)["compile"] = _compile
    gc.freeze()
    gc.enable()


sys.path_hooks.insert(0, Importer)
sys.path_importer_cache.clear()
vars(re)["compile"] = LatePattern
gc.disable()  # what is made at the start is there to stay
