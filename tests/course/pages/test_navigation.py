import re
from urllib.parse import urljoin

from support.tab import words

STOP = "10 STOP"


def part(html, start):
    return re.search(f'(?s){start}.*?(?=</nav>|<div class="foot">)', html)[0]


def test_next_and_previous_pass_through_every_page_in_order(built):
    site = built({"a.md": "", "s/b.bas": STOP, "s/t/c.md": "", "z.md": ""})
    pages = [
        "index.html",
        *(f"{name}/index.html" for name in ("a", "s", "s/b", "s/t", "s/t/c", "z")),
    ]

    def way(page, rel):
        link = re.search(f'rel="{rel}" href="(.*?)"', site[page])
        return link and urljoin(page, link[1])

    assert [way(page, "next") for page in pages] == [*pages[1:], None]
    assert [way(page, "prev") for page in pages] == [None, *pages[:-1]]


def test_a_page_says_where_it_is_and_opens_only_its_own_way_in_the_contents(built):
    files = dict.fromkeys(["s/a.md", "s/b.md", "s/t/c.md", "u/d.md"], "")
    html = built(files | {"s/index.md": "# Set"})["s/b/index.html"]
    assert re.findall("<li>(?:<a.*?>)?(.*?)<", part(html, '<nav class="trail"')) == [
        *("c", "Set", "Lesson 2 of 4")
    ]
    contents = part(html, '<div class="pages"')
    assert words(contents).split() == ["Set", "a", "b", "t", "u"]
    assert 'aria-current="page">b<' in contents


def test_the_contents_list_a_page_s_own_headings_as_text(built):
    prose = "# A\n## One `<b>`\n### Two\n#### Three\n::: details More\n## Folded\n:::"
    site = built({"a.md": prose, "b.md": ""})
    assert re.findall(
        'href="#(.*?)">(.*?)</a>', part(site["a/index.html"], '<div class="pages"')
    ) == [
        ("to-one-b", "One &lt;b&gt;"),
        ("to-two", "Two"),
    ]
    assert "Two" not in site["b/index.html"]


def test_the_home_page_of_a_long_course_lists_its_sections(built):
    site = built({f"s{s}/{n}.md": "" for s in range(3) for n in range(50)})
    listed = part(site["index.html"], '<nav id="contents"')
    assert (listed.count("<li>"), listed.count("50 lessons")) == (3, 3)
    assert part(site["s1/index.html"], '<nav id="contents"').count("<li>") == 50
    near = words(part(site["s1/25/index.html"], '<div class="pages"')).split()
    assert near[2:-1] == ["All", "50…", *map(str, range(10, 41)), "All", "50…"]


def test_the_home_page_plays_the_first_program_that_is_no_exercise(built):
    files = {"a.md": "", "b.bas": "10 ?", "b.toml": "broken = true", "s/c.bas": STOP}
    assert re.search(r'"program": "assets/\w+/c.tap"', built(files)["index.html"])
    html = built({"z.bas": STOP, "index.md": "One.\n::: run z\n:::\nTwo."})["index.html"]
    assert html.index("One.") < html.index('/z.tap"') < html.index("Two.")
