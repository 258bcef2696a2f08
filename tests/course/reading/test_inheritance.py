"""What course.toml says for all of its folder, and about the published site."""

from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from runhere.course.building import build

BASIC, CODE = "10 PRINT 1\n", " org 32768\n ret\n"


def settings(text):
    return {"course.toml": f"version = 2\n{text}"}


def test_defaults_reach_only_the_lessons_that_they_suit(book):
    course = book(
        settings('[defaults]\nbuttons = "12"\nqueue = false\nrules = "three"\ndialect = "zmakebas"')
        | {"a.bas": BASIC, "b.asm": CODE, "c.md": "Prose", "d.toml": 'rules = "match"'}
        | {"s/course.toml": '[defaults]\nbuttons = "3"', "s/e.bas": BASIC}
        | {"s/f.bas": BASIC, "s/f.md": '---\nbuttons: ""\nqueue: true\n---'}
    )
    assert [(each.buttons, each.queue, each.rules) for each in course.lessons] == [
        *(("12", False, "three"), ("12", False, None), ("", True, None), ("", True, "match")),
        *(("3", False, "three"), ("", True, "three")),
    ]


def test_a_chain_links_each_listing_to_the_last_in_its_language(book):
    course = book(
        settings("chain = true")
        | {"1.bas": BASIC, "2.md": "Prose", "3.asm": CODE, "4.bas": BASIC, "5.asm": CODE}
        | {"4.md": "::: changes\n:::", "6.bas": BASIC, "6.md": "---\ndraft: true\n---"}
        | {"7/a.bas": BASIC, "8/course.toml": "chain = false", "8/a.bas": BASIC}
        | {"9.bas": BASIC, "10.bas": BASIC, "10.toml": 'previous = "1"'}
    )
    links = {each.name: each.previous_name for each in course.lessons if each.previous_name}
    assert links == {"4": "1", "5": "3", "7/a": "4", "9": "7/a", "10": "1"}


def test_outside_links_and_pictures_stay_as_written(built, faults):
    prose = "[a](/glossary/udg?x=1#top) [b](/glossary) ![c](../art/c.png) [d](../b.md)"
    outside = settings('outside = ["/glossary/*", "../art/*"]')
    html = built(outside | {"s/a.md": prose, "b.md": "B"})["s/a/index.html"]
    for kept in (
        '"/glossary/udg?x=1#top"',
        '"/glossary"',
        '"../art/c.png"',
        '"../../b/index.html"',
    ):
        assert kept in html
    assert 'there is no "/glossaries/a"' in faults(outside | {"b.md": "[a](/glossaries/a)"})[0]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ('[defaults]\nrules = "match"', "3:1: rules cannot be match"),
        ('[defaults]\nsolution = "a"', "3:1: solution is for one lesson alone"),
        ("[defaults]\nchain = true", "3:1: chain belongs above [defaults]"),
        ('[defaults]\nbuttons = "{POKE 40000 1}"', "a POKE is not a key to press"),
        ('url = "example.com"', "url must be the site's address"),
        ('url = "https://example.com/?a"', "url must be the site's address"),
        (f"outside = {['a'] * 101}", "outside may have 100 patterns"),
    ],
)
def test_a_wrong_setting_is_explained(faults, text, error):
    (found,) = faults(settings(text) | {"a.bas": BASIC})
    assert error in found


PUBLISHED = {
    "c/course.toml": 'version = 2\nurl = "https://example.com/a&b"',
    "c/é 1.bas": BASIC,
    "c/é 1.md": '---\nsummary: Short\ndescription: A "long" one\n---',
    "c/b.md": "---\nsummary: Short\n---",
    "c/draft.md": "---\ndraft: true\n---",
}


def test_a_url_gives_a_sitemap_canonical_links_and_previews(write, tmp_path):
    write(PUBLISHED)
    files = build(tmp_path / "c", drafts=True).files
    listed = [each[0].text for each in ElementTree.fromstring(files["sitemap.xml"])]
    assert listed == [f"https://example.com/a&b/{each}" for each in ("", "b/", "%C3%A9%201/")]
    html, address = files["é 1/index.html"].decode(), "https://example.com/a&amp;b/%C3%A9%201/"
    assert f'<link rel="canonical" href="{address}">' in html
    assert f'"og:image" content="{address}screen.png"' in html
    assert "é 1/screen.png" in files
    assert '<meta name="description" content="A &#34;long&#34; one">' in html
    assert b'<meta name="description" content="Short">' in files["b/index.html"]
    for path in ("é 1/embed.html", "draft/index.html", "play.html"):
        assert b"example.com" not in files[path]


def test_a_scorm_package_does_not_name_the_url(write, runhere, tmp_path):
    write(PUBLISHED)
    assert runhere("site", "c", "-o", "out", "--scorm", "c.zip").status == 0
    assert b"example.com" in (tmp_path / "out/index.html").read_bytes()
    package = ZipFile(BytesIO((tmp_path / "c.zip").read_bytes()))
    pages = [name for name in package.namelist() if name.endswith((".html", ".xml"))]
    assert "course/b/index.html" in pages
    assert [name for name in pages if b"example.com" in package.read(name)] == []


def test_a_lesson_can_leave_the_chain(book):
    files = {"1.bas": BASIC, "2.bas": BASIC, "2.toml": "chain = false", "3.bas": BASIC}
    lessons = book(settings("chain = true") | files).lessons
    assert [each.previous_name for each in lessons] == ["", "", "2"]
