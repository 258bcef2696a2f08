"""The page's wheel: this package without what only the desktop runs, and with the compiled core."""

from importlib.metadata import version
from pathlib import Path

from runhere.cache import files_in
from runhere.hardware.rom48.system import System
from runhere.machine.engine.wasm import module
from runhere.runtime import archives

PACKAGE = Path(__file__).parents[1]
TAG = "py3-none-any"
DESKTOP_ONLY = (
    "__main__.py",
    "cache.py",
    "compiler/",
    "console.py",
    "machine/engine/desktop.py",
    "machine/engine/wasm.py",
)


def name() -> str:
    """The distribution's name and version, as a wheel's file name begins."""
    return f"runhere-{version('runhere')}"


def sources() -> list[Path]:
    """The files that decide what the wheel holds. An editor's swap files are not among them."""
    return [
        path
        for path in files_in(PACKAGE)
        if path.relative_to(PACKAGE).parts[0]
        not in ("cli", "course", "embed", "teaching", "runtime", "web")
        and path.name[0] not in ".#"
        and path.name[-1] != "~"
    ]


def shipped() -> list[Path]:
    """Those of the sources that go into the wheel."""
    return [
        path
        for path in sources()
        if not path.relative_to(PACKAGE).as_posix().startswith(DESKTOP_ONLY)
    ]


def write(folder: Path) -> Path:
    """Write the wheel, as source, into a folder."""
    files = {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in shipped()}
    files["runhere/machine/core.wasm"] = module(System)
    info = f"{name()}.dist-info"
    files[f"{info}/METADATA"] = (
        f"Metadata-Version: 2.1\nName: runhere\nVersion: {version('runhere')}\n".encode()
    )
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {TAG}\n".encode()
    # Hashes of the source would not match the byte code that a page gets, and would cost 11 KB.
    files[f"{info}/RECORD"] = f"{info}/RECORD,,\n".encode()
    path = folder / f"{name()}-{TAG}.whl"
    archives.write(path, files)
    return path
