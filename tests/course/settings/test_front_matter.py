"""Settings at the top of a Markdown file."""

from pathlib import Path

import pytest

from runhere.course.reading.folder import Folder

ECHO = "10 INPUT LINE a$: LET n=7: PRINT a$\n"


def page(front, prose="Text"):
    return {"a.bas": ECHO, "a.md": f"---\n{front}\n---\n{prose}"}


@pytest.fixture
def read(write):
    """The lesson's entry, with no program played."""

    def entry(front):
        write(
            {f"c/{name}": it for name, it in (page(front) | {"course.toml": "version = 2"}).items()}
        )
        return Folder(Path("c")).top.children[0]

    return entry


YAML = """title: Echo
Description: It repeats.
queue: no
pad: {left: 5, right: 8}
try:
  - name: 42
    keys: "007{ENTER}"
    frames: 010
    expect: [007]
    variables: {n: 7, a$: 007}
    memory: {0x9c40: [0, 0x0]}
    cells: [{row: 0, column: 2, character: 7, bright: off}]"""
TOML = """title = "Echo"
description = "It repeats."
queue = false
pad = { left = "5", right = "8" }
[[try]]
name = "42"
keys = "007{ENTER}"
frames = 10
expect = ["007"]
variables = { n = 7, "a$" = "007" }
memory = { 0x9c40 = [0, 0] }
cells = [{ row = 0, column = 2, character = "7", bright = false }]"""


@pytest.mark.parametrize(
    "front",
    [
        f"---\n{YAML}\n---\n",
        f"+++\n{TOML}\n+++\n",
        f"\n---  \n{YAML}\n...\n".replace("\n", "\r\n").encode("utf-16"),
    ],
    ids=["yaml", "toml", "windows"],
)
def test_front_matter_says_what_a_toml_file_does(write, front):
    write({"c/a.md": front, "c/b.toml": TOML, "c/a.bas": ECHO, "c/b.bas": ECHO})
    write({"c/course.toml": "version = 2"})
    first, second = Folder(Path("c")).top.children
    assert [*first.diagnostics, *second.diagnostics] == []
    assert (first.values, first.settings.tries) == (second.values, second.settings.tries)
    assert first.settings.tries[0].keys == "007{ENTER}"


@pytest.mark.parametrize("text", ["No", "1984", "007", "1.10", "2026-01-01", "12:30"])
def test_a_setting_that_is_text_keeps_what_was_typed(read, text):
    lesson = read(f"title: {text}\ntry:\n- name: a\n  keys: {text}\n  expect: [{text}]")
    attempt = lesson.settings.tries[0]
    assert (lesson.values["title"], attempt.keys, attempt.expect) == (text, text, (text,))


@pytest.mark.parametrize(
    ("front", "error"),
    [
        ("try:\n- name: a\n  keys: {ENTER}", "4:3: YAML takes this for a table: text that"),
        ("try:\n- name: a\n  keys: {ENTER}5", "4:16: this is not valid YAML"),
        ("try:\n- name: a\n  expect:\n  - Score: 5", "4:3: YAML takes this for a table"),
        ("try:\n- name: a\n  keys: !5", "4:9: YAML's anchors, aliases and tags are not read"),
        ("try:\n- name: a\n  seed: '5'", "4:3: seed must be a whole number"),
        ("try:\n- name: a\n  expct: [a]", '4:3: no setting is called "expct"; did you mean'),
        ("try:\n- keys: a", '3:3: this try needs a name, such as name: "X wins"'),
        ("try:\n  name: a", '2:1: try must be a list, with a row of "- name:"'),
        ("try:\n\t- name: a", "indent with plain spaces"),
        ("title: a\ntitle: b", "3:1: title has been set already"),
        ("title: a\nTitle: b", "3:1: title has been set already"),
        ("draft: true\ndraft: false", "3:1: draft has been set already"),
        ("x: &x a\ntitle: *x", "3:8: YAML's anchors, aliases and tags are not read"),
        ("rules: [three]", "2:1: rules must be text"),
        ("date: 1\nPrevious: gone", '3:1: there is no "gone"'),
        ("hints: " + "[" * 101 + "]" * 101, "lists and tables may be 100 deep at most"),
        ("hints: " + "[" * 50_000, "a.md:2:"),
        ('buttons: "\x1b"', "2:11: this is a control code"),
    ],
    ids=lambda each: each[:30],
)
def test_an_error_is_at_its_place_in_the_markdown(read, front, error):
    (found,) = read(front).diagnostics.errors
    assert found.file == str(Path("c/a.md"))
    assert error in str(found)


def test_a_try_that_fails_is_reported_at_its_row(faults):
    found = faults(page("title: A\ntry:\n- name: it\n  expect: [never]"))
    assert found[0] == f'{Path("c/a.md")}:4: the try "it" failed'


def test_a_key_in_both_places_is_an_error_but_the_two_may_share_the_work(book, faults):
    lesson = book(page("title: A") | {"a.toml": 'summary = "B"'}).lessons[0]
    assert (lesson.title, lesson.summary) == ("A", "B")
    (found,) = faults({"a.toml": '\ntitle = "A"'})
    assert found == f"{Path('c/a.md')}:2:1: title is also in {Path('c/a.toml')}:2: remove one"


def test_other_tools_keys_are_ignored_in_silence(read):
    keys = "date tags slug layout sidebar prev next subtitle preview url path weight author "
    keys += "keywords type image lang order version roles og_description name toc hide id"
    laughs = "".join(f"\nx{n + 1}: &x{n + 1} [*x{n}, *x{n}]" for n in range(60))
    lesson = read("".join(f"{key}: 9\n" for key in keys.split()) + "title:\nx0: &x0 a" + laughs)
    assert (list(lesson.diagnostics), lesson.values) == ([], {})


@pytest.mark.parametrize(
    ("front", "warning"),
    [
        ("titel: a", '2:1: warning: titel is ignored; did you mean "title"?'),
        ("tries: []", 'did you mean "try"?'),
        ("drafts: true", 'did you mean "draft"?'),
        ("expect: [a]", "it belongs within a try"),
        ("title: Part 1: loops", "2:14: warning: the front matter is left out, as this is not"),
    ],
)
def test_what_may_be_a_slip_gets_a_warning(read, front, warning):
    (found,) = read(front).diagnostics
    assert (found.severity, warning in str(found)) == ("warning", True)


def test_a_sections_index_gives_its_settings(book):
    index = "---\ntitle: S\nlessons: [2, 1]\nchain: yes\ndefaults:\n  buttons: 012\nurl: /s\n---"
    (section,) = book({"s/index.md": index, "s/1.bas": "10 REM", "s/2.bas": "20 REM"}).children
    last = section.lessons[-1]
    assert (section.title, last.name, last.previous_name, last.buttons) == (
        "S",
        "s/1",
        "s/2",
        "012",
    )


@pytest.mark.parametrize(
    "files",
    [
        {"index.md": "---\ndraft: true\ntitle: PRIVATE\ndescription: PRIVATE\n---"},
        {"s/_index.md": "---\ndraft: true\n---", "s/one.md": "# PRIVATE"},
        {"a.md": '{\n"params": {\n"a": 1\n},\n"draft": true\n}\n# PRIVATE'},
        {"README.md": "---\ntitle: PRIVATE\n---"},
        {".gitignore": "a.*", "PRIVATE.bas": "10 REM"} | page("solution: PRIVATE.bas"),
        {"PRIVATE.bas": "10 REM"} | page("draft: true\nsolution: PRIVATE.bas"),
    ],
)
def test_front_matter_publishes_nothing_private(built, files):
    assert "PRIVATE" not in str(built({"hello.md": "Hello"} | files))


@pytest.mark.parametrize("front", ['"draft": true\ntitle: a: b', "b: &b {draft: true}\n<<: *b"])
def test_front_matter_that_may_hide_a_page_is_never_passed_over(faults, front):
    assert faults({"a.md": f"---\n{front}\n---\n# A"})[0].startswith("c/a.md:3:")


def test_null_is_no_value(book):
    (page,) = book({"a.md": "---\ndescription: null\nsummary: ~\nrules: NULL\n---\n# A"}).lessons
    assert (page.description, page.summary, page.rules) == ("", "", None)


def test_an_empty_draft_key_is_unset_like_any_other(book):
    (lesson,) = book({"a.md": "---\naliases:\ntitle:\ndraft:\n---\n# A"}).lessons
    assert lesson.title == "A"


def test_front_matter_may_be_json(book, faults):
    (lesson,) = book({"a.md": '\n{\n\t"title": "Loops",\n\t"tags": ["a"]\n}\nText'}).lessons
    assert (lesson.title, lesson.prose.text.strip()) == ("Loops", "Text")
    (found,) = faults({"a.md": '{\n"title": "A"\n"draft": true\n}'})
    assert "a.md:3:1: this front matter is not valid JSON" in found
    assert faults({"a.md": '{"a": ' + "[" * 50_000})[0].startswith(f"{Path('c/a.md')}:1:")
