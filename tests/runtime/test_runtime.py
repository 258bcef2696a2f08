import re

from runhere import runtime as package
from runhere.hardware.rom48.system import System
from runhere.machine.engine import wasm
from runhere.runtime import archives, bytecode, runtime, wheel
from support.runtimes import names_in, wheel_in


def test_the_wheel_has_the_core_and_the_rom_and_nothing_of_the_desktop():
    files = wheel_in(runtime().folder)
    assert files["runhere/machine/core.wasm"] == wasm.module(System)
    assert len(files["runhere/machine/48.rom"]) == 16384
    assert "runhere/errors.pyc" in files
    assert not [name for name in files if re.search(r"/(cli|course|compiler|web)/|\.py$", name)]
    assert not [name for name in files if re.search(r"/(cache|desktop|wasm|__main__)\.pyc", name)]
    assert b"Requires-Dist" not in files[f"{wheel.name()}.dist-info/METADATA"]


def test_the_wheel_compiles_to_the_same_bytes_every_time(tmp_path):
    again = bytecode.compile_wheel(bytecode.find_node(), wheel.write(tmp_path))
    assert archives.read(again) == wheel_in(runtime().folder)


def test_a_change_to_the_worker_renames_its_folder_alone(tmp_path, monkeypatch):
    before = runtime()
    (tmp_path / "player/python").mkdir(parents=True)
    (tmp_path / "player/python/worker.js").write_text("changed();")
    monkeypatch.setattr(package, "WEB", tmp_path)
    assert names_in(before.folder) - names_in(runtime().folder) == {
        f"{before.name}/{name}" for name in ("worker.js", "CREDITS.txt")
    }


def test_the_folder_credits_what_it_holds():
    credits = (runtime().folder / runtime().name / "CREDITS.txt").read_text(encoding="utf-8")
    for notice in ("Amstrad", "Python Software Foundation", "Mozilla Public License Version 2.0"):
        assert notice in credits


def test_with_no_node_on_path_playwrights_is_used(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "playwright" in bytecode.find_node()
