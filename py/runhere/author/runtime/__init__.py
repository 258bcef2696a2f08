"""The files that run Python in a page: the worker, Pyodide, a standard library and our wheel.

    built = runtime()
    shutil.copytree(built.folder, site / "runtime" / built.name)

Each stage is cached, so that a change to our Python makes only our wheel again.
"""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

from runhere.author.runtime import archives, bytecode, downloads, wheel
from runhere.cache import cached_folder, files_in

_PACKAGED_WEB = wheel.PACKAGE / "web"
WEB = _PACKAGED_WEB if _PACKAGED_WEB.is_dir() else wheel.PACKAGE.parents[1] / "web"

NO_NODE = (
    f"No Node.js {bytecode.OLDEST_NODE} or later was found, so Python is not byte-compiled and"
    " the site starts slower. Install Node.js and build again to mend that."
)


@dataclass(frozen=True)
class Runtime:
    """A finished folder in the cache, and what its author should be told about it."""

    folder: Path
    notes: list[str]

    @property
    def name(self) -> str:
        """The hash of the folder's content."""
        return self.folder.name


def runtime() -> Runtime:
    """The runtime for the code as it stands, built first if the cache lacks it."""
    node = bytecode.find_node()
    sources = [*wheel.sources(), *files_in(Path(__file__).parent), WEB / "worker.js"]
    recipe = [*(path.read_bytes() for path in sources), f"{wheel.name()} {bool(node)}".encode()]
    folder = cached_folder("runtime", recipe, lambda out: _assemble(out, node))
    return Runtime(folder, [] if node else [NO_NODE])


def _assemble(out: Path, node: str | None) -> None:
    pyodide = downloads.pyodide()
    # Some hosts know no type for .mjs, and a browser refuses a module without one.
    shutil.copyfile(pyodide / "pyodide.mjs", out / "pyodide.js")
    shutil.copyfile(pyodide / "pyodide.asm.mjs", out / "pyodide.asm.js")
    shutil.copyfile(pyodide / "pyodide.asm.wasm", out / "pyodide.asm.wasm")

    library = out / "library.bin"  # as .gz, some hosts would have the browser inflate it too early
    ours = wheel.write(out)
    if node:
        shutil.copyfile(bytecode.cut_library(node, ours), library)
        ours = bytecode.compile_wheel(node, ours)
    else:
        archives.write_solid(library, downloads.library())

    archives.write_solid(out / "wheel.bin", archives.read(ours))
    ours.unlink()

    fetched = [out / "pyodide.asm.wasm", library, out / "wheel.bin"]
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    build = {
        "files": {path.name: _size_and_sum(path.read_bytes()) for path in fetched},
        "wheel": ours.name,
        "lock": {"info": lock["info"], "packages": {}},
    }
    # Written into the worker, since a file of its own would cost a round trip before any other.
    preamble = f"const BUILD = {json.dumps(build)};\n".encode()
    (out / "worker.js").write_bytes(preamble + (WEB / "worker.js").read_bytes())
    (out / "CREDITS.txt").write_bytes(_credits())


def _size_and_sum(data: bytes) -> dict[str, int]:
    """Enough to notice damage. A page served over plain HTTP has no SHA-256 to check with."""
    return {"size": len(data), "sum": sum(data)}


def _credits() -> bytes:
    micropip = archives.read(downloads.micropip())
    licences = [data for name, data in micropip.items() if "/LICENSE" in name]
    return b"\n\n".join([Path(__file__).with_name("CREDITS.txt").read_bytes(), *licences])
