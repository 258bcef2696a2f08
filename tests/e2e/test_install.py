"""An author who has no checkout installs the package, builds a lesson, and plays it."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from runhere.runtime import runtime
from support.host import serve

ROOT = Path(__file__).parents[2]
LISTING = '10 CLS\n20 INPUT "Number? ";n\n30 PRINT "Twice ";n;" is ";2*n\n'
LESSON_FILE = '[[try]]\nname = "Four"\nkeys = "4{ENTER}"\nexpect = ["Twice 4 is 8"]\n'
START_UP = 60_000  # milliseconds, for a busy machine


def run(*command, folder):
    """With nothing in the environment that leads back to this checkout."""
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("PYTHON", "GIT_DIR", "GIT_INDEX", "GIT_WORK"))
    }
    subprocess.run(command, cwd=folder, env=environment, check=True)


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """The sources as they stand, committed or not, without what git ignores."""
    folder = tmp_path_factory.mktemp("clone")
    for part in ("py", "web"):
        shutil.copytree(ROOT / part, folder / part)
    for file in filter(Path.is_file, ROOT.iterdir()):
        if file.name != ".git":
            shutil.copy(file, folder)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in ("init -q", "add .", "commit -q --no-gpg-sign -m Sources", "clean -qdfx"):
        run(*git, *step.split(), folder=folder)
    return folder


def wheel(clone, folder):
    run(sys.executable, "-Pm", "hatchling", "build", "-t", "wheel", "-d", folder, folder=clone)
    [built] = folder.glob("*.whl")
    return built


def git_url(clone, folder):
    return f"git+{clone.as_uri()}"


def build_with(package, clone, tmp_path):
    venv.create(tmp_path / "venv")
    pip = [sys.executable, "-m", "pip", "--python", "venv"]
    run(*pip, "install", "--quiet", "--no-compile", package(clone, tmp_path), folder=tmp_path)
    command = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin") / "runhere"
    run(command, "new", "lessons", folder=tmp_path)
    (tmp_path / "lessons/twice.bas").write_text(LISTING)
    (tmp_path / "lessons/twice.toml").write_text(LESSON_FILE)
    run(command, "site", "lessons", "-o", "www/my/course", folder=tmp_path)
    return tmp_path / "www/my/course"


def test_a_git_url_gives_the_runtime_that_a_checkout_does(clone, tmp_path):
    site = build_with(git_url, clone, tmp_path)
    assert [path.parent.name for path in site.glob("runtime/*/worker.js")] == [runtime().name]
    assert b"Number?" in (site / "twice/index.html").read_bytes()


def test_a_wheel_builds_a_lesson_that_plays_under_a_sub_path(clone, tmp_path, page):
    build_with(wheel, clone, tmp_path)
    with serve(tmp_path / "www") as host:
        page.goto(f"{host.url}my/course/twice/")
        page.get_by_role("button", name="Run it here").click()
        page.wait_for_selector('[data-state="running"]', timeout=START_UP)
        page.keyboard.type("21\n")
        expect(page.locator("#screen-text")).to_contain_text("Twice 21 is 42", timeout=START_UP)
    assert all(name.startswith("my/course/") for name, _ in host.sent)
