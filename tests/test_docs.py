"""The documents' examples are run, and their reference is held to what the commands accept."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from mdit_py_plugins.anchors.index import slugify

from runhere import cli
from runhere.course.prose.outline import BLOCKS
from runhere.course.settings import schema

ROOT = Path(__file__).parent.parent
DOCUMENTS = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]
}
BLOCK = re.compile(r"(?:[Ss]ave [^`]*`(?P<file>[^`]+)`:\n\n)?^```(\w+)\n(.*?)^```$", re.M | re.S)


@pytest.fixture
def like_the_root(tmp_path, monkeypatch):
    """A folder with the repository's tapes, where an example may write what it likes."""
    shutil.copytree(ROOT / "tapes", tmp_path / "tapes")
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("like_the_root")
@pytest.mark.parametrize("name", [name for name, text in DOCUMENTS.items() if ">>> " in text])
def test_python_sessions_give_what_is_shown(name):
    unfenced = re.sub(r"(?m)^ *```.*", "", DOCUMENTS[name])
    session = doctest.DocTestParser().get_doctest(unfenced, {}, name, name, 0)
    result = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(session)
    assert result.attempted
    assert not result.failed


def test_the_authors_guide_works_word_for_word(tmp_path):
    for file, language, text in BLOCK.findall(DOCUMENTS["docs/authors.md"]):
        if file:
            (tmp_path / file).parent.mkdir(exist_ok=True)
            (tmp_path / file).write_text(text, encoding="utf-8")
        elif language == "console":
            command, _, shown = text.removeprefix("$ ").partition("\n")
            arguments = [sys.executable, "-m", *shlex.split(command)]
            printed = subprocess.check_output(arguments, cwd=tmp_path, encoding="utf-8")
            trimmed = re.sub(r"(?m) +$", "", printed)
            assert doctest.OutputChecker().check_output(shown, trimmed, doctest.ELLIPSIS), printed
    assert b"First steps in BASIC" in (tmp_path / "public/index.html").read_bytes()
    assert b"Show the explanation" in (tmp_path / "public/loops/table/index.html").read_bytes()
    assert b"Check my program" in (tmp_path / "public/loops/countdown/index.html").read_bytes()


def test_every_command_in_a_code_block_is_good_usage():
    blocks = "".join(block[2] for text in DOCUMENTS.values() for block in BLOCK.findall(text))
    found = re.findall(r"(?m)^(?:\$ | *- run: )?runhere ([^>|\n]+)", blocks)
    parsed = [cli.parser().parse_args(shlex.split(each, comments=True)) for each in found]
    assert {each.command for each in parsed} >= {"run", "check", "site", "serve"}


def test_the_reference_names_every_option(capsys):
    for name in cli.COMMANDS:
        with pytest.raises(SystemExit):
            cli.main([name, "--help"])
    options = set(re.findall(r"--[a-z]+", capsys.readouterr().out)) | {"--version"}
    assert set(re.findall(r"--[a-z]+", DOCUMENTS["docs/commands.md"])) == options


def keys_under(heading):
    tables = DOCUMENTS["docs/courses.md"].partition(heading)[2].partition("\n#")[0]
    return list(dict.fromkeys(re.findall(r"(?m)^\| `\[*(\w+)", tables)))


def test_the_reference_names_every_setting_and_block():
    assert keys_under("### `course.toml`") == list(schema.COURSE)
    assert keys_under("### `NAME.toml`") == list(schema.LESSON)
    assert keys_under("### Blocks") == list(BLOCKS)


@pytest.mark.parametrize("name", DOCUMENTS)
def test_links_between_documents_lead_somewhere(name):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", DOCUMENTS[name])
    for file, heading in re.findall(r"\]\(([\w/.-]*)#?([\w-]*)\)", prose):
        target = (ROOT / name).parent / file if file else ROOT / name
        assert target.exists()
        if heading:
            titles = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert heading in map(slugify, titles), target
