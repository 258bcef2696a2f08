"""The files that run Python in a page: the worker, Pyodide, a standard library and our wheel.

    built = runtime()
    shutil.copytree(built.folder, site / "runtime")

Each of those four has a folder named by its content, so a learner fetches again only what changed.
So has chardet, which a page fetches only for a file that is not UTF-8 (`player/extras.py`).
Each stage is cached, so that a change to our Python makes only our wheel again.
"""

import json
import zlib
from dataclasses import dataclass
from pathlib import Path

from runhere.cache import cached_bytes, cached_folder, digest, files_in
from runhere.runtime import archives, bytecode, downloads, scripts, wheel

_PACKAGED_WEB = wheel.PACKAGE / "web"
WEB = _PACKAGED_WEB if _PACKAGED_WEB.is_dir() else wheel.PACKAGE.parents[1] / "web"
WORKER = "worker.js"
# Pyodide always asks for its library and its WebAssembly, though the worker gives it ours.
PLACEHOLDERS = (downloads.LIBRARY, "pyodide.asm.wasm")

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
        """The name of the worker's folder, which changes if any of the runtime does."""
        (worker,) = self.folder.glob(f"*/{WORKER}")
        return worker.parent.name


def runtime() -> Runtime:
    """The runtime for the code as it stands, built first if the cache lacks it."""
    node = bytecode.find_node()
    sources = [*wheel.sources(), *files_in(Path(__file__).parent)]
    recipe = [*(path.read_bytes() for path in sources), f"{wheel.name()} {bool(node)}".encode()]
    folder = cached_folder("runtime", [*recipe, _worker()], lambda out: _assemble(out, node))
    return Runtime(folder, [] if node else [NO_NODE])


def _assemble(out: Path, node: str | None) -> None:
    pyodide, ours = downloads.pyodide(), wheel.write(out)
    if node:
        library = bytecode.cut_library(node, ours).read_bytes()
        ours = bytecode.compile_wheel(node, ours)
    else:
        library = archives.solid(downloads.library())
    # Some hosts know no type for .mjs, and a browser refuses a module without one. What is
    # deflated is .bin: as .gz, some hosts would have the browser inflate it too early.
    theirs = {
        "pyodide.js": (pyodide / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": (pyodide / "pyodide.asm.mjs").read_bytes(),
        "engine.bin": _engine(pyodide),
        **dict.fromkeys(PLACEHOLDERS, b"This is a placeholder. The worker has the real file.\n"),
    }
    parts = [
        theirs,
        {"library.bin": library},
        {"wheel.bin": archives.solid(archives.read(ours))},
        {"chardet.bin": archives.solid(_chardet(node))},
    ]
    ours.unlink()

    files: dict[str, object] = {}
    for part in parts:
        folder = _write_part(out, part)
        files |= {name: {"folder": folder, "size": len(data)} for name, data in part.items()}
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    build = {"files": files, "lock": {"info": lock["info"], "packages": {}}}
    # Written into the worker, since a file of its own would cost a round trip before any other.
    _write_part(out, {WORKER: _worker(BUILD=build), "CREDITS.txt": _credits()})


def _worker(**constants: object) -> bytes:
    return scripts.joined(WEB / "player/python" / WORKER, **constants)


def _chardet(node: str | None) -> dict[str, bytes]:
    theirs = downloads.chardet()
    files = archives.read(bytecode.compiled_copy(node, theirs) if node else theirs)
    unused = ("chardet/cli.", "chardet/models/training_metadata.")
    wanted = (name for name in files if name.startswith("chardet/") and not name.startswith(unused))
    return {name: files[name] for name in wanted}


def _engine(pyodide: Path) -> bytes:
    """Pyodide's WebAssembly, deflated. That takes seconds, so it is cached."""
    wasm = (pyodide / "pyodide.asm.wasm").read_bytes()
    return cached_bytes("deflated", [wasm], lambda: zlib.compress(wasm, level=9))


def _write_part(out: Path, files: dict[str, bytes]) -> str:
    """Write files that change together into a folder, whose name is the hash of their content."""
    folder = out / digest(files.values())
    folder.mkdir()
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return folder.name


def _credits() -> bytes:
    files = archives.read(downloads.chardet())
    licences = [data for name, data in files.items() if "/LICENSE" in name]
    return b"\n\n".join([Path(__file__).with_name("CREDITS.txt").read_bytes(), *licences])
