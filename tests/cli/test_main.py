import io
import os
import shlex
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from runhere.cli import COMMANDS, main
from runhere.languages.basic.listing.dialects import DIALECTS
from runhere.machine.power import new_machine

COMMAND = [sys.executable, "-m", "runhere"]


def test_version_is_the_installed_one(runhere):
    assert runhere("--version") == (0, f"runhere {version('runhere')}\n", "")


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_is_listed_and_has_an_example(runhere, name):
    assert f"\n    {name} " in runhere("--help").out
    assert f"example:\n  runhere {name} " in runhere(name, "--help").out


def test_tap_offers_every_dialect(runhere):
    assert ",".join(DIALECTS) in runhere("tap", "--help").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "COMMAND"),
        ("play a.tap", "invalid choice"),
        ("run", "PROGRAM"),
        ("run a.tap --frames -1", "'-1' is not a whole number"),
        ("run a.tap --frames many", "'many' is not a whole number"),
        ("run a.tap --seed 65536", "from 0 to 65,535"),
        ("run a.tap --engine fast", "invalid choice"),
        ("run a.tap --keys {ENTRE}", "no key is called {ENTRE}"),
        ("run a.tap --save a.gif", "must end in one of .png"),
        ("run a.tap --fra 1", "unrecognized"),
        ("tap a.bas", "-o"),
        ("site lessons", "-o"),
        ("site lessons -o ''", "the folder's name is empty"),
        ("serve lessons --port 70000", "from 0 to 65,535"),
    ],
)
def test_bad_usage_is_status_2(runhere, arguments, cause):
    status, out, err = runhere(*shlex.split(arguments))
    assert (status, out) == (2, "")
    assert cause in err


@pytest.mark.parametrize("command", ["run", "list", "check", "serve", "tap -o a", "site -o a"])
@pytest.mark.parametrize("path", ["absent", "file/below", "loop", "x" * 300], ids=lambda p: p[:10])
def test_a_path_that_cannot_be_read_is_named(runhere, write, command, path):
    write({"file": ""})
    Path("loop").symlink_to("loop")
    status, out, err = runhere(*command.split(), path)
    assert (status, out) == (1, "")
    assert err.startswith(f"{path}: ")


def test_ctrl_c_ends_quietly(runhere, monkeypatch):
    def interrupted(**_):
        raise KeyboardInterrupt

    monkeypatch.setattr("runhere.cli.run.run", interrupted)
    assert runhere("run", "a.tap") == (130, "", "")


def test_a_closed_pipe_ends_quietly(tapes):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*COMMAND, "list", tapes / "three.tap"], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.parametrize("command", ["run", "list"])
@pytest.mark.parametrize(
    ("terminal", "written"), [(True, b"\xa35 ? each"), (False, "£5 ▚ each".encode())]
)
def test_a_terminal_keeps_the_columns_and_a_pipe_keeps_the_characters(
    write, monkeypatch, command, terminal, written
):
    write({"a.bas": '10 PRINT AT 0,0;"£5 ▚ each"\n'})
    stream = io.TextIOWrapper(io.BytesIO(), "cp1252")
    stream.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stdout", stream)
    assert main([command, "a.bas"]) == 0
    assert written in stream.buffer.getvalue()


def test_control_codes_in_a_name_do_not_reach_the_terminal(runhere, write):
    assert runhere("run", "\x1b[2Ja.tap").err.startswith(" [2Ja.tap: ")
    assert "arguments:  [2J" in runhere("run", "a.tap", "\x1b[2J").err
    assert runhere("new", "\x1b[2J").out.startswith("Wrote a course in  [2J.")
    write({"c/a.bas": "10 STOP", "c/a.toml": r'try = [{name = "x\u001b[2J\ny\u009b"}]'})
    assert runhere("check", "c").out.startswith("ok  a: x [2J y \n")


def test_a_lack_of_memory_is_told(runhere, monkeypatch):
    monkeypatch.setattr("runhere.cli.words.run", lambda: bytearray(sys.maxsize))
    assert runhere("words") == (1, "", "runhere: there is not enough memory\n")


def test_run_imports_nothing_that_only_sites_need(tapes):
    new_machine()  # fills the cache, which is locked only to be written
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "run", tapes / "three.tap"]
    rows = subprocess.run(command, capture_output=True, check=True).stderr.decode().splitlines()
    imported = {row.rpartition("|")[2].strip() for row in rows}
    assert "wasmtime" in imported
    assert not imported & {"jinja2", "tqdm", "filelock", "tomllib", "http.server"}
    assert "runhere.compiler" not in imported
