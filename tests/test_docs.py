"""The documents' examples are run, and their reference is held to what the commands accept."""

import ast
import doctest
import json
import re
import shlex
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
import yaml
from mdit_py_plugins.anchors.index import slugify

from runhere import Spectrum, cli
from runhere.course.prose.outline import BLOCKS
from runhere.course.settings import schema

ROOT = Path(__file__).parent.parent
DOCUMENTS = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}
# A fence of four backticks is a file only if it is to be saved; otherwise it merely shows markup.
BLOCK = re.compile(
    r"(?:[Ss]ave\s[^`]*`([^`]+)`:\n\n)?^(?(1)(````?)|(```))(\w+)\n(.*?)^(?:\2|\3)$", re.M | re.S
)
COURSE_LANGUAGES = {"basic", "asm", "toml", "markdown"}
PARSERS = {"json": json.loads, "yaml": yaml.safe_load, "python": ast.parse}


def blocks_in(page):
    """The file to be saved, the language and the text of each code block."""
    return [(file, language, text) for file, _, _, language, text in BLOCK.findall(page)]


def examples(*languages):
    """The page, language and text of each code block in one of these languages."""
    return [
        pytest.param(language, text, id=f"{name}-{language}")
        for name, page in DOCUMENTS.items()
        for _, language, text in blocks_in(page)
        if language in languages
    ]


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


def follow(name, capfd):
    """Save each file that a page says to save, and run each of its console sessions, in order."""
    for file, language, text in blocks_in(DOCUMENTS[name]):
        if file:
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_text(text, encoding="utf-8")
        elif language == "console":
            for step in re.split(r"(?m)^\$ runhere ", text)[1:]:
                command, _, shown = step.partition("\n")
                status = cli.main(shlex.split(command))
                output = capfd.readouterr()
                printed = re.sub(r"(?m) +$", "", output.err + output.out)
                assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), (
                    printed
                )
                shows_an_error = re.search(r"(?m)^ +\^$| failed$", shown)
                assert status == (1 if shows_an_error else 0)


FIRST_COURSE = "docs/guide/first-course.md"
WITH_SESSIONS = [name for name, text in DOCUMENTS.items() if "```console" in text]


@pytest.mark.usefixtures("like_the_root")
@pytest.mark.parametrize("name", [name for name in WITH_SESSIONS if name != FIRST_COURSE])
def test_console_sessions_give_what_is_shown(name, capfd):
    follow(name, capfd)


@pytest.mark.usefixtures("like_the_root")
def test_the_first_course_works_word_for_word(capfd):
    follow(FIRST_COURSE, capfd)
    assert b"First steps in BASIC" in Path("public/index.html").read_bytes()
    assert b"Show the explanation" in Path("public/loops/table/index.html").read_bytes()
    assert b"Check my program" in Path("public/loops/countdown/index.html").read_bytes()


@pytest.mark.usefixtures("like_the_root")
def test_the_readmes_lesson_passes_its_check_and_draws(capfd):
    follow("README.md", capfd)
    assert cli.main(["check", "lessons"]) == 0
    zx = Spectrum.open("lessons/rings.bas")
    assert (zx.report.code, zx.variables) == ("0", {"r": 90})
    assert "Eight rings" in zx.screen.text


@pytest.mark.parametrize("name", [name for name in DOCUMENTS if name != "README.md"])
def test_every_example_of_a_courses_file_is_used_by_a_later_command(name):
    blocks = blocks_in(DOCUMENTS[name])
    for at, (file, language, text) in enumerate(blocks):
        if language in COURSE_LANGUAGES:
            assert file, text
            later = "".join(each[2] for each in blocks[at:] if each[1] == "console")
            assert re.search(rf"(?m)^\$ .* {re.escape(Path(file).parts[0])}\b", later), file


@pytest.mark.parametrize(("language", "text"), examples(*PARSERS))
def test_data_and_fragments_of_python_parse(language, text):
    assert PARSERS[language](text)


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
@pytest.mark.parametrize(("language", "text"), examples("js"))
def test_scripts_parse(language, text):
    subprocess.run(["node", "--check"], input=text, encoding="utf-8", check=True)


def test_every_command_in_a_code_block_is_good_usage():
    blocks = "".join(block[2] for text in DOCUMENTS.values() for block in blocks_in(text))
    found = re.findall(r"(?m)^(?:\$ | *- run: )?runhere ([^>|\n]+)", blocks)
    parsed = [cli.parser().parse_args(shlex.split(each, comments=True)) for each in found]
    assert {each.command for each in parsed} >= {"run", "check", "site", "serve"}


def test_every_command_means_the_same_in_cmd_exe(capsys):
    """It has no single quotes, comments, variables with $, or continued rows."""
    pages = [*DOCUMENTS.values(), (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")]
    commands = [each for page in pages for each in re.findall(r"`(runhere [^`]+)`", page)]
    for _, language, text in (block for page in pages for block in blocks_in(page)):
        if language in ("sh", "console"):
            commands += re.findall(r"(?m)^\$ (.+)" if language == "console" else ".+", text)
    for name in cli.COMMANDS:
        with pytest.raises(SystemExit):
            cli.main([name, "--help"])
        commands += re.findall(r"(?m)^  (runhere .+)", capsys.readouterr().out)
    assert "runhere site lessons -o public" in commands
    assert [each for each in commands if re.search(r"""['$%^;]| #|\\("|$)|^\w+=""", each)] == []


def test_the_reference_names_every_option(capsys):
    for name in cli.COMMANDS:
        with pytest.raises(SystemExit):
            cli.main([name, "--help"])
    options = set(re.findall(r"--[a-z]+", capsys.readouterr().out)) | {"--version"}
    assert set(re.findall(r"--[a-z]+", DOCUMENTS["docs/reference/commands.md"])) == options


def keys_under(heading):
    tables = DOCUMENTS["docs/reference/courses.md"].partition(heading)[2].partition("\n#")[0]
    return list(dict.fromkeys(re.findall(r"(?m)^\| `\[*(\w+)", tables)))


def test_the_reference_names_every_setting_and_block():
    assert keys_under("### `course.toml`") == list(schema.COURSE)
    assert keys_under("### `NAME.toml`") == list(schema.LESSON)
    rows = re.findall(r"(?m)^\| (`[a-z]+[` ][^|]*)\|", DOCUMENTS["docs/reference/blocks.md"])
    assert set(re.findall("`([a-z]+)", "".join(rows))) >= BLOCKS.keys()


@pytest.mark.parametrize("name", [*DOCUMENTS, "CHANGELOG.md"])
def test_links_between_documents_lead_somewhere(name):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", (ROOT / name).read_text(encoding="utf-8"))
    for file, heading in re.findall(r"\]\(([\w/.-]*)#?([\w-]*)\)", prose):
        target = (ROOT / name).parent / file if file else ROOT / name
        assert target.exists(), target
        if heading:
            titles = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert heading in map(slugify, titles), target


def test_the_readme_links_to_every_page():
    linked = set(re.findall(r"\]\((docs/[\w/-]+\.md)", DOCUMENTS["README.md"]))
    assert linked == DOCUMENTS.keys() - {"README.md"}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_the_source_paths_that_are_named_exist(name):
    """The internals also name paths from the package's folder."""
    paths = re.findall(r"\b(?:py|web|tests|tapes)/[\w/.-]*[\w/]", DOCUMENTS[name])
    if "internals" in name:
        paths += re.findall(r"`([\w/.-]+(?:/|\.py|\.toml))`", DOCUMENTS[name])
    bases = ROOT, ROOT / "py/runhere"
    assert [path for path in paths if not any((base / path).exists() for base in bases)] == []


def test_the_map_of_the_folders_is_the_order_of_imports():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    layers = settings["tool"]["importlinter"]["contracts"][0]["layers"]
    rows = re.findall(r"(?m)^\| (`.*?) \|", DOCUMENTS["docs/internals/contributing.md"])
    assert ["__main__", *(" | ".join(re.findall(r"`(\w+)", row)) for row in rows)] == layers


def test_the_recipes_for_contributors_name_only_what_the_source_has():
    page = (ROOT / "docs/internals/contributing.md").read_text(encoding="utf-8")
    named = set(re.findall(r"`(\w+)`", page[page.index("## Add a block") :]))
    defined = {"None", "case", "rules"}
    for file in (ROOT / "py").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            defined.add(getattr(node, "name", None) or getattr(node, "id", None))
    assert named - defined == set()
