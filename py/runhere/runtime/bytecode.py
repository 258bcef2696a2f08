"""Byte-compiling and cutting the page's Python, which together more than halve its start-up.

Byte code belongs to one version of Python, so the work is done by Pyodide itself, on Node.
"""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from runhere.cache import cached_folder, files_in
from runhere.errors import RunHereError
from runhere.runtime import archives, downloads, imports

HERE = Path(__file__).parent
OLDEST_NODE = 20
TOOLS = "tools.zip"
# What no source of ours need name: the interpreter's own late imports, and then chardet's.
ALWAYS = {"traceback", "warnings", "_pylong"} | {
    "importlib.resources",
    "importlib.readers",
    "encodings.cp037",  # chardet looks up these three, whichever encodings it is offered
    "encodings.euc_kr",
    "encodings.shift_jis",
}
# The page has no use for these, and what imports them at start-up does without if they are missing.
OPTIONAL = ("ssl.py", "bz2.py", "lzma.py", "compression/", "urllib/request.py")


def find_node() -> str | None:
    """A Node that can run Pyodide: the one on PATH, else the one that Playwright bundles."""
    places: list[str | Path | None] = [None]
    if (playwright := find_spec("playwright")) and playwright.origin:
        places.append(Path(playwright.origin).with_name("driver"))
    for node in filter(None, (shutil.which("node", path=place) for place in places)):
        with suppress(OSError):
            output = subprocess.run([node, "--version"], capture_output=True).stdout
            if (major := re.match(rb"v(\d+)", output)) and int(major[1]) >= OLDEST_NODE:
                return node
    return None


def compile_wheel(node: str, wheel: Path) -> Path:
    """Replace a wheel with its byte-compiled form, which has another name."""
    compiled = _compiled(node)
    with _job() as job:
        shutil.copy(compiled / TOOLS, job)
        shutil.move(wheel, job / "archives")
        return _byte_compile(node, job, compiled / downloads.LIBRARY, wheel.parent)[0]


def compiled_copy(node: str, wheel: Path) -> Path:
    """The cached, byte-compiled copy of a pinned wheel."""

    def make(out: Path) -> None:
        compile_wheel(node, Path(shutil.copy(wheel, out)))

    (compiled,) = files_in(cached_folder("compiled-wheel", [*_recipe(), wheel.name], make))
    return compiled


def cut_library(node: str, wheel: Path) -> Path:
    """A solid archive of the compiled library, cut to what start-up and a wheel's source import."""
    wanted = "\n".join(sorted(_wanted(wheel)))

    def make(out: Path) -> None:
        whole = archives.read(_compiled(node) / downloads.LIBRARY)
        files = {name: data for name, data in whole.items() if not name.startswith(OPTIONAL)}
        with _job() as job:
            archives.write(job / downloads.LIBRARY, files)
            shutil.copy(downloads.pyodide() / downloads.LIBRARY, job / "source.zip")
            (job / "wanted.txt").write_text(wanted)
            _run(node, job, job / downloads.LIBRARY, "trace")
            used = (job / "used.txt").read_text().split()
        (out / downloads.LIBRARY).write_bytes(archives.solid({name: files[name] for name in used}))

    return cached_folder("library", [*_recipe(), wanted], make) / downloads.LIBRARY


def _wanted(wheel: Path) -> set[str]:
    """The modules of the standard library that a wheel's source may need."""
    names: set[str] = set()
    for file, source in archives.read(wheel).items():
        if file.endswith(".py"):
            try:
                names |= imports.named_in(source, file)
            except SyntaxError as error:
                raise RunHereError(f"{file}:{error.lineno}: {error.msg}") from error
    library = {*sys.stdlib_module_names, "pyodide"}
    return ALWAYS | {name for name in names if name.partition(".")[0] in library}


def _compiled(node: str) -> Path:
    """A folder with the whole library and pyodide-build, compiled so that later jobs start fast."""

    def make(out: Path) -> None:
        with _job() as job:
            archives.write(job / TOOLS, archives.read(*downloads.pyodide_build()))
            shutil.copy(job / TOOLS, job / "archives")
            archives.write(job / "archives" / downloads.LIBRARY, downloads.library())
            _byte_compile(node, job, downloads.pyodide() / downloads.LIBRARY, out)

    return cached_folder("compiled", _recipe(), make)


def _recipe() -> list[bytes]:
    """This package's source, which has the pins of all that is downloaded."""
    return [path.read_bytes() for path in files_in(HERE)]


def _byte_compile(node: str, job: Path, library: Path, out: Path) -> list[Path]:
    _run(node, job, library, "byte_compile")
    for archive in files_in(job / "archives"):
        archives.write(out / archive.name, archives.read(archive))  # without the time of day
    return [out / archive.name for archive in files_in(job / "archives")]


@contextmanager
def _job() -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        job = Path(folder)
        (job / "archives").mkdir()
        for script in ("inside.py", "imports.py"):
            shutil.copy(HERE / script, job)
        yield job


def _run(node: str, job: Path, library: Path, name: str) -> None:
    paths = (HERE / "node.mjs", downloads.pyodide(), library)
    command = [node, *(str(path.resolve()) for path in paths), name]
    done = subprocess.run(command, cwd=job, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise RunHereError(f"Pyodide failed to byte-compile on {node}:\n{done.stderr.strip()}")
