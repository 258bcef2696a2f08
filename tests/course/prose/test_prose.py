import codecs
import re
from contextlib import suppress
from urllib.parse import urljoin

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from markupsafe import escape

from runhere import Spectrum
from runhere.course.reading.files import MAX_BYTES
from runhere.errors import RunHereError
from support.tab import words

ASK = '10 INPUT n\n20 PRINT "got ";n\n'
LESSON = {
    "a.bas": ASK,
    "a.toml": 'previous = "_b.bas"\n[[try]]\nname = "It’s seven"\nkeys = "7\\n"',
    "_b.bas": "10 PRINT 1\n15 STOP\n",
}


@pytest.fixture
def main_of(built):
    def main(markdown, **files):
        html = built(LESSON | files | {"a.md": markdown})["a/index.html"]
        return html[html.index("<main") : html.index('<div class="extras">')]

    return main


def test_the_first_heading_is_the_title_and_the_only_h1(book, main_of):
    html = main_of("## The `title`\n\n# Listing")
    assert book({}).lessons[0].title == "The title"
    assert re.findall("<h1.*?>(.*)</h1>", html) == ["The <code>title</code>"]
    assert '<h2 id="to-listing">' in html


def test_a_title_in_the_settings_leaves_a_lower_heading_where_it_is(book, main_of):
    html = main_of("## Sources", **{"a.toml": 'title = "Short"'})
    assert re.findall(r"<h(\d).*?>(.*)</h", html)[:2] == [("1", "Short"), ("2", "Sources")]


def test_tables_footnotes_and_basic_are_drawn_with_no_inline_style(main_of):
    html = main_of(
        "|a|b|\n|-:|:-:|\n|1|2[^n]|\n\n```BASIC\n10 print 5\n```\n\n[^n]: A [note](#player)."
    )
    assert '<td class="right">1</td>' in html
    assert "style=" not in html
    assert '<span class="keyword">print' in html
    assert 'A <a href="#player">note</a>.' in html


def test_raw_html_stays_text_wherever_it_is(main_of):
    tag = "<img src=x onerror=alert(1)>"
    html = main_of(
        f"# {tag}\n{tag}\n\n::: question {tag}\n{tag}\n:::\n```basic\n10 REM {tag}\n```\n"
        "[a](javascript:alert(1))"
    )
    assert "<img src=x" not in html
    assert words(html).count(tag) == 5
    assert 'href="javascript' not in html


@pytest.mark.parametrize(
    ("written", "leads_to"),
    [
        ("b.md", "s/b/index.html"),
        ("B.BAS#Two-words", "s/b/index.html#to-two-words"),
        ("../a", "a/index.html"),
        ("/a.bas?keyboard", "a/index.html?keyboard"),
        ("../a.tap", "a/a.tap"),
        ("index.md", "s/index.html"),
        ("..", "index.html"),
        ("<../é 1.md>", "%C3%A9%201/index.html"),
        ("#own", "s/c/index.html#to-own"),
        ("../play.html", "play.html"),
        ("https://example.org/a.md", "https://example.org/a.md"),
    ],
)
def test_a_link_by_file_name_leads_to_the_page(built, written, leads_to):
    others = {"s/b.md": "# B\n## Two words", "s/b.bas": ASK, "a.bas": ASK, "é 1.md": ""}
    html = built(others | {"s/c.md": f"# Own\n[it]({written})"})["s/c/index.html"]
    assert urljoin("s/c/index.html", re.search('href="([^"]*)">it<', html)[1]) == leads_to


def test_pictures_and_other_files_are_published_with_the_page(built):
    files = {"s/a.md": "![x](<p/é 1.JPG>) [y](_more.bas)", "s/p/é 1.JPG": "1", "s/_more.bas": "2"}
    site = built(files | {"s/unused.png": "3"})
    assert [data for path, data in site.items() if data in (b"1", b"2", b"3")] == [b"1", b"2"]
    assert re.search(r'src="../../assets/\w+-%C3%A9-1.JPG" alt="x"', site["s/a/index.html"])


def test_the_player_comes_last_unless_a_block_places_it(main_of):
    last, placed = main_of("One.\n\nTwo."), main_of("One.\n\n::: run\nIts words.\n:::\nTwo.")
    assert last.index("Two.") < last.index('id="player"')
    order = [placed.index(each) for each in ("One.", 'id="player"', "Its words.", "Two.")]
    assert order == sorted(order)


def test_further_players_are_elements(main_of):
    html = main_of("::: run b.bas\n:::\n::: run a\n:::\n::: run\n:::", **{"b.bas": ASK})
    assert re.findall('<run-here lesson="(.*?)"', html) == ["../b/", "../a/"]
    assert html.count('id="player"') == 1


def test_a_page_of_prose_has_no_player_and_no_embed(built):
    site = built({"a.md": "Only words."})
    assert [path for path in site if path.startswith("a/")] == ["a/index.html"]
    assert "page.js" not in site["a/index.html"] + site["index.html"]


def test_changes_listing_and_keys(main_of):
    html = main_of("::: changes\n:::\n\n::: listing\n:::\n\n:::keys\nMore.\n:::")
    changes, source, keys = map(words, re.findall("(?s)<figure.*?</figure>", html))
    assert "Replace line 10. Add line 20. Delete line 15." in changes
    assert ASK + "15\n" in changes
    assert f'data-copy="{escape(ASK)}15\n"' in html
    assert source.strip() == ASK + "\nCopy"
    assert re.findall(r"[A-Z]+:|More", keys) == ["INPUT:", "More"]


def test_a_question_hides_its_explanation_and_may_hold_a_block(main_of):
    html = main_of(":::: question Why `n`?\nBecause.\n::: screen it's SEVEN\n:::\n::::")
    asked, hidden = re.search('(?s)"question">(.*?)<details>(.*?)</details>', html).groups()
    assert "Why <code>n</code>?" in asked
    assert words(hidden).split() == ["Show", "the", "explanation", "Because."]
    assert 'alt="got 7\n0 OK, 20:1"' in hidden


def test_a_screen_is_the_picture_after_its_try(built, write):
    site = built(LESSON | {"a.md": "::: screen It’s seven\n:::"})
    write({"same.bas": ASK.replace("INPUT", "CLS : INPUT")})
    same = Spectrum.open("same.bas")
    same.type("7\n")
    assert (
        site[re.search(r'"shot">\s*<img src="../(.*?)"', site["a/index.html"])[1]]
        == same.screen.png()
    )


SAVED = "# Café £1\n\n::: question Why?\nSo.\n:::\n"


@pytest.mark.parametrize(
    "content",
    [
        SAVED.replace("\n", "\r\n"),
        SAVED.replace("\n", "\r"),
        codecs.BOM_UTF8 + SAVED.encode(),
        SAVED.encode("utf-16"),
        SAVED.encode("cp1252"),
        "\n\n" + SAVED.replace("question", "Question").replace(":::\n", "::: \n"),
        SAVED.replace("é", "e\u0301").replace("# ", "#\xa0").replace(": q", ":\xa0q"),
        "---\nlayout: another\n---\n" + SAVED,
    ],
    ids=["crlf", "cr", "bom", "utf-16", "cp1252", "untidy", "pasted", "front matter"],
)
def test_a_page_reads_the_same_from_any_editor(main_of, content):
    assert main_of(content) == main_of(SAVED)


@pytest.mark.parametrize(
    ("markdown", "error"),
    [
        ("One\n`two\nthree` [a](gone.md)", '3:12: there is no "gone.md" in c'),
        ("\n|a|\n|-|\n|![](gone.png)|", '4:6: there is no file "gone.png" in c'),
        ("a[^1]\n\n[^1]: [b](aa.bas)", '3:11: there is no "aa.bas" in c; did you mean "a"?'),
        ("::: question [Why](gone.md)\nSo.\n:::", "1:20: there is no"),
        ("![](a.bas)", "1:5: a picture's name must end in"),
        ("[a](../../etc/passwd)", '1:5: "../../etc/passwd" is outside c'),
        ("[a](_draft.md)", "1:5: c/_draft.md is left out of the course"),
        ("## Rows\n[a](#row)", '2:5: that page has no heading #row; did you mean "rows"?'),
        ("[a](my page.md)", "1:5: a name with a space in it makes a link only if"),
        ("a[^1]", "1:2: this footnote is not written"),
        ("\n::: listng\n:::", '2:5: no block is called "listng"; did you mean "listing"?'),
        ("::: zzz\n:::", '1:5: no block is called "zzz"; there are run, changes,'),
        ("::: listing\n\nWords.", "1:1: this block is never closed"),
        ("::: listing\n\n::: keys\n:::", "1:1: this block is still open at row 3"),
        (":::: question Why?\n::: keys\n::::", "2:1: this block is never closed"),
        (":: question Why?\nSo.\n::", "1:1: a block opens and closes with three colons"),
        (b"a\n# Caf\x81 \x98 au lait", "2:6: this letter could not be read: save the file"),
        ("Words.\n:::", "2:1: no block is open here"),
        ("::: keys b\n:::", "1:5: keys takes nothing after its name"),
        ("::: question\nSo.\n:::", "1:5: question needs its question"),
        ("::: question Why?\n:::", "1:5: this question needs its explanation"),
        (
            "::: screen Its seven\n:::",
            '1:12: this page has no try or file called "Its seven"; did you mean',
        ),
        ("::: run gone\n:::", '1:9: there is no "gone" in c'),
        ("::: run /\n:::", "1:9: that page has no program to run"),
        ("> ::: run\n> :::", "1:7: the lesson's own player cannot be in a block"),
        ("# Café\n\nIt costs £5 – that’s all.".encode("cp1252"), "3:10: this letter could be"),
        ("# Café’s\n".encode() + "£5".encode("cp1252"), "2:1: this letter could not be read"),
        ("a\n\n<!-- b\n\nc", "3:1: this comment is never closed"),
        ("a\nb <!-- c\n\nd -->", "2:1: this comment does not end in its paragraph"),
        ("a <!-- b\nc --> [d](gone.md)", "2:11: there is no"),
        ("a\n\n" + "- " * 51 + "b", "3:1: this is nested too deep: the limit is 50 lists"),
        ("a\n" + "[^" * 6000, "2:1: over 50 square brackets are open here"),
        (f"[a]: #{'b' * 30_000}\n\n" + "[a] " * 7000, "3:1: by here the page's links come to over"),
        ("|a" * 500 + "\n" + "|-" * 500 + "\na" * 200, "101:1: by here the page has over 50,000"),
        ("::: listing\n:::\n" * 21, "41:5: a page may have 20 listing blocks at most"),
        (b"\x89PNG\r\n\x1a\n\0\1\2\3\4\5", " is not text"),
        ("a" * (MAX_BYTES + 1), " is too big: the limit is 200,000 bytes"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_fault_names_its_file_row_and_cause(faults, markdown, error):
    [found] = faults(LESSON | {"_draft.md": "", "a.md": markdown})
    assert found.removeprefix("c/a.md").removeprefix(":").startswith(error)


@pytest.mark.parametrize("block", ["run", "listing", "changes", "keys", "screen one"])
def test_a_block_about_the_program_needs_one(faults, block):
    [found] = faults({"a.md": f"::: {block}\n:::"})
    assert "has no" in found


def test_changes_needs_a_step_before(faults):
    [found] = faults({"a.bas": ASK, "a.md": "::: changes\n:::"})
    assert found == 'c/a.md:1:5: changes needs two files, or previous = "LESSON" in the settings'


PIECES = [*"\n\n\n>-|`# ", "    ", ":::", "::::", "::: run", "::: keys", ":::: question Q", "[^1]"]
PIECES += ["[^1]: ", "[a](", "![a](", ")", "a.md", "#a", "%00", "?", "```basic", "---", "\n:::\n"]
PIECES += ["<!--", "-->", "- "]


@settings(max_examples=120, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_markdown_gives_a_page_or_our_own_error(built, markdown):
    with suppress(RunHereError):
        assert "\0" not in built({"a.toml": 'rules = "match"', "a.md": markdown})["a/index.html"]


def test_a_link_to_a_player_or_tape_that_is_not_there_is_broken(faults):
    files = {"a.md": "[a](#player)\n[b](b.tap)", "b.bas": "10 ?", "b.toml": "broken = true"}
    assert [found[:11] for found in faults(files)] == ["c/a.md:1:5:", "c/a.md:2:5:"]


def test_a_lower_heading_in_mid_page_stays_where_it_is(main_of):
    html = main_of("Before.\n\n## How\n\nAfter.")
    assert re.search('(?s)<h1>How</h1>.*Before.*<h2 id="to-how">How</h2>.*After', html)


def test_what_would_be_left_out_is_warned_of(book, capsys):
    book({"a.md": "b[1][2] and [see][nope]\n\n[^1]: Unread.", "b.md.txt": "", "c.markdown": ""})
    places = re.findall("(?m)^c/(.*): warning", capsys.readouterr().err)
    assert places == ["b.md.txt", "c.markdown", "a.md:1:13", "a.md:3:1"]


@pytest.mark.parametrize(
    "markdown",
    [
        "One <!-- PRIVATE --> two",
        "One <!-- PRIVATE\n[PRIVATE](gone.md) --> two",
        "One\n<!-- PRIVATE\n\n# PRIVATE\n::: run\n```\n--> two",
        "<!-- PRIVATE -->One\n\n<!---->two",
        "- One\n\n  <!-- PRIVATE\n\n  PRIVATE -->\n- two",
        "> One\n> <!-- PRIVATE\n> PRIVATE -->\n> two",
        "|One|\n|-|\n|two <!-- PRIVATE -->|",
        "[One <!-- PRIVATE ] -->](#player) two",
    ],
)
def test_a_comment_is_dropped_and_the_words_around_it_stay(main_of, markdown):
    html = main_of(f"# Title <!-- PRIVATE -->\n\n{markdown}")
    assert "PRIVATE" not in html
    assert re.search(r"Title\s+One\s+two\s", words(html))


def test_a_comment_in_code_or_after_a_backslash_is_shown(main_of):
    assert (
        words(main_of("`<!-- a -->` \\<!-- a -->\n```\n<!-- a -->\n```")).count("<!-- a -->") == 3
    )


@pytest.mark.parametrize(
    "inside",
    ["```text\n:::\n```", "~~~~\n:::\n~~~\n~~~~", "- a\n  ```\n  :::\n  ```", "<!--\n:::\n-->"],
)
def test_colons_in_a_fence_or_a_comment_do_not_close_a_block(main_of, inside):
    html = main_of(f"::: question Why?\n{inside}\n\nThree colons.\n:::\nAfter.")
    hidden, shown = html.split("</details>", 1)
    assert ("Three colons." in hidden, "After." in shown) == (True, True)


@pytest.mark.parametrize("ending", ["- So.\n:::", "- So.\n  :::", "> So.\n:::", "|So.|\n|-|\n:::"])
def test_a_block_closes_straight_after_a_list_a_quotation_or_a_table(main_of, ending):
    hidden, shown = main_of(f"::: question Why?\n{ending}\nAfter.").split("</details>", 1)
    assert ("So." in hidden, "After." in shown) == (True, True)


@pytest.mark.parametrize("opening", ["These words open it.", "Note: these words open it."])
def test_words_between_two_rules_are_not_front_matter(main_of, opening):
    assert f"<hr>\n<p>{opening}</p>\n<hr>" in main_of(f"---\n\n{opening}\n\n---\n\n# Title")


def test_an_anchor_keeps_its_combining_marks(main_of):
    assert 'id="to-हिन्दी-पाठ"' in main_of("# A\n## हिन्दी पाठ\n[a](#हिन्दी-पाठ)")


def test_the_deepest_list_keeps_its_text_and_the_rest_of_the_page(main_of):
    assert re.search(r"last\s+The rest\.", words(main_of("- " * 50 + "last\n\nThe rest.")))


def test_no_control_code_reaches_a_page(built):
    settings = 'title = "a\\u001b[2Jb"\nsummary = "c\\u0007"\n[[try]]\nname = "d\\u009b"'
    source = " org 32768 ; \x1b\n ret"
    site = built({"a.asm": source, "a.toml": settings, "a.md": "e\x08f `\x7f` \x1a"})
    pages = "".join(html for path, html in site.items() if path.endswith(".html"))
    assert re.findall("[\0-\x08\x0b-\x1f\x7f-\x9f]", pages) == []
