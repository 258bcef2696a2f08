"""The worker in real browsers, on the real runtime but for a bridge that runs what it is sent."""

import re
import shutil

import pytest

from runhere.runtime import bytecode, runtime, wheel
from runhere.text import text_of
from support.host import TYPES, serve
from support.runtimes import names_in, wheel_in

BRIDGE = """
from pyodide.ffi import to_js

def handle(event, data):
    scope = {"data": data, "result": None, "transfer": []}
    exec(event, scope)
    return to_js({"result": scope["result"], "transfer": scope["transfer"]})
"""
PAGE = """<!doctype html><meta charset=utf-8><script src="page.js"></script>"""
SCRIPT = """
const url = new URL("runtime/NAME/worker.js", location).href;
const source = origin === "null" ? `data:text/javascript,import "${url}"` : url;
var worker = new Worker(source, { type: "module" });
var progress = [], messages = [];
worker.onmessage = ({ data }) => data.progress ? progress.push(data.progress) : messages.push(data);
worker.postMessage({ event: "result = 'first'" });
worker.postMessage({ event: "result = data.to_bytes().hex()", data: Uint8Array.of(1, 255) });
var ask = (event) => new Promise((resolve) => {
  worker.addEventListener("message", ({ data }) => resolve(data), { once: true });
  worker.postMessage({ event });
});
"""
GREETING = [
    {"reply": {"result": "first", "transfer": []}},
    {"reply": {"result": "01ff", "transfer": []}},
]
LATER = re.compile("CREDITS|chardet|assembly|tzx")  # no part of a start
SETTLED = "() => messages.length === 2 || messages.some((message) => message.failure)"
STRICT = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self';"
    " worker-src 'self' data:"
)


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    copy = shutil.copytree(wheel.PACKAGE, tmp_path_factory.mktemp("package") / "runhere")
    (copy / "bridge").mkdir()  # hides bridge.py, whose imports still count in the cut
    (copy / "bridge/__init__.py").write_text(BRIDGE)
    return copy


def build(package, folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(wheel, "PACKAGE", package)
        built = runtime()
    shutil.copytree(built.folder, folder / "runtime")
    (folder / "index.html").write_text(PAGE)
    (folder / "page.js").write_text(SCRIPT.replace("NAME", built.name))
    return built


@pytest.fixture(scope="module")
def site(package, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert build(package, folder).notes == []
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
        assert visit(page, host) == GREETING
        yield page


def visit(page, host):
    host.sent.clear()
    page.goto(host.url)
    page.wait_for_function(SETTLED, timeout=90_000)
    return page.evaluate("messages")


def ask(page, python):
    return page.evaluate("(python) => ask(python)", python)


def result(page, python):
    answer = ask(page, python)
    assert "failure" not in answer, answer
    return answer["reply"]["result"]


def test_each_file_is_fetched_once_and_all_fit_the_budget(page, host, site):
    assert visit(page, host) == GREETING
    fetched = [name for name, _ in host.sent if name.startswith("runtime/")]
    files = [f"runtime/{name}" for name in names_in(site / "runtime") if not LATER.search(name)]
    assert sorted(fetched) == sorted(files)
    assert sum(size for _, size in host.sent) < 5_360_000  # 5.4 MB with a page's 40 KB
    assert sum((site / name).stat().st_size for name in files) < 6_500_000  # if it is not gzipped


def test_a_change_to_our_python_leaves_pyodides_names_alone(site):
    """The library may change, since this site's Python has other imports."""
    renamed = names_in(site / "runtime") - names_in(runtime().folder)
    files = {name.split("/")[1] for name in renamed}
    assert files - {"library.bin"} == {"wheel.bin", "worker.js", "CREDITS.txt"}
    (library,) = site.rglob("library.bin")
    assert list(library.parent.iterdir()) == [library]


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
        assert visit(page, host) == GREETING
    assert page.evaluate("origin") == "null"


def test_it_starts_with_a_note_when_built_without_node(page, package, tmp_path, monkeypatch):
    monkeypatch.setattr(bytecode, "find_node", lambda: None)
    (note,) = build(package, tmp_path).notes
    assert "starts slower" in note
    with serve(tmp_path) as host:
        assert visit(page, host) == GREETING


def test_micropip_installed_the_wheel(started):
    installer = "import importlib.metadata as m; result = m.distribution('runhere').read_text"
    assert result(started, f"{installer}('INSTALLER')") == "micropip"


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


def test_buffers_are_moved_and_not_copied(started):
    result(started, "import js; js.kept = js.ArrayBuffer.new(8); transfer = [js.kept]")
    assert result(started, "import js; result = js.kept.byteLength") == 0


def test_messages_leave_nothing_behind_in_python(started):
    count = "import gc, sys; gc.collect(); result = sys.getallocatedblocks()"
    before = result(started, count)
    started.evaluate("""async () => {
        const event = "result = {'a': [data.length, 'text']}";
        for (let i = 0; i < 2000; i++) worker.postMessage({ event, data: new Uint8Array(9) });
        worker.postMessage({ event: "result = 'last'" });
        while (messages.at(-1).reply.result !== "last") await new Promise(requestAnimationFrame);
    }""")
    assert result(started, count) - before < 1000


def test_a_python_exception_gives_its_last_line_and_the_worker_goes_on(started):
    assert ask(started, "{}['key']") == {"failure": "KeyError: 'key'", "missing": False}
    assert "Did you mean: 'split'" in ask(started, "''.splot")["failure"]
    assert result(started, "result = data is None") is True


def test_every_module_of_the_wheel_imports_on_the_cut_library(started, site):
    files = [name.removesuffix(".pyc") for name in wheel_in(site) if name.endswith(".pyc")]
    assert {"runhere/machine/spectrum", "runhere/assembly/assembler"} <= set(files)
    ask(started, "from runhere.player import extras; extras.install()")
    for file in files:
        module = file.removesuffix("/__init__").replace("/", ".")
        assert ask(started, f"import {module}").get("failure") is None, module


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


def test_an_extra_is_fetched_when_it_is_imported_and_again_after_a_failure(started, site):
    reads = (
        "from runhere.text import text_of;"
        " result = [text_of('10 REM £'.encode(c)) for c in ('utf-16', 'utf-16-be', 'cp1252')]"
    )
    ask(started, "from runhere.player import extras; extras.install()")
    (path,) = site.rglob("chardet.bin")
    sound = path.read_bytes()
    path.write_bytes(flip(sound))
    assert "chardet.bin could not be fetched" in ask(started, reads)["failure"]
    path.write_bytes(sound)
    assert list(result(started, reads)) == ["10 REM £"] * 3


def test_the_cut_library_has_every_codec_that_decoding_reaches(started):
    """chardet looks at declarations and escape codes, even of encodings that it is not offered."""
    parts = [b"\xa3" * 9, b"10 REM ", b"\0", b"\x1b$B", b"~{", b"\xff\xfe", b"\x81", b"+AGE-"]
    parts += [b"<meta charset=koi8-r>", b"# coding: shift_jis\n", "ab ▛".encode("utf-16-le")]
    files = [first + second + b"\xa9" for first in parts for second in parts]
    ask(started, "from runhere.player import extras; extras.install()")
    reads = f"from runhere.text import text_of; result = ascii([*map(text_of, {files})])"
    assert result(started, reads) == ascii([*map(text_of, files)])


def test_the_library_is_cut(started):
    assert "ModuleNotFoundError" in ask(started, "import unittest")["failure"]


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
