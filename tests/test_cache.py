import errno
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from runhere.cache import NEWEST_KEPT, Memo, cached_bytes, cached_folder, files_in
from runhere.errors import RunHereError

pytestmark = pytest.mark.usefixtures("empty_cache")


def writing(text):
    return lambda out: (out / "file").write_text(text)


def read(recipe, text):
    """What the cache holds for a recipe, which is `text` only if it had to be made."""
    return (cached_folder("stage", [recipe], writing(text)) / "file").read_text()


def test_a_folder_is_made_once_for_each_recipe():
    assert [read("a", "1"), read("a", "2"), read("b", "3")] == ["1", "1", "3"]


def test_a_folder_is_named_by_its_content():
    made = [("a", "same"), ("b", "same"), ("c", "other")]
    a, b, c = (cached_folder("stage", [recipe], writing(text)).name for recipe, text in made)
    assert a == b != c


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.write_text("firsT"),
        lambda file: file.unlink(),
        lambda file: file.rename(file.with_name("other")),
        lambda file: file.with_name("extra").touch(),
    ],
    ids=["changed", "deleted", "renamed", "added"],
)
def test_a_damaged_folder_is_made_again(damage):
    damage(cached_folder("stage", ["a"], writing("first")) / "file")
    assert read("a", "second") == "second"


def test_a_full_disk_is_explained_and_leaves_nothing(empty_cache):
    def fill(out):
        (out / "file").write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(RunHereError, match=r"(?s)No space left.*RUNHERE_CACHE"):
        cached_folder("stage", ["a"], fill)
    assert list((empty_cache / "stage").iterdir()) == []


def test_the_work_of_a_killed_build_is_not_used():
    dying = """if True:
        import os
        from runhere.cache import cached_folder
        cached_folder("stage", ["a"], lambda out: ((out / "file").write_text("half"), os._exit(9)))
    """
    assert subprocess.run([sys.executable, "-c", dying]).returncode == 9
    assert read("a", "whole") == "whole"


def test_builds_at_once_share_one_folder():
    together = threading.Barrier(4)
    makers = []

    def make(out):
        makers.append(out)
        for number in range(200):
            (out / str(number)).write_text("part")

    def build(_):
        together.wait()
        return cached_folder("stage", ["a"], make)

    with ThreadPoolExecutor(4) as pool:
        (folder,) = set(pool.map(build, range(4)))
    assert (len(makers), len(files_in(folder))) == (1, 200)


def test_folders_long_unused_go_but_for_the_newest():
    folders = [cached_folder("stage", [str(n)], writing("old")) for n in range(6)]
    assert all(folder.exists() for folder in folders)
    for when, folder in enumerate(folders):
        os.utime(folder.parent, (when, when))
    read("0", "used again")
    read("new", "new")
    assert [n for n, folder in enumerate(folders) if folder.exists()] == [0, 4, 5]


@pytest.fixture
def folder(empty_cache):
    empty_cache.mkdir()
    return empty_cache / "kind"


def test_bytes_are_made_once_for_each_recipe():
    assert cached_bytes("kind", [b"a"], lambda: b"first") == b"first"
    assert cached_bytes("kind", [b"b"], lambda: b"other") == b"other"
    assert cached_bytes("kind", [b"a"], lambda: b"again") == b"first"


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda old: old[:-1], lambda old: b"?" + old[1:]]
)
def test_damaged_bytes_are_made_again(folder, damage):
    cached_bytes("kind", [b"a"], lambda: b"first")
    (file,) = files_in(folder)
    file.write_bytes(damage(file.read_bytes()))
    assert cached_bytes("kind", [b"a"], lambda: b"second") == b"second"
    assert cached_bytes("kind", [b"a"], lambda: b"third") == b"second"


def test_for_bytes_a_cache_that_cannot_be_made_only_costs_time(folder):
    folder.write_text("a file in the way")
    assert cached_bytes("kind", [b"a"], lambda: b"made") == b"made"


def test_with_no_home_only_the_runtime_needs_a_cache_to_be_named(monkeypatch, tmp_path):
    for name in ("RUNHERE_CACHE", "XDG_CACHE_HOME", "HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    monkeypatch.chdir(tmp_path)
    assert cached_bytes("stage", ["a"], lambda: b"made") == b"made"
    Memo("name", "code").save([])
    with pytest.raises(RunHereError, match=r"no home directory.*\n.*set RUNHERE_CACHE"):
        read("a", "text")
    assert not list(tmp_path.iterdir())


def test_for_bytes_a_full_disk_leaves_nothing_half_written(folder, monkeypatch):
    def fill(path, _):
        path.write_text("half")
        raise OSError("No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill)
    assert cached_bytes("kind", [b"a"], [b"made twice", b"made"].pop) == b"made"
    assert not [*folder.iterdir()]


def test_only_the_newest_bytes_are_kept_however_recent(folder):
    for version in range(NEWEST_KEPT + 2):
        cached_bytes("kind", [bytes([version])], lambda: b"old")
        for file in folder.iterdir():
            os.utime(file, (0, file.stat().st_mtime - 10))
    assert len([*folder.iterdir()]) == NEWEST_KEPT
    assert cached_bytes("kind", [b"\2"], lambda: b"new") == b"old"
    assert cached_bytes("kind", [b"\1"], lambda: b"new") == b"new"


def test_writers_at_once_each_get_the_whole(folder):
    content = bytes(range(256)) * 4000
    with ThreadPoolExecutor(8) as pool:
        assert set(
            pool.map(lambda _: cached_bytes("kind", [b"a"], lambda: content), range(32))
        ) == {content}
    assert len([*folder.iterdir()]) == 1
