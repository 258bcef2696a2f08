"""Our assembler, and Pasmo as its oracle."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from runhere.diagnostics import DiagnosticError
from runhere.languages.assembly.assembler.assembler import assemble
from runhere.languages.assembly.assembler.sources import Sources

needs_pasmo = pytest.mark.skipif(not shutil.which("pasmo"), reason="Pasmo is not installed")


def ours(text, files=None, dialect=None):
    return assemble(Sources(text, "a.asm", (files or {}).get), dialect=dialect)


def errors(text, files=None, dialect=None):
    with pytest.raises(DiagnosticError) as caught:
        ours(text, files, dialect)
    return caught.value.diagnostics


def pasmo(text, files=None, options=()):
    """The bytes, or None if it refuses."""
    with TemporaryDirectory() as name:
        for file, data in {"a.asm": text.encode() + b"\n", **(files or {})}.items():
            (Path(name) / file).parent.mkdir(exist_ok=True)
            (Path(name) / file).write_bytes(data)
        done = subprocess.run(
            ["pasmo", *options, "--bin", "a.asm", "a.bin"], cwd=name, capture_output=True
        )
        return None if done.returncode else (Path(name) / "a.bin").read_bytes()
