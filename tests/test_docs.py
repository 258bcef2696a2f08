"""The documents' examples are run, and their reference is held to what the commands accept."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from runhere.author import cli, commands
from runhere.author.course import settings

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
    (tmp_path / "lessons").mkdir()
    for file, language, text in BLOCK.findall(DOCUMENTS["docs/authors.md"]):
        if file:
            (tmp_path / file).write_text(text, encoding="utf-8")
        elif language == "console":
            command, _, shown = text.removeprefix("$ ").partition("\n")
            arguments = [sys.executable, "-m", *shlex.split(command)]
            printed = subprocess.check_output(arguments, cwd=tmp_path, encoding="utf-8")
            trimmed = re.sub(r"(?m) +$", "", printed)
            assert doctest.OutputChecker().check_output(shown, trimmed, doctest.ELLIPSIS), printed
    assert "Guess the number" in (tmp_path / "public/index.html").read_text(encoding="utf-8")
    assert (tmp_path / "public/hints/embed.html").is_file()


def test_every_command_in_a_code_block_is_good_usage():
    blocks = "".join(block[2] for text in DOCUMENTS.values() for block in BLOCK.findall(text))
    found = re.findall(r"(?m)^(?:\$ | *- run: )?runhere ([^>|\n]+)", blocks)
    parsed = [cli.parser().parse_args(shlex.split(each, comments=True)) for each in found]
    assert {each.command for each in parsed} >= {"run", "check", "site", "serve"}


def test_the_reference_names_every_option(capsys):
    for name in commands.COMMANDS:
        with pytest.raises(SystemExit):
            cli.main([name, "--help"])
    options = set(re.findall(r"--[a-z]+", capsys.readouterr().out)) | {"--version"}
    assert set(re.findall(r"--[a-z]+", DOCUMENTS["docs/commands.md"])) == options


def test_the_reference_names_every_setting():
    tables = DOCUMENTS["docs/commands.md"].partition("### `NAME.toml`")[2].partition("\n## ")[0]
    keys = re.findall(r"(?m)^\| `\[*(\w+)", tables)
    assert keys == [*settings.LESSON, *settings.TRY, *settings.COURSE]
