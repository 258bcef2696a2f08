import gzip
import re
from html.parser import HTMLParser
from urllib.parse import unquote, urljoin

import pytest

from runhere.course.pages import site_files
from runhere.course.reading.folder import Folder
from runhere.languages.basic.editing.changes import merge
from support.courses import checked_course
from support.listings import tape_of_listing
from support.tab import our_site, words

MARKUP = "<img src=x onerror=alert(1)>'&"


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html.decode())

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))


def pages(site):
    return {path: Tags(html).found for path, html in site.items() if path.endswith(".html")}


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    (folder / "é #1 & 100%.bas").write_text(f'10 PRINT "{MARKUP}"\n20 REM {MARKUP}\n', "utf-8")
    (folder / "é #1 & 100%.toml").write_text(
        f'title = "{MARKUP}"\nsummary = "{MARKUP}"\nbuttons = "<\\"&"\n'
        f'[[try]]\nname = "{MARKUP}"\nexpect = ["{MARKUP}"]\n'
    )
    (folder / "long.bas").write_text("".join(f"{n} LET a{n}={n * n}\n" for n in range(1, 900)))
    return dict(site_files(checked_course(Folder(folder)), "hash"))


def test_every_link_is_relative_and_leads_to_a_file(awkward):
    for site in (our_site(), awkward):
        for path, tags in pages(site).items():
            for link in (each.get("href") or each.get("src") for _, each in tags):
                if link and "runtime/" not in link:
                    target = urljoin(path.replace("%", "%25").replace("#", "%23"), link)
                    file, _, fragment = target.partition("#")
                    file = file.partition("?")[0]
                    assert unquote(file) in site
                    if fragment and not fragment.startswith("listing="):
                        assert f'id="{unquote(fragment)}"' in site[unquote(file)].decode()


def test_no_page_has_an_id_twice():
    for tags in pages(our_site()).values():
        ids = [attributes["id"] for _, attributes in tags if "id" in attributes]
        assert len(ids) == len(set(ids))


def test_an_authors_markup_stays_text(awkward):
    for tags in pages(awkward).values():
        assert not any("onerror" in attributes for _, attributes in tags)
    assert words(awkward["é #1 & 100%/index.html"].decode()).count(MARKUP) >= 6


def test_the_first_screen_and_button_need_at_most_40_kb(awkward):
    for site in (our_site(), awkward):
        for path in (path for path in site if path.endswith("embed.html")):
            html = re.sub('<img[^>]* loading="lazy">', "", site[path].decode())  # hidden at first
            named = re.findall('(?:src|href)="[./]*(assets/.*?)"', html)
            assert {name.rpartition(".")[2] for name in named} >= {"css", "js"}
            needed = [site[name] for name in (path, *named)]
            assert sum(len(gzip.compress(data)) for data in needed) < 40_000


def test_what_pages_run_and_show_changes_its_name_with_its_content(built):
    files = {"a.md": "::: screen it\n:::", "a.toml": '[[try]]\nname = "it"\nexpect = ["1"]'}
    old, new = (built(files | {"a.bas": f"10 PRINT {number}"}) for number in (12, 13))
    changed = {path for path in old.keys() & new.keys() if old[path] != new[path]}
    fixed_names = {"a/a.tap", "a/screen.png", "course/search.json"}
    assert {path for path in changed if not path.endswith(".html")} == fixed_names
    for site in (old, new):
        program = re.search(r'"program": "../(assets/\w+/a.tap)"', site["a/embed.html"])[1]
        assert site[program] == site["a/a.tap"]


def test_a_lesson_page_tells_its_step_and_its_new_keywords():
    html = our_site()["three/index.html"].decode()
    assert "Replace line 240. Add lines 50, 250–360, 1100–" in html
    assert '<div id="line-240" class="replaced"' in html
    assert '<div id="line-1140" class="added"' in html
    assert "DATA: extended mode, then D" in words(html)
    assert "PRINT: " not in words(html)


def test_a_steps_lines_pasted_into_the_step_before_make_the_step(tapes):
    html = our_site()["three/index.html"].decode()
    lines = words(re.search(r'id="step-lines"[^>]*>(.*?)</textarea>', html, re.DOTALL)[1])
    merged = merge((tapes / "three-board.bas").read_text(), lines)
    assert tape_of_listing(merged, "three.bas") == our_site()["three/three.tap"]


def test_every_page_with_the_rom_carries_amstrads_condition():
    for path, html in our_site().items():
        if path.endswith(".html") and path != "match/embed.html":
            assert b"Amstrad allow" in html


def test_a_hint_is_text_with_code_in_it(built):
    site = built({"a.bas": "10 ?", "a.toml": 'broken = true\nhints = ["n*2*3 <b> `a<b`"]'})
    assert "n*2*3 &lt;b&gt; <code>a&lt;b</code>" in site["a/index.html"]
