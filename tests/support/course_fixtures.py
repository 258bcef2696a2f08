"""Fixtures that write a course into an empty folder, and check or build it."""

from pathlib import Path
from typing import NamedTuple

import pytest

from runhere.cli import main
from runhere.course.pages import site_files
from runhere.course.reading.folder import Folder
from runhere.errors import RunHereError
from support.courses import checked_course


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


@pytest.fixture
def course(write):
    """Writes files into the folder `c`, and gives the checked course."""

    def read(files):
        write({f"c/{name}": content for name, content in files.items()})
        return checked_course(Folder(Path("c")))

    return read


@pytest.fixture
def book(course):
    """The same for version 2."""
    return lambda files: course({"course.toml": "version = 2"} | files)


@pytest.fixture
def faults(book):
    """The first row of each error."""

    def found(files):
        with pytest.raises(RunHereError) as raised:
            book(files)
        return [row for row in str(raised.value).splitlines() if row[0] != " "]

    return found


@pytest.fixture
def built(book):
    """The site's files, with its pages as text."""

    def site(files):
        made = site_files(book(files), "hash")
        return {path: data.decode() if path.endswith(".html") else data for path, data in made}

    return site
