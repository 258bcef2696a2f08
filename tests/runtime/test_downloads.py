import hashlib
import io
import shutil
import tarfile

import pytest

from runhere.errors import RunHereError
from runhere.runtime import downloads
from support.host import serve

pytestmark = pytest.mark.usefixtures("empty_cache")

ENGINE = b"a stand-in for the engine"


def archive(engine):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:bz2") as release:
        for name, data in {"pyodide/engine.wasm": engine, "../unwanted": b"x"}.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            release.addfile(member, io.BytesIO(data))
    return out.getvalue()


@pytest.fixture
def host(tmp_path, monkeypatch):
    """Stands in for Pyodide's releases, and is the only mirror that pip and npm know of."""
    (tmp_path / "host").mkdir()
    pins = {"engine.wasm": hashlib.sha256(ENGINE).hexdigest()}
    with serve(tmp_path / "host") as host:
        monkeypatch.setattr(downloads, "PYODIDE_FILES", pins)
        monkeypatch.setattr(downloads, "RELEASE", host.url + "release")
        monkeypatch.setenv("npm_config_registry", host.url)
        monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
        monkeypatch.setenv("PIP_NO_INDEX", "1")
        monkeypatch.setenv("PIP_FIND_LINKS", str(host.folder))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield host


@pytest.fixture
def release(host, monkeypatch):
    """The release's file, on a machine with no npm."""
    monkeypatch.setenv("PATH", "")
    return host.folder / "release"


def test_without_npm_pyodide_comes_from_its_release_once(host, release):
    release.write_bytes(archive(ENGINE))
    for _ in range(2):
        assert {file.name: file.read_bytes() for file in downloads.pyodide().iterdir()} == {
            "engine.wasm": ENGINE
        }
    assert len(host.sent) == 1


def test_a_damaged_file_in_the_cache_is_fetched_again(release):
    release.write_bytes(archive(ENGINE))
    (downloads.pyodide() / "engine.wasm").write_bytes(b"rot")
    assert (downloads.pyodide() / "engine.wasm").read_bytes() == ENGINE


@pytest.mark.parametrize(
    ("served", "message"),
    [
        (None, "404.*Check the network"),
        (b"<html>Sign in</html>", "not a whole archive.*proxy"),
        (archive(ENGINE)[:-30], "not a whole archive.*Try again"),
        (archive(b"another"), "no engine.wasm with SHA-256.*mirror"),
    ],
    ids=["missing", "a web page", "cut short", "wrong hash"],
)
def test_a_bad_release_says_what_to_do_and_is_not_kept(release, served, message):
    if served:
        release.write_bytes(served)
    with pytest.raises(RunHereError, match=f"(?s){message}"):
        downloads.pyodide()
    release.write_bytes(archive(ENGINE))
    assert (downloads.pyodide() / "engine.wasm").read_bytes() == ENGINE


def test_npm_asks_the_users_mirror(host):
    if not shutil.which("npm"):
        pytest.skip("npm is not installed")
    with pytest.raises(RunHereError, match=r"(?s)npm could not download Pyodide.*npm's mirror"):
        downloads.pyodide()
    assert "pyodide" in dict(host.sent)


@pytest.mark.usefixtures("host")
def test_pip_follows_the_users_settings():
    with pytest.raises(RunHereError, match=r"(?s)pip could not download chardet.*pip's mirror"):
        downloads.chardet()
