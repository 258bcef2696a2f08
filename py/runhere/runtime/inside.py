"""Jobs that need Pyodide's own Python. `node.mjs` runs one, in the folder that holds its files."""

import sys
from contextlib import suppress
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from zipfile import ZipFile


def byte_compile() -> None:
    """Turn each archive in `archives/` into byte code, with pyodide-build."""
    sys.path.append("tools.zip")
    command = entry_points(group="pyodide.cli")["py-compile"].load()
    command(["archives", "--silent", "--compression-level=0"], standalone_mode=False)


def trace() -> None:
    """Import the modules in `wanted.txt`, and list the files that have been loaded in `used.txt`.

    What the wanted modules would import later is imported too, but not what that would in turn.
    """
    named_in = import_module("imports").named_in
    wanted = Path("wanted.txt").read_text().split()
    _import_all(wanted)
    packages = {name.partition(".")[0] for name in wanted} - {"encodings"}
    with ZipFile("source.zip") as source:
        for name, file in _loaded().items():
            if name.partition(".")[0] in packages and file[:-1] in source.namelist():
                _import_all(sorted(named_in(source.read(file[:-1]), file)))
    Path("used.txt").write_text("\n".join(_loaded().values()))


def _import_all(names: list[str]) -> None:
    for name in names:
        with suppress(ImportError):  # a name within a module, or a module of another system
            import_module(name)


def _loaded() -> dict[str, str]:
    """Each module that came from the library's zip, and its file there."""
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    origins = {spec.name: str(spec.origin) for spec in specs if spec}
    return {name: at.partition(".zip/")[2] for name, at in origins.items() if ".zip/" in at}
