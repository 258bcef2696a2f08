"""The worker in a real browser, with the real runtime. One name is added, to reach its Python."""

import json
import re
import shutil
from base64 import b64encode

import pytest

from runhere.runtime import bytecode, runtime, wheel
from runhere.text import text_of
from support.host import TYPES, serve
from support.runtimes import names_in, wheel_in
from support.tab import config_of, our_site

PAGE = """<!doctype html><meta charset=utf-8><script src="page.js"></script>"""
SCRIPT = """
const url = new URL("runtime/NAME/worker.js", location).href;
const source = origin === "null" ? `data:text/javascript,import "${url}"` : url;
var worker = new Worker(source, { type: "module" });
var progress = [], messages = [];
worker.onmessage = ({ data }) => data.progress ? progress.push(data.progress) : messages.push(data);
var post = (id, event, bytes) => {
  const moment = { now: 0, date: 0, audio: null, address: location.href };
  const data = bytes && Uint8Array.from(bytes);
  worker.postMessage({ id, event: JSON.stringify({ ...moment, ...event }), data });
};
var ask = (...message) => new Promise((resolve) => {
  worker.addEventListener("message", ({ data }) => resolve(data), { once: true });
  post(...message);
});
post(1, OPENING);
post(1, { type: "open_file", name: "a.bas" }, new TextEncoder().encode("10 PRINT 6*7"));
"""
LATER = re.compile("CREDITS|chardet")  # no part of a start
SETTLED = "() => messages.length === 2 || messages.some((message) => message.failure)"
STRICT = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self';"
    " worker-src 'self' data:"
)


def opening(**changes):
    """The first event of play.html, with any changes to its lesson."""
    lesson = config_of(our_site()["play.html"].decode())["lesson"] | changes
    return {"type": "open", "lesson": lesson, "home": "/", "query": {}, "stored": None}


def build(folder):
    built = runtime()
    shutil.copytree(built.folder, folder / "runtime")
    worker = folder / "runtime" / built.name / "worker.js"
    worker.write_text(worker.read_text().replace("const pyodide=", "self.pyodide="))
    (folder / "index.html").write_text(PAGE)
    script = SCRIPT.replace("NAME", built.name).replace("OPENING", json.dumps(opening()))
    (folder / "page.js").write_text(script)
    return built


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert build(folder).notes == []
    return folder


@pytest.fixture(scope="module")
def host(site):
    """Under the strict policy, and with no types but the commonest."""
    types = {suffix: TYPES[suffix] for suffix in (".html", ".js")}
    with serve(site, types=types, headers={"Content-Security-Policy": STRICT}) as host:
        yield host


@pytest.fixture(scope="module")
def started(browser, host):
    with browser.new_context() as context:
        page = context.new_page()
        assert_it_starts(page, host)
        yield page


def visit(page, host):
    host.sent.clear()
    page.goto(host.url)
    page.wait_for_function(SETTLED, timeout=90_000)
    return page.evaluate("messages")


def assert_it_starts(page, host):
    opened, loaded = visit(page, host)
    assert ["player", "@data-python", "ready"] in opened["reply"]["updates"]
    assert ["program-name", "textContent", "a.bas"] in loaded["reply"]["updates"]


def ask(page, player, event, data=None):
    return page.evaluate("(message) => ask(...message)", [player, event, data and list(data)])


def result(page, python):
    """Runs some Python in the worker, and gives the value that it assigns to `result`."""
    run = "(code) => pyodide.runPython(code)"
    return json.loads(page.workers[0].evaluate(run, f"{python}\nimport json; json.dumps(result)"))


def fault_after_opening(page, player, data, name="a.bas"):
    """What a new player says is wrong with a file, or nothing if it runs."""
    ask(page, player, opening())
    reply = ask(page, player, {"type": "open_file", "name": name}, data)["reply"]
    return "".join(value for element, _, value in reply["updates"] if element == "fault")


def test_each_file_is_fetched_once_and_all_fit_the_budget(page, host, site):
    assert_it_starts(page, host)
    fetched = [name for name, _ in host.sent if name.startswith("runtime/")]
    files = [f"runtime/{name}" for name in names_in(site / "runtime") if not LATER.search(name)]
    assert sorted(fetched) == sorted(files)
    assert sum(size for _, size in host.sent) < 5_560_000  # 5.6 MB with a page's 40 KB
    assert sum((site / name).stat().st_size for name in files) < 6_500_000  # if it is not gzipped


def test_a_change_to_our_python_renames_only_its_wheel_and_the_worker(site, tmp_path, monkeypatch):
    package = shutil.copytree(wheel.PACKAGE, tmp_path / "runhere")
    (package / "added.py").write_text("ADDED = 1")
    monkeypatch.setattr(wheel, "PACKAGE", package)
    renamed = names_in(site / "runtime") - names_in(runtime().folder)
    assert {name.split("/")[1] for name in renamed} == {"wheel.bin", "worker.js", "CREDITS.txt"}


def test_progress_rises_in_steps_to_exactly_one(started):
    progress = started.evaluate("progress")
    assert progress == sorted(set(progress))
    assert (len(progress) > 3, progress[0] < 0.5, progress[-1]) == (True, True, 1)


def test_it_starts_in_a_sandbox_with_no_origin(page, site):
    headers = {
        "Content-Security-Policy": f"sandbox allow-scripts; {STRICT}",
        "Access-Control-Allow-Origin": "*",
    }
    with serve(site, headers=headers) as host:
        assert_it_starts(page, host)
    assert page.evaluate("origin") == "null"


def test_it_starts_with_a_note_when_built_without_node(page, tmp_path, monkeypatch):
    monkeypatch.setattr(bytecode, "find_node", lambda: None)
    (note,) = build(tmp_path).notes
    assert "starts slower" in note
    with serve(tmp_path) as host:
        assert_it_starts(page, host)


def test_the_wheel_is_imported_without_being_unpacked(started):
    file = result(started, "from runhere import bridge; result = bridge.__file__")
    assert file == "/wheel.zip/runhere/bridge.pyc"


def test_modules_of_the_library_know_their_files(started):
    files = result(started, "import json; result = [json.__file__, json.decoder.__file__]")
    assert [file.partition(".zip/")[2] for file in files] == [
        "json/__init__.pyc",
        "json/decoder.pyc",
    ]


@pytest.mark.parametrize("pattern", ["json.decoder.WHITESPACE", "re.compile(' *')"])
def test_patterns_made_during_the_start_and_after_it_are_real(started, pattern):
    use = f"[type({pattern}) is re.Pattern, re.sub({pattern}, '', 'a b')]"
    assert result(started, f"import json, re; result = {use}") == [True, "ab"]


def test_pictures_are_moved_and_not_copied(started):
    watch = """() => {
        const { postMessage } = self;
        self.postMessage = (message, options) => {
            postMessage(message, options);
            self.left = options.transfer.map((buffer) => buffer.byteLength);
            if (left.length) self.postMessage = postMessage;
        };
    }"""
    started.workers[0].evaluate(watch)
    replies = [ask(started, 1, {"type": "tick", "now": 100 * n})["reply"] for n in range(1, 20)]
    assert "picture" in [effect["type"] for reply in replies for effect in reply["effects"]]
    started.evaluate("messages.length = 0")
    assert set(started.workers[0].evaluate("left")) == {0}


def test_messages_leave_nothing_behind_in_python(started):
    count = "import gc, sys; gc.collect(); result = sys.getallocatedblocks()"
    before = result(started, count)
    started.evaluate("""async () => {
        messages.length = 0;
        const event = { type: "host_message", message: { type: "unknown" } };
        for (let i = 0; i < 2000; i++) post(1, event, [1, 2, 3]);
        while (messages.length < 2000) await new Promise(requestAnimationFrame);
    }""")
    assert result(started, count) - before < 1000


def test_an_exception_gives_its_last_line_to_that_player_and_the_others_go_on(started):
    failure = {"id": 2, "failure": "TypeError: there is no event 'jump'", "missing": False}
    assert ask(started, 2, {"type": "jump"}) == failure
    assert "reply" in ask(started, 1, {"type": "mute"})


def test_a_player_that_has_gone_is_freed_even_if_it_was_the_first(page, host):
    assert_it_starts(page, host)
    watch = "import weakref; from runhere.bridge import players; first = weakref.ref(players[1]"
    assert result(page, f"{watch}.panels[0].workspace.emulator.machine); result = bool(first())")
    page.evaluate("worker.postMessage({ id: 1 })")
    ask(page, 2, opening())
    assert result(page, "result = [bool(first()), list(players)]") == [False, [2]]


def test_every_module_of_the_wheel_imports_on_the_cut_library(started, site):
    files = [name.removesuffix(".pyc") for name in wheel_in(site) if name.endswith(".pyc")]
    modules = [file.removesuffix("/__init__").replace("/", ".") for file in files]
    assert {"runhere.spectrum", "runhere.languages.assembly.assembler"} <= set(modules)
    imported = (
        f"import importlib; result = [importlib.import_module(m).__name__ for m in {modules}]"
    )
    assert result(started, imported) == modules


@pytest.mark.parametrize(
    "python",
    [
        "import io, zipfile; z = io.BytesIO(); zipfile.ZipFile(z, 'w', 8).writestr('a', 'b');"
        " result = zipfile.ZipFile(z).read('a') == b'b'",
        "import traceback; result = 'é' in ''.join(traceback.format_exception(ValueError('é')))",
        "import warnings; warnings.warn('shown'); result = True",
        "import random; result = 0 <= random.Random('text').random() < 1",
        "result = divmod(10**9000, 10**4000)[1] == 0",
    ],
    ids=["zip", "traceback", "warnings", "random", "long division"],
)
def test_the_cut_library_serves_late_imports(started, python):
    assert result(started, python) is True


def test_the_decoder_is_fetched_only_for_a_file_that_needs_it_and_again_after_a_failure(
    started, site, host, tapes
):
    def requests():
        return sum(name.endswith("chardet.bin") for name, _ in host.sent)

    assert fault_after_opening(started, 10, "10 REM £".encode()) == ""
    assert fault_after_opening(started, 11, (tapes / "three.tap").read_bytes(), "a.tap") == ""
    assert requests() == 0
    (path,) = site.rglob("chardet.bin")
    sound = path.read_bytes()
    path.write_bytes(flip(sound))
    fault = fault_after_opening(started, 12, "10 REM £".encode("cp1252"))
    assert "chardet.bin could not be fetched" in fault
    path.write_bytes(sound)
    host.sent.clear()
    for player, encoding in enumerate(("utf-16", "utf-16-be", "cp1252"), 13):
        assert fault_after_opening(started, player, "10 REM £".encode(encoding)) == ""
    assert requests() == 1


def test_the_decoder_is_there_before_a_lessons_included_file_is_read(page, host):
    assert_it_starts(page, host)
    included = b64encode(" ret ; £".encode("utf-16")).decode()
    ask(page, 2, opening(has_program=True, files={"part.asm": included}))
    ask(page, 2, {"type": "fetched", "url": "/a.asm"}, b' org 32768\n include "part.asm"')
    assert ["player", "@data-state", "running"] in ask(page, 2, {"type": "run"})["reply"]["updates"]


def test_the_cut_library_has_every_codec_that_decoding_reaches(started):
    """chardet looks at declarations and escape codes, even of encodings that it is not offered."""
    parts = [b"\xa3" * 9, b"10 REM ", b"\0", b"\x1b$B", b"~{", b"\xff\xfe", b"\x81", b"+AGE-"]
    parts += [b"<meta charset=koi8-r>", b"# coding: shift_jis\n", "ab ▛".encode("utf-16-le")]
    files = [first + second + b"\xa9" for first in parts for second in parts]
    assert fault_after_opening(started, 20, "10 REM £".encode("cp1252")) == ""
    reads = f"from runhere.text import text_of; result = ascii([*map(text_of, {files})])"
    assert result(started, reads) == ascii([*map(text_of, files)])


def test_the_library_is_cut(started):
    assert result(started, "import importlib.util as u; result = u.find_spec('unittest')") is None


def flip(data):
    return data[:-2000] + bytes([data[-2000] ^ 1]) + data[-1999:]


@pytest.mark.parametrize(
    ("pattern", "damage", "cause"),
    [
        ("engine.bin", None, "the server answered 404"),
        ("engine.bin", flip, "damaged"),
        ("engine.bin", lambda data: flip(data[:9000]) + data[9000:], "damaged"),
        ("engine.bin", lambda data: b"<html>Sign in</html>", "damaged"),
        ("library.bin", None, "the server answered 404"),
        ("library.bin", flip, "damaged"),
        ("library.bin", lambda data: b"<html>Sign in</html>", "damaged"),
        ("wheel.bin", lambda data: data[:-1], "damaged"),
        ("pyodide.js", None, "fetch"),
        ("*.asm.js", lambda data: data[:9000], ""),
    ],
)
def test_a_bad_file_is_named(page, site, tmp_path, pattern, damage, cause):
    shutil.copytree(site, tmp_path, dirs_exist_ok=True)
    (path,) = (tmp_path / "runtime").rglob(pattern)
    if damage:
        path.write_bytes(damage(path.read_bytes()))
    else:
        path.unlink()
    with serve(tmp_path) as host:
        failure = visit(page, host)[0]["failure"]
    assert failure.startswith(f"{path.name} could not be loaded: ")
    assert cause in failure


def test_a_policy_that_forbids_webassembly_is_reported(page, site):
    policy = {"Content-Security-Policy": "script-src 'self'"}
    with serve(site, headers=policy) as host:
        assert "Content Security" in visit(page, host)[0]["failure"]
