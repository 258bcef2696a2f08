"""The files that run Python in a page: the worker, Pyodide, a standard library and our wheel.

    built = runtime()
    shutil.copytree(built.folder, site / "runtime")

Each of those four has a folder named by its content, so a learner fetches again only what changed.
So has each extra: a package that a page fetches only when it is imported (`player/extras.py`).
Each stage is cached, so that a change to our Python makes only our wheel again.
"""

import json
import zlib
from dataclasses import dataclass
from pathlib import Path

from runhere.cache import cached_bytes, cached_folder, digest, files_in
from runhere.runtime import archives, bytecode, downloads, wheel

_PACKAGED_WEB = wheel.PACKAGE / "web"
WEB = _PACKAGED_WEB if _PACKAGED_WEB.is_dir() else wheel.PACKAGE.parents[1] / "web"
WORKER = "worker.js"
OUR_EXTRAS: tuple[str, ...] = ()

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
        """Of the worker's folder. The worker names the others, so this changes if anything does."""
        (worker,) = self.folder.glob(f"*/{WORKER}")
        return worker.parent.name


def runtime() -> Runtime:
    """The runtime for the code as it stands, built first if the cache lacks it."""
    node = bytecode.find_node()
    sources = [*wheel.sources(), *files_in(Path(__file__).parent), WEB / WORKER]
    recipe = [*(path.read_bytes() for path in sources), f"{wheel.name()} {bool(node)}".encode()]
    folder = cached_folder("runtime", recipe, lambda out: _assemble(out, node))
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
    }
    whole = archives.read(ours)
    apart = {name for package in OUR_EXTRAS for name in _files_of(package, whole)}
    rest = {name: data for name, data in whole.items() if name not in apart}
    parts = [theirs, {"library.bin": library}, {"wheel.bin": archives.solid(rest)}]
    parts += [_extra(package, whole) for package in OUR_EXTRAS]
    parts.append(_extra("chardet", _chardet(node)))
    ours.unlink()

    files: dict[str, object] = {}
    for part in parts:
        folder = _write_part(out, part)
        files |= {name: {"folder": folder, "size": len(data)} for name, data in part.items()}
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    build = {"files": files, "wheel": ours.name, "lock": {"info": lock["info"], "packages": {}}}
    # Written into the worker, since a file of its own would cost a round trip before any other.
    worker = f"const BUILD = {json.dumps(build)};\n".encode() + (WEB / WORKER).read_bytes()
    worker = b"{%b}" % worker  # so that, wherever it is cut short, it fails to load
    _write_part(out, {WORKER: worker, "CREDITS.txt": _credits()})


def _files_of(package: str, files: dict[str, bytes]) -> dict[str, bytes]:
    """Or the one file of a module."""
    path = package.replace(".", "/")
    return {name: data for name, data in files.items() if name.startswith((f"{path}/", f"{path}."))}


def _extra(package: str, files: dict[str, bytes]) -> dict[str, bytes]:
    return {f"{package}.bin": archives.solid(_files_of(package, files))}


def _chardet(node: str | None) -> dict[str, bytes]:
    theirs = downloads.chardet()
    files = archives.read(bytecode.compiled_copy(node, theirs) if node else theirs)
    unused = ("chardet/cli.", "chardet/models/training_metadata.")
    return {name: data for name, data in files.items() if not name.startswith(unused)}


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
    wheels = archives.read(downloads.micropip(), downloads.chardet())
    licences = [data for name, data in wheels.items() if "/LICENSE" in name]
    return b"\n\n".join([Path(__file__).with_name("CREDITS.txt").read_bytes(), *licences])
