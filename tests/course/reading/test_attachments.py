import re
from pathlib import Path

import pytest

LOOK = 'version = 2\nstylesheet = "_look/own.css"\nlogo = "_look/logo.svg"\nlanguage = "pt-BR"'


def test_a_course_has_its_own_stylesheet_logo_language_and_words(built):
    css = (
        '/* url(no) */ a{background:url( "../a b.png" )} b{x:url(#f);y:url(https://example.org/f)}'
    )
    site = built(
        {"course.toml": LOOK + '\n[words]\ncontents = "<Índice>"', "s/a.bas": "10 STOP"}
        | {"_look/own.css": css, "_look/logo.svg": "<svg/>", "a b.png": "picture"}
    )
    for path in ("s/a/index.html", "s/a/embed.html", "index.html", "play.html"):
        assert '<html lang="pt-BR">' in site[path]
        last = re.findall(r'stylesheet" href="[./]*(.*?)"', site[path])[-1]
        assert last.endswith("-own.css")
    assert site["assets/" + re.search('"(.*)"', site[last].decode())[1]] == b"picture"
    assert site[last].endswith(b"url(#f);y:url(https://example.org/f)}")
    assert site[re.search(r'<img src="(.*?)"', site["index.html"])[1]] == b"<svg/>"
    assert "&lt;Índice&gt;</button>" in site["s/index.html"]


@pytest.mark.parametrize(
    ("setting", "error"),
    [
        ('logo = "lgo.png"', '2:1: there is no file "lgo.png" in c; did you mean "logo.png"?'),
        ('logo = "own.css"', "2:1: a picture's name must end in"),
        ('logo = "../logo.png"', '2:1: "../logo.png" is outside c'),
        ('stylesheet = "logo.png"', "2:1: a stylesheet's name must end in .css"),
        ('stylesheet = "own.css"', '2:1: c/own.css:2:9: there is no file "f.woff2"'),
        ('language = "Czech"', "2:1: language must be a language's code"),
        ('[words]\ncontent = "a"', "3:1: "),
    ],
)
def test_a_fault_in_the_look_names_its_row(faults, setting, error):
    files = {"a.md": "", "logo.png": "", "own.css": "\na{b:url(f.woff2)}"}
    [found] = faults(files | {"course.toml": f"version = 2\n{setting}"})
    assert found.startswith(f"c/course.toml:{error}")


def test_a_link_in_the_folder_does_not_publish_what_is_outside_it(write, faults):
    write({"private.png": "", "c/a.md": "![](a.png)"})
    Path("c/a.png").symlink_to("../private.png")
    assert faults({}) == ['c/a.md:1:5: "a.png" is outside c: move it inside']


def test_an_imported_stylesheet_is_read_in_the_same_way(built, faults):
    files = {"course.toml": 'version = 2\nstylesheet = "a.css"', "a.md": "", "s/p.png": "picture"}
    site = built(files | {"a.css": '@import "s/b.css";', "s/b.css": "a{b:url(p.png?1)}"})
    assert b"picture" in site.values()
    [found] = faults(files | {"s/b.css": "@import url(../a.css);"})
    assert found.endswith("c/s/b.css:1:13: c/a.css imports itself")
