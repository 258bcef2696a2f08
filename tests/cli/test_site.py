"""`runhere site` and `runhere serve`, with a small folder in place of the runtime."""

import errno
import json
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from threading import Thread
from urllib.parse import quote

import pytest

from runhere.course import building
from runhere.course.publish import server
from runhere.errors import RunHereError
from runhere.runtime import Runtime
from support.files import tap
from support.running import code_blocks

LESSON = {"c/a.bas": '10 PRINT "one"', "c/a.toml": '[[try]]\nname = "it"\nexpect = ["one"]'}


@pytest.fixture(autouse=True)
def runtime(write, monkeypatch):
    write(LESSON | {"built/1234/worker.js": "js", "built/1234/core.wasm": "wasm"})
    monkeypatch.setattr(building, "runtime", lambda: Runtime(Path("built"), []))


def test_lessons_share_one_runtime_and_a_removed_lesson_goes(runhere, write):
    write({"c/é b.bas": "10 STOP"})
    summary = "Published 3 pages and 0 files; left out 0 pages and 0 files."
    assert runhere("site", "c", "-o", "out") == (0, f"Built 2 lessons in out\n{summary}\n", "")
    for name in ("index.html", "a/index.html", "a/embed.html", "a/a.tap", "é b/é b.tap"):
        assert Path("out", name).is_file()
    assert list(Path("out").rglob("worker.js")) == [Path("out/runtime/1234/worker.js")]
    Path("c/é b.bas").unlink()
    runhere("site", "c", "-o", "out")
    assert not Path("out/é b").exists()


def test_a_lesson_with_no_basic_has_its_pages(runhere, write):
    code = tap(*code_blocks(b"\xc9"))
    write({"c/b.tap": code, "c/b.toml": 'previous = "a"', "c/course.toml": 'lessons = ["b"]'})
    status, _, err = runhere("site", "c", "-o", "out")
    assert (status, Path("out/b/b.tap").read_bytes()) == (0, code)
    assert 'was loaded with LOAD "" CODE' in err


def test_a_failed_check_builds_nothing(runhere, write):
    runhere("site", "c", "-o", "out")
    write({"c/a.bas": '10 PRINT "two"'})
    assert runhere("site", "c", "-o", "out").status == 1
    assert b"one" in Path("out/a/a.tap").read_bytes()


@pytest.mark.parametrize("out", ["c/public", "c"])
def test_the_output_may_be_among_the_lessons(runhere, out):
    for _ in range(2):
        summary = "Published 2 pages and 0 files; left out 0 pages and 0 files."
        assert runhere("site", "c", "-o", out) == (0, f"Built 1 lesson in {out}\n{summary}\n", "")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_the_folders_names_need_not_be_utf_8(runhere):
    folder = Path("c").rename(os.fsdecode(b"caf\xe9"))
    assert runhere("site", folder, "-o", folder / "out", "--scorm", folder / "a.zip").status == 0
    assert b"<title>caf?</title>" in (folder / "out/index.html").read_bytes()


def test_an_output_that_is_a_file_is_refused(runhere):
    status, _, err = runhere("site", "c", "-o", "c/a.bas")
    assert (status, err.split(",")[0]) == (1, "c/a.bas: cannot be written")


def test_every_name_at_the_top_of_the_site_is_kept_from_lessons(runhere, write):
    runhere("site", "c", "-o", "out")
    taken = {path.name for path in Path("out").iterdir()} - {"a", ".runhere"}
    write({f"c/{name}.bas": "10 STOP" for name in taken})
    assert runhere("check", "c").err.count("the site needs the name") == len(taken) >= 3


def get(port, path, method="GET"):
    with closing(HTTPConnection(server.HOST, port, timeout=20)) as connection:
        connection.request(method, quote(path, safe="/?="))
        answer = connection.getresponse()
        return answer.status, answer.headers, answer.read()


@pytest.fixture
def watcher():
    with server.Server(0) as listening:
        Thread(target=listening.serve_forever, args=[0.01]).start()
        yield server.Watcher(Path("c"), listening)
        listening.shutdown()


@pytest.mark.parametrize(
    ("path", "kind", "caching"),
    [
        ("/", "text/html; charset=utf-8", "no-store"),
        ("/a/embed.html?engine=python", "text/html; charset=utf-8", "no-store"),
        ("/a/a.tap", "application/octet-stream", "no-store"),
        ("/runtime/1234/worker.js", "text/javascript; charset=utf-8", "immutable"),
        ("/runtime/1234/core.wasm", "application/wasm", "immutable"),
    ],
)
def test_files_are_served_with_their_type_to_any_origin(watcher, path, kind, caching):
    watcher.rebuild()
    status, headers, body = get(watcher.server.port, path)
    assert (status, headers["Content-Type"]) == (200, kind)
    assert headers["Access-Control-Allow-Origin"] == "*"
    assert caching in headers["Cache-Control"]
    _, headers, nothing = get(watcher.server.port, path, "HEAD")
    assert (int(headers["Content-Length"]), nothing) == (len(body), b"")


def test_a_lesson_gains_its_slash_and_only_the_site_is_served(watcher, write):
    write({"c/é b.bas": "10 STOP"})
    watcher.rebuild()
    status, headers, _ = get(watcher.server.port, "/é b?x=1")
    assert (status, headers["Location"]) == (302, "/%C3%A9%20b/?x=1")
    assert get(watcher.server.port, "/é b/")[0] == 200
    assert get(watcher.server.port, "/a.toml")[0] == 404


def test_an_error_leaves_the_last_good_site_and_a_mend_is_noticed(watcher, write, capsys):
    write({"c/a.bas": "10 x=1"})
    watcher.rebuild()
    status, _, body = get(watcher.server.port, "/")
    assert (status, body[:10]) == (503, b"c/a.bas:1:")
    for text, served in [("one", b"one"), ("two", b"one"), ("one more", b"one more")]:
        assert not watcher.changed()
        write({"c/a.bas": f'10 PRINT "{text}"'})
        assert watcher.changed()
        watcher.rebuild()
        assert served in get(watcher.server.port, "/a/a.tap")[2]
    assert capsys.readouterr().err.count("The last good site is still served.") == 1


def test_a_previous_listing_in_another_folder_is_watched(watcher, write):
    write({"c/a.toml": 'previous = "old/a.bas"'})
    watcher.rebuild()
    assert not watcher.changed()
    write({"c/old/a.bas": "10 STOP"})
    assert watcher.changed()


def test_serve_takes_the_next_free_port_rebuilds_and_stops_cleanly(write):
    script = """
import pathlib, sys
from runhere import cli, runtime
from runhere.course import building
building.runtime = lambda: runtime.Runtime(pathlib.Path("built"), [])
sys.exit(cli.main())
"""
    with socket.create_server((server.HOST, 0)) as taken:
        first = taken.getsockname()[1]
        command = [sys.executable, "-c", script, "serve", "c", "--port", str(first)]
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        with subprocess.Popen(command, **output) as serving:
            try:
                assert "Built 1 lesson" in serving.stdout.readline()
                port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", serving.stdout.readline())[1])
                assert first < port < first + server.PORTS_TRIED
                write({"b.bas": "10 STOP"})
                Path("b.bas").rename("c/b.bas")
                assert "Built 2 lessons" in serving.stdout.readline()
                assert get(port, "/b/")[0] == 200
            finally:
                serving.send_signal(signal.SIGTERM)
            assert (serving.stdout.read(), serving.wait()) == ("", 0)


def refuse_ports(monkeypatch, ports, number, winerror=None):
    def listen(port):
        if port in ports:
            error = OSError(number, os.strerror(number))
            error.winerror = winerror
            raise error
        return port

    monkeypatch.setattr(server, "Server", listen)


def test_serve_passes_over_the_ports_that_windows_reserves(monkeypatch):
    refuse_ports(monkeypatch, range(7950, 8450), errno.EACCES, winerror=10013)
    assert server._listen(8000) == 8450


@pytest.mark.parametrize(
    ("number", "refusal"),
    [(errno.EACCES, "port 80 cannot be used"), (errno.EADDRINUSE, "80 to 179 are all in use")],
)
def test_serve_says_why_it_has_no_port(monkeypatch, number, refusal):
    refuse_ports(monkeypatch, range(1024), number)
    with pytest.raises(RunHereError, match=refusal):
        server._listen(80)


def test_an_open_page_hears_of_a_new_site_and_of_errors(watcher, write):
    def news():
        watcher.rebuild()
        return json.loads(get(watcher.server.port, f"/{server.STATUS}")[2])

    first = news()
    assert f'data-stamp="{first["stamp"]}"'.encode() in get(watcher.server.port, "/a/")[2]
    write({"c/a.bas": "10 x=1"})
    failed = news()
    assert (failed["stamp"], failed["error"][:10]) == (first["stamp"], "c/a.bas:1:")
    write(LESSON)
    assert news() == first
    write({"c/a.bas": '10 PRINT "one more"'})
    assert news()["stamp"] != first["stamp"]


@pytest.mark.parametrize("file", ["s/t/new.md", "s/b.md", "s/p.jpg", "s/course.toml"])
def test_any_file_of_a_section_is_watched(watcher, write, file):
    write({"c/course.toml": "version = 2", "c/s/b.md": "![](p.jpg)", "c/s/p.jpg": "1"})
    watcher.rebuild()
    [picture] = [name for name in watcher.server.built.files if name.endswith(".jpg")]
    assert get(watcher.server.port, f"/{picture}")[1]["Content-Type"] == "image/jpeg"
    write({"c/s/.b.md.swp": ""})
    assert not watcher.changed()
    write({f"c/{file}": "\n\n"})
    assert watcher.changed()


def test_a_new_course_passes_and_replaces_nothing(runhere, write):
    write({"mine/.git/HEAD": "", "mine/LICENSE": ""})
    assert runhere("new", "mine").status == 0
    status, out, err = runhere("check", "mine")
    assert (status, err, out.splitlines()[-1]) == (0, "", "Checked 4 lessons and 8 tries.")
    assert "the starter fails" in out
    for folder in ("mine", "c"):
        status, _, err = runhere("new", folder)
        assert (status, "is there already" in err) == (1, True)
    assert len(list(Path("c").iterdir())) == len(LESSON)


def test_building_a_section_alone_names_its_course(runhere, write):
    write({"course.toml": "version = 2"})
    assert "section of the course in ., but is built alone" in runhere("site", "c", "-o", "o").err
