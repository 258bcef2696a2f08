"""Goes into the page's library, where Python imports it as it starts.

zipimport reads and unmarshals each module twice, the first time only to learn its file's name.
Here the name is worked out, which saves that. And nothing that is made at start-up is garbage, so
the collector rests until `runhere.player.bridge` has answered its first event.
"""

import gc
import sys
from zipimport import zipimporter

SUFFIX = __file__.rpartition(".")[2]  # the library is all source or all byte code


class Importer(zipimporter):
    def get_filename(self, fullname: str) -> str:
        stem = f"{self.archive}/{self.prefix}{fullname.rpartition('.')[2]}"
        return f"{stem}/__init__.{SUFFIX}" if self.is_package(fullname) else f"{stem}.{SUFFIX}"


gc.disable()
sys.path_hooks.insert(0, Importer)
sys.path_importer_cache.clear()
