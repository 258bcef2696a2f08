from typing import NamedTuple

import pytest

from runhere.author.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def runhere(capsys):
    """The command, run in this process."""

    def call(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Result(status, *capsys.readouterr())

    return call


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Moves to an empty folder, and writes files there from a dict of text or bytes."""
    monkeypatch.chdir(tmp_path)

    def files(contents):
        for name, content in contents.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)

    return files
