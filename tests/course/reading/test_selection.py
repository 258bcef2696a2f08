"""What a course's folder holds that must not reach its site."""

from pathlib import Path
from unicodedata import normalize

import pytest

from runhere.course.pages import site_files
from runhere.course.reading.folder import Folder
from runhere.errors import RunHereError
from support.courses import checked_course

HELLO = {"hello.bas": '10 PRINT "Hello"'}
PRIVATE, PROGRAM = "# PRIVATE\n", '10 PRINT "PRIVATE"'
DRAFT = "---\ndraft: true\n---\n" + PRIVATE
TRY = '[[try]]\nname = "it"\nexpect = ["PRIVATE"]'


def names(course):
    return [page.name for page in course.walk()][1:]


@pytest.mark.parametrize(
    "files",
    [
        {"README.md": PRIVATE, "Contributing.md": PRIVATE, "s/readme.cs.md": PRIVATE},
        {"CHANGELOG.md": "[a](LICENSE-MIT.md)", "LICENSE-MIT.md": "[b](gone.md)", "TODO.md": b"\0"},
        {"README.md": PRIVATE, "hello.md": "<!-- [a](README.md) --> `[b](README.md)`"},
        {"node_modules/a/guide.md": PRIVATE, "s/vendor/a.bas": PROGRAM},
        {"env/pyvenv.cfg": "", "env/lib/guide.md": PRIVATE},
        {".gitignore": "notes/\r\n*.old.md\r\n!\r\n", "notes/a.md": PRIVATE, "a.old.md": PRIVATE},
        {".gitignore": "s/\n", "s/.gitignore": "!a.md", "s/a.md": PRIVATE},
        {"s/.gitignore": "/a.*".encode("utf-16"), "s/a.bas": PROGRAM},
        {"../.git/HEAD": "", "../.gitignore": "/c/a.md", "a.md": PRIVATE},
        {"../.git/HEAD": "", "../.gitignore": "c/\na.md", "a.md": PRIVATE},
        {"a.md": DRAFT, "a.bas": PROGRAM, "course.toml": 'version = 2\nlessons = ["a"]'},
        {"a.md": DRAFT + "[a](gone.md)", "a.bas": "10 ?"},
        {"a.md": DRAFT, "a.bas": "10 REM", "a.toml": f'solution = "b"\n{TRY}', "b.bas": PROGRAM},
        {"s/index.md": DRAFT, "s/a.bas": PROGRAM},
        {"index.md": DRAFT},
        {"a.md": "<!-- A\nnote -->\n" + DRAFT},
        {".git/info/exclude": "A.md", "a.md": PRIVATE, "~$b.md": PRIVATE},
        {".gitignore": "a.md", "a.md": DRAFT, "a.bas": PROGRAM},
        {"course.toml": "", "a.md": DRAFT, "a.bas": PROGRAM},
        {".gitignore": "a.*", "a.bas": "10 REM", "a.toml": 'solution = "b.bas"', "b.bas": PROGRAM},
        {"a.md": "\ufeff\r\n--- \r\n\r\ntitle: A\r\nDraft: 'Yes' # soon\r\n---\r\n" + PRIVATE},
        {"a.md": "---\npublished: false\n---\n" + PRIVATE},
        {"a.md": "+++\ndraft = true\n+++\n" + PRIVATE},
    ],
    ids=lambda files: " ".join(files),
)
def test_what_is_private_is_in_no_file_of_the_site(built, files):
    site = built(HELLO | files)
    assert [path for path in site if path.endswith("index.html")] == [
        "index.html",
        "hello/index.html",
    ]
    assert [path for path, data in site.items() if "PRIVATE" in str(data)] == []


@pytest.mark.parametrize(
    ("files", "pages"),
    [
        ({"README.md": "", "course.toml": 'version = 2\nlessons = ["readme"]'}, ["README"]),
        (
            {"hello.md": "[a](readme.md#a)", "README.md": "# A\n[b](LICENSE)", "LICENSE.md": ""},
            ["LICENSE", "README"],
        ),
        ({"history.md": "", "TODO.md": "", "TODO.bas": "10 REM"}, ["history", "TODO"]),
        ({"a.md": "---\ndraft: false\npublished: 2026-01-01\n---"}, ["a"]),
        ({"a.md": "---\ntitle: Lesson 1: hello\n---\n# A"}, ["a"]),
        ({".gitignore": "*.md\n!a.md", "a.md": "", "b.md": ""}, ["a"]),
        ({"../.gitignore": "a.md", "a.md": ""}, ["a"]),  # there is no repository
        (
            {".gitignore": "made", "made/a.md": "![](b.png)", "made/b.png": "", "vendor/a.md": ""}
            | {"course.toml": 'version = 2\ninclude = ["made", "vendor"]'},
            ["made", "made/a", "vendor", "vendor/a"],
        ),
    ],
)
def test_what_is_wanted_is_published(book, files, pages):
    assert sorted(names(book(HELLO | files))) == sorted(["hello", *pages])


def test_a_folder_with_no_version_keeps_its_notes_private_and_obeys_gitignore(course):
    files = {"notes.md": PRIVATE, "s/a.bas": PROGRAM, "old.bas": PROGRAM, ".gitignore": "old.*"}
    assert names(course(HELLO | files)) == ["hello"]


@pytest.mark.parametrize(
    ("files", "error"),
    [
        (
            {"hello.md": "[a](a.md)", "a.md": DRAFT},
            "c/a.md is left out of the course, since it is a",
        ),
        ({"hello.md": "[a](a.bas)", "a.md": DRAFT, "a.bas": PROGRAM}, "belongs to a draft"),
        ({"hello.md": "::: run a\n:::", "a.md": DRAFT, "a.bas": PROGRAM}, "since it is a draft"),
        ({"hello.toml": 'previous = "a.bas"', "a.md": DRAFT, "a.bas": PROGRAM}, "to a draft"),
        ({"hello.md": "[a](a.pdf)", "a.pdf": "", ".gitignore": "*.pdf"}, 'add include = ["a.pdf"]'),
        ({"a.asm": " incbin k/a.bin", "k/a.bin": "1", ".gitignore": "k"}, ".gitignore ignores it"),
        ({"hello.toml": 'previous = "../a.bas"', "../a.bas": PROGRAM}, '"../a.bas" is outside c'),
        ({"hello.toml": f'solution = "../a.bas"\n{TRY}', "../a.bas": PROGRAM}, "is outside c"),
        ({"a.md": "---\ntitle: a: b\ndraft: true\n---"}, "2:9: this is not valid YAML"),
        ({"a.md": "---\ndraft:true\n---"}, "1:1: this front matter cannot be read"),
        ({"a.md": "---\ndraft: true\n\n# A"}, "1:1: end this front matter with a row of ---"),
        ({"a.md": "---\ndraft: soon\n---"}, "draft must be true or false"),
        ({"a.md": DRAFT, "a.bas": "10 REM", "a.toml": "solution = b"}, "this is not valid TOML"),
    ],
)
def test_naming_what_is_private_is_refused(faults, files, error):
    assert any(error in found for found in faults(HELLO | files))


@pytest.mark.parametrize(
    ("link", "target", "files"),
    [
        ("a.md", "../out/a.md", {}),
        ("a.bas", "../out/a.bas", {}),
        ("s", "../out", {}),
        ("_s", "../out", {"hello.md": "![](_s/a.png)"}),
        ("_a.bas", "../out/a.bas", {"hello.toml": 'previous = "_a.bas"'}),
        ("_a.bas", "../out/a.bas", {"hello.toml": f'solution = "_a.bas"\n{TRY}'}),
    ],
)
def test_a_symbolic_link_that_leads_outside_is_refused(write, faults, link, target, files):
    write({"out/a.md": PRIVATE, "out/a.bas": PROGRAM, "out/a.png": "", "c/hello.bas": ""})
    Path("c", link).symlink_to(target)
    [found] = faults(HELLO | files)
    assert "outside c" in found


def test_a_symbolic_link_within_the_course_is_followed(write, book):
    write({"c/_shared/a.bas": "10 REM"})
    Path("c/a.bas").symlink_to("_shared/a.bas")
    assert names(book({})) == ["a"]


def test_a_name_that_is_stored_decomposed_is_found_by_its_composed_form(book):
    files = {"é/é.png": "1", "_é.bas": "10 REM", "_é.asm": " org 32768\n ret"}
    stored = {normalize("NFD", name): data for name, data in files.items()}
    named = {"hello.md": "![](é/é.png)", "hello.toml": 'previous = "_é.bas"'}
    course = book(HELLO | stored | named | {"a.asm": ' include "_é.asm"'})
    assert list(course.files.values()) == [b"1"]
    assert [bool(lesson.previous_basic) for lesson in course.lessons] == [False, True]


def test_a_draft_is_checked_when_it_is_named(write, runhere):
    write({"course.toml": "version = 2", "a.md": DRAFT + "[a](gone.md)"} | HELLO)
    assert [runhere("check", path).status for path in (".", "a.md")] == [0, 1]


def test_a_preview_has_the_drafts_and_all_that_is_in_them(write):
    write({"course.toml": "version = 2", "s/index.md": DRAFT, "s/a.md": ""} | HELLO)
    course = checked_course(Folder(Path(), drafts=True))
    assert [page.name for page in course.walk() if page.is_draft] == ["s", "s/a"]
    site = dict(site_files(course, "hash"))
    assert [path for path, data in site.items() if b"<b>Draft.</b>" in data] == [
        "s/index.html",
        "s/a/index.html",
    ]


def test_a_preview_refuses_a_link_to_a_draft_as_site_does(write):
    write({"course.toml": "version = 2", "a.md": DRAFT, "index.md": "[next](a.md)"})
    with pytest.raises(RunHereError, match="a is a draft"):
        checked_course(Folder(Path(), drafts=True))


def test_site_counts_and_lists_what_it_published_and_left_out(write, runhere):
    files = {"course.toml": "version = 2", "hello.md": "![](_p/a.png)", "_p/a.png": "", "_p/b": ""}
    files |= {"README.md": PRIVATE, "a.md": DRAFT, "a.bas": PROGRAM, "node_modules/a.md": ""}
    write(HELLO | files)
    summary = "Published 2 pages and 1 file; left out 2 pages, 1 file and 1 folder."
    assert runhere("site", ".", "-o", "out").out == f"Built 1 lesson in out\n{summary}\n"
    assert runhere("site", ".", "-o", "out", "--verbose").out.splitlines() == [
        "published  page /  course.toml",
        "published  page /hello  hello.bas hello.md",
        "published  _p/a.png",
        "left out   README.md: it is housekeeping, which no page links to",
        "left out   _p/b: its name begins with _",
        "left out   a.bas: it is a draft",
        "left out   a.md: it is a draft",
        "left out   node_modules/: it holds installed packages",
        "Built 1 lesson in out",
        summary,
    ]
