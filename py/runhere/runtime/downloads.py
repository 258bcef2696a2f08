"""Other projects' files, pinned by hash. The user's own pip and npm fetch them, so mirrors work."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import zlib
from collections.abc import Callable, Iterator
from http.client import HTTPException
from io import BytesIO
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from runhere.cache import cached_folder, files_in
from runhere.errors import RunHereError
from runhere.runtime import archives

PYODIDE = "314.0.8"
PYTHON = "3.14"
RELEASE = (
    f"https://github.com/pyodide/pyodide/releases/download/{PYODIDE}/pyodide-core-{PYODIDE}.tar.bz2"
)
STALL_SECONDS = 60

LIBRARY = "python_stdlib.zip"
PYODIDE_FILES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    LIBRARY: "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
CHARDET = {
    "chardet-7.8.0-py3-none-any.whl": (
        "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11"
    ),
}
PYODIDE_BUILD = {  # with as much as its py-compile command imports
    "click-8.5.1-py3-none-any.whl": (
        "8bb5376d2006950386f8c6427613334a2acadc5f559cb80e638d00b4df957e37"
    ),
    "packaging-26.4-py3-none-any.whl": (
        "81383611a09c1bc0b08b76e0fd5829d7c6824c65b27a6aee339da133f4233ea2"
    ),
    "platformdirs-4.16.0-py3-none-any.whl": (
        "b1e850499b77dd0c1d949a34c72f54efa964c59e66eb94bcc9ea05ceeb33dc18"
    ),
    "pyodide_build-0.39.2-py3-none-any.whl": (
        "9041cbb02e561a253674a42aaf90a86c32a11867aee46a9d41d049173604f1d9"
    ),
    "rich-15.0.0-py3-none-any.whl": (
        "33bd4ef74232fb73fe9279a257718407f169c09b78a87ad3d296f548e27de0bb"
    ),
}


def pyodide() -> Path:
    """A folder of Pyodide's files, as released."""
    return _pinned("pyodide", PYODIDE_FILES, _fetch_pyodide)


def chardet() -> Path:
    """The wheel of what `runhere.text` detects encodings with."""
    (wheel,) = wheels("chardet", CHARDET)
    return wheel


def pyodide_build() -> list[Path]:
    """The wheels that byte-compiling needs."""
    return wheels("pyodide-build", PYODIDE_BUILD)


def library() -> dict[str, bytes]:
    """The standard library with our `sitecustomize` in it."""
    ours = Path(__file__).with_name("sitecustomize.py")
    return archives.read(pyodide() / LIBRARY) | {ours.name: ours.read_bytes()}


def _pinned(name: str, hashes: dict[str, str], fetch: Callable[[Path], None]) -> Path:
    def make(out: Path) -> None:
        with TemporaryDirectory(dir=out) as scratch:
            fetch(Path(scratch))
            for file, expected in hashes.items():
                path = Path(scratch, file)
                if not path.exists() or hashlib.sha256(path.read_bytes()).hexdigest() != expected:
                    raise RunHereError(
                        f"the download of {name} has no {file} with SHA-256 {expected}\n"
                        "Try again. If it fails the same way, a mirror or proxy is changing it:"
                        " use another."
                    )
                path.rename(out / file)

    return cached_folder(name, hashes.values(), make)


def wheels(name: str, hashes: dict[str, str]) -> list[Path]:
    """Pure Python wheels, given the SHA-256 of each by its file name."""

    def fetch(folder: Path) -> None:
        pins = ["==".join(file.split("-")[:2]) for file in hashes]
        pure = ["--python-version", PYTHON, "--platform", "any", "--only-binary=:all:"]
        pip = [sys.executable, "-P", "-m", "pip", "download", "-d", ".", "--no-deps"]
        _run("pip", name, [*pip, *pure, *pins], folder)

    return files_in(_pinned(name, hashes, fetch))


def _fetch_pyodide(folder: Path) -> None:
    if npm := shutil.which("npm"):
        _run("npm", "Pyodide", [npm, "pack", f"pyodide@{PYODIDE}"], folder)
        download = (folder / f"pyodide-{PYODIDE}.tgz").read_bytes()
    else:
        download = _get(RELEASE)
    for name, data in _unpack(download):
        (folder / name).write_bytes(data)


def _unpack(download: bytes) -> Iterator[tuple[str, bytes]]:
    try:
        with tarfile.open(fileobj=BytesIO(download)) as archive:
            for member in archive:
                name = PurePosixPath(member.name).name
                if name in PYODIDE_FILES and (file := archive.extractfile(member)):
                    yield name, file.read()
    except (tarfile.TarError, EOFError, OSError, zlib.error) as error:
        raise RunHereError(
            "the download of Pyodide is not a whole archive\n"
            "Try again, and check that no proxy or sign-in page is answering in its place."
        ) from error


def _get(url: str) -> bytes:
    try:
        with urlopen(url, timeout=STALL_SECONDS) as response:
            return bytes(response.read())
    except (OSError, HTTPException) as error:
        raise RunHereError(
            f"could not download Pyodide from {url}: {error}\n"
            "Check the network and try again, or install npm, which can use your mirror."
        ) from error


def _run(tool: str, name: str, command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise RunHereError(
            f"{tool} could not download {name}:\n{done.stderr.strip()}\n"
            f"Check the network and {tool}'s mirror or proxy settings, then try again."
        )
