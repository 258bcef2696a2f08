import errno
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from threading import Event

import pytest

from runhere.course.publish.output import publish
from runhere.errors import RunHereError

OLD = {"index.html": b"old", "same.css": b"same", "gone/deep/page.html": b"gone"}
NEW = {"index.html": b"new", "same.css": b"same", "added/deep/page.html": b"added"}
THEIRS = {"CNAME": b"example.org", ".git/HEAD": b"ref"}
MANIFEST = ".runhere/manifest.json"


def tree(folder):
    """Each file's bytes, and None for an empty folder."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
        if path.name != "lock" and (path.is_file() or not any(path.iterdir()))
    }


def site(folder):
    return {name: data for name, data in tree(folder).items() if name != MANIFEST}


@pytest.fixture
def out(write, tmp_path):
    write({f"out/{name}": data for name, data in THEIRS.items()})
    publish(OLD.items(), tmp_path / "out")
    return tmp_path / "out"


def test_our_files_come_and_go_and_theirs_stay(out):
    unchanged = (out / "same.css").stat().st_ino
    publish(NEW.items(), out)
    assert site(out) == NEW | THEIRS
    assert (out / "same.css").stat().st_ino == unchanged


def test_their_file_keeps_a_folder_that_we_have_left(out):
    (out / "gone/notes.txt").write_bytes(b"mine")
    publish(NEW.items(), out)
    assert site(out) == NEW | THEIRS | {"gone/notes.txt": b"mine"}


def test_a_version_1_manifest_is_read_and_written(write, tmp_path):
    write({MANIFEST: '{"version": 1, "files": ["a/b.html"]}', "a/b.html": ""})
    publish([("c.html", b"")], tmp_path)
    assert site(tmp_path) == {"c.html": b""}
    assert json.loads(Path(MANIFEST).read_text()) == {"version": 1, "files": ["c.html"]}


@pytest.mark.parametrize(
    ("theirs", "named"),
    [("index.html", "index.html"), ("added", "added"), ("index.html/a", "index.html")],
)
def test_what_is_not_ours_is_never_overwritten(write, tmp_path, theirs, named):
    write({theirs: "mine"})
    with pytest.raises(RunHereError, match=f"{named} is in the way"):
        publish(NEW.items(), tmp_path)
    assert tree(tmp_path) == {theirs: b"mine"}


def test_a_site_that_has_lost_its_manifest_is_taken_over_if_it_is_the_same(out):
    (out / MANIFEST).unlink()
    publish(OLD.items(), out)
    publish(NEW.items(), out)
    assert site(out) == NEW | THEIRS


@pytest.mark.parametrize(
    ("manifest", "fault"),
    [
        ('{"version": 2}', "was written by a later runhere"),
        ("{", "is damaged"),
        ("[]", "is damaged"),
        ('{"version": 1, "files": [1]}', "is damaged"),
        ('{"version": 1, "files": ["../beside"]}', "is damaged"),
    ],
)
def test_a_manifest_that_cannot_be_trusted_stops_the_build(out, write, manifest, fault):
    write({f"out/{MANIFEST}": manifest, "beside": ""})
    before = tree(out.parent)
    with pytest.raises(RunHereError, match=fault):
        publish(NEW.items(), out)
    assert tree(out.parent) == before


@pytest.mark.parametrize("step", ["write_bytes", "replace", "mkdir"])
@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(errno.ENOSPC, "Disk full")])
def test_a_failure_at_any_step_leaves_the_last_good_output(out, monkeypatch, step, failure):
    before, real = tree(out), getattr(Path, step)
    for fatal in count():
        calls = count()

        def failing(*arguments, calls=calls, fatal=fatal, **options):
            if next(calls) == fatal:
                raise failure
            return real(*arguments, **options)

        monkeypatch.setattr(Path, step, failing)
        try:
            publish(NEW.items(), out)
            break
        except (KeyboardInterrupt, RunHereError):
            assert tree(out) == before
    assert fatal > 2
    assert site(out) == NEW | THEIRS


def test_a_failed_first_build_leaves_nothing(tmp_path):
    def files():
        yield "index.html", b""
        raise RunHereError("no runtime")

    with pytest.raises(RunHereError, match="no runtime"):
        publish(files(), tmp_path / "deep/out")
    assert list(tmp_path.iterdir()) == []


def test_the_next_build_mends_one_that_was_killed(out):
    script = f"""
import os, pathlib
from runhere.course.publish.output import publish
os.unlink = lambda path: os._exit(9) if "gone" in str(path) else os.remove(path)
publish({NEW}.items(), pathlib.Path("out"))
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert (out / "added/deep/page.html").exists()
    publish(OLD.items(), out)
    assert site(out) == OLD | THEIRS


def test_a_second_build_waits_for_the_first(out):
    begun, go_on = Event(), Event()

    def slowly():
        yield from NEW.items()
        begun.set()
        go_on.wait()

    with ThreadPoolExecutor() as pool:
        first = pool.submit(publish, slowly(), out)
        begun.wait()
        second = pool.submit(publish, [("last.html", b"last")], out)
        try:
            with pytest.raises(TimeoutError):
                second.result(timeout=0.2)
        finally:
            go_on.set()
        assert (first.result(), second.result()) == (None, None)
    assert site(out) == {"last.html": b"last"} | THEIRS


def test_a_change_of_case_keeps_the_files_where_case_does_not_count(tmp_path):
    publish([("Maze/a.html", b"old"), ("Maze/b.html", b"same")], tmp_path)
    if not (tmp_path / "maze").exists():
        (tmp_path / "maze").symlink_to("Maze")
    publish([("maze/a.html", b"new"), ("maze/b.html", b"same")], tmp_path)
    assert tree(tmp_path / "Maze") == {"a.html": b"new", "b.html": b"same"}
