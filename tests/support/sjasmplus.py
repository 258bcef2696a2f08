"""The real sjasmplus as an oracle. It is built once from the outside test data, and cached."""

import shutil
import subprocess
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from runhere.cache import cached_folder

COMPILE = ("g++", "-std=c++17", "-DNDEBUG", "-DMAX_PATH=PATH_MAX", "-Icrc32c")


class Sjasmplus:
    """Called with a source, it gives the bytes in the order in which they were made, or None."""

    def __init__(self, outside):
        archive = outside / "data/sjasmplus/source.tar.gz"
        if not archive.exists():
            pytest.skip("the outside test data has no source of sjasmplus")
        if not shutil.which("g++"):
            pytest.skip("g++, which builds sjasmplus, is not installed")
        recipe = archive.read_bytes(), *COMPILE
        folder = cached_folder("sjasmplus", recipe, lambda out: _build(archive, out))
        self._program = folder / "sjasmplus"

    def __call__(self, text, files=None):
        with TemporaryDirectory() as name:
            for file, data in {"a.asm": text.encode() + b"\n", **(files or {})}.items():
                (Path(name) / file).parent.mkdir(exist_ok=True)
                (Path(name) / file).write_bytes(data)
            command = [self._program, "--raw=a.bin", "a.asm"]
            done = subprocess.run(command, cwd=name, capture_output=True, timeout=60)
            return None if done.returncode else (Path(name) / "a.bin").read_bytes()


def _build(archive, out):
    with TemporaryDirectory() as name, tarfile.open(archive) as tar:
        tar.extractall(name, filter="data")
        sources = sorted(Path(name).glob("*/*.cpp"))
        command = [*COMPILE, *sources, "-o", out.absolute() / "sjasmplus"]
        subprocess.run(command, cwd=name, check=True, capture_output=True)
