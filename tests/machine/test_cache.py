import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from runhere.machine.cache import KEPT_VERSIONS, cached
from runhere.machine.engine import desktop


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("RUNHERE_CACHE", str(tmp_path))
    return tmp_path / "kind"


def test_each_key_is_made_once():
    assert cached("kind", b"a", lambda: b"first") == b"first"
    assert cached("kind", b"b", lambda: b"other") == b"other"
    assert cached("kind", b"a", lambda: b"again") == b"first"


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda old: old[:-1], lambda old: b"?" + old[1:]]
)
def test_a_damaged_entry_is_made_again(folder, damage):
    cached("kind", b"a", lambda: b"first")
    (file,) = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert cached("kind", b"a", lambda: b"second") == b"second"
    assert cached("kind", b"a", lambda: b"third") == b"second"


def test_a_folder_that_cannot_be_made_only_costs_time(folder):
    folder.write_text("a file in the way")
    assert cached("kind", b"a", lambda: b"made") == b"made"


def test_a_full_disk_leaves_nothing_half_written(folder, monkeypatch):
    def fill(path, _):
        path.write_text("half")
        raise OSError("No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill)
    assert cached("kind", b"a", lambda: b"made") == b"made"
    assert not [*folder.iterdir()]


def test_only_the_newest_versions_are_kept(folder):
    for version in range(KEPT_VERSIONS + 2):
        cached("kind", bytes([version]), lambda: b"old")
        for file in folder.iterdir():
            os.utime(file, (0, file.stat().st_mtime - 10))
    assert len([*folder.iterdir()]) == KEPT_VERSIONS
    assert cached("kind", b"\2", lambda: b"new") == b"old"
    assert cached("kind", b"\1", lambda: b"new") == b"new"


def test_writers_at_once_each_get_the_whole(folder):
    content = bytes(range(256)) * 4000
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: cached("kind", b"a", lambda: content), range(32))) == {
            content
        }
    assert len([*folder.iterdir()]) == 1


def test_native_code_that_this_processor_cannot_load_is_compiled_afresh(monkeypatch):
    monkeypatch.setattr(desktop, "cached", lambda *_: b"for another processor")
    _, module = desktop._native.__wrapped__()
    assert "run" in [export.name for export in module.exports]
