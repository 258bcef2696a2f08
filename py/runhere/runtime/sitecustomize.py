"""Goes into the page's library, where Python imports it as it starts. It makes that start shorter.

`started` undoes what suits only a start, and is called by the worker.
"""

import gc
import sys
from zipimport import zipimporter

SUFFIX = __file__.rpartition(".")[2]  # the page's zip files are all source or all byte code


class Importer(zipimporter):
    """A zipimporter that reads each module once. The standard one reads it twice."""

    def get_filename(self, fullname: str) -> str:
        """Work out a module's path without reading the module."""
        stem = f"{self.archive}/{self.prefix}{fullname.rpartition('.')[2]}"
        return f"{stem}/__init__.{SUFFIX}" if self.is_package(fullname) else f"{stem}.{SUFFIX}"


def started() -> None:
    """Turn the garbage collector back on, exempting all that start-up made."""
    gc.freeze()
    gc.enable()


sys.path_hooks.insert(0, Importer)
sys.path_importer_cache.clear()
gc.disable()  # what is made at the start is there to stay
