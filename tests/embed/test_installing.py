"""What `runhere embed` writes, and what it leaves alone."""

import re
from pathlib import Path

import pytest

from runhere.course.publish.output import publish

BEFORE = '<p>{word}\r\n<pre>10 PRINT "£"</pre>\r<RUN-HERE title="a>b" expect=£ id=it\'s\n>'
AFTER = "</RUN-HERE>\n<pre>10 STOP</pre><run-here></run-here>{word}"
PAGE = "<pre>10 PRINT 1</pre><run-here></run-here>"


def scripts(name):
    return re.findall(r'<script defer src="(.*?)\?[0-9a-f]+">', Path("s", name).read_text())


def everything():
    files = filter(Path.is_file, Path("s").rglob("*"))
    return {path: path.read_bytes() for path in files}


@pytest.mark.parametrize(
    ("encoding", "start", "word"),
    [
        ("utf-8", "", "žluť 🙂"),
        ("utf-8", "\ufeff<meta charset=latin1>", "žluť"),
        ("utf-8", "<meta charset=utf-16>", "žluť"),
        ("utf-8", "<meta charset=nonsense>", "žluť"),
        ("utf-8", "<meta charset=utf-8>", "\udcff\udce2"),  # with bytes that mean nothing
        ("utf-16-le", "\ufeff", "žluť 🙂"),
        ("utf-16-be", "\ufeff", "žluť"),
        ("cp1252", "", "café"),
        ("cp1252", '<meta charset="ISO-8859-1">', "€"),
        ("shift_jis", "<meta charset=shift_jis>", "表示"),
        ("iso2022_jp", "<meta charset=iso-2022-jp>", "七時"),
    ],
)
def test_a_page_gains_one_tag_and_no_other_byte_changes(embed, encoding, start, word):
    def encoded(tag):
        text = start + BEFORE.format(word=word) + tag + AFTER.format(word=word)
        return text.encode(encoding, "surrogateescape")

    assert embed({"a/b/c.HTM": encoded("")}).status == 0
    written = Path("s/a/b/c.HTM").read_bytes()
    [version] = re.findall(r"\.js\?(\w+)", written.decode(encoding, "replace"))
    assert written == encoded(f'<script defer src="../../runhere/runhere.js?{version}"></script>')
    assert embed({}).status == 0
    assert Path("s/a/b/c.HTM").read_bytes() == written


def test_a_second_run_changes_nothing_and_a_later_one_drops_what_is_stale(embed):
    plain = "<p>&lt;run-here&gt; loads runhere.js<!-- <run-here> -->"
    embed({"a.html": PAGE, "plain.html": plain, "runhere/index.html": PAGE})
    first = everything()
    assert embed({}).status == 0
    assert everything() == first
    assert Path("s/plain.html").read_text() == plain
    assert scripts("runhere/index.html") == ["../runhere/runhere.js"]

    [stored] = Path("s/runhere/assets/abc").iterdir()
    changed = PAGE.replace("PRINT 1", "PRINT 2")
    embed({"a.html": changed, "runhere/index.html": changed})
    [newer] = Path("s/runhere/assets/abc").iterdir()
    assert newer != stored


def test_an_old_tag_is_brought_up_to_date_even_after_a_minifier(embed):
    old = PAGE.replace("></run", "><script src=../runhere/runhere.js?0a defer></script></run")
    embed({"old.html": PAGE + old, "new.html": PAGE + PAGE})
    assert Path("s/old.html").read_text() == Path("s/new.html").read_text()


def test_a_page_with_its_authors_tag_gets_no_other(embed):
    own = '<script src="/runhere/runhere.js" defer></script>'
    assert embed({"empty.html": own}).status == 0  # Its elements may be drawn by a script.
    assert Path("s/runhere/runhere.js").exists()
    embed({"a.html": PAGE})
    embed({"a.html": own + Path("s/a.html").read_text()})
    assert Path("s/a.html").read_text() == own + PAGE


def test_pages_with_no_fixed_depth_load_the_script_from_the_hosts_top(embed):
    result = embed({"404.html": PAGE, "part/a.html": f"<base href=/other/>{PAGE}"})
    assert result.err.count("give --base") == 2
    assert scripts("404.html") == ["/runhere/runhere.js"]
    assert not embed({}, "--base", '/my "docs"/').err
    assert scripts("404.html") == scripts("part/a.html") == ["/my%20%22docs%22/runhere/runhere.js"]


def test_a_folder_with_no_element_is_refused(embed, runhere):
    result = embed({"a.html": "<!-- raw HTML omitted -->"})
    assert (result.status, list(everything())) == (1, [Path("s/a.html")])
    assert "no page here has a <run-here> element" in result.err
    assert runhere("embed", "gone").err == "gone is not a folder\n"


def test_a_course_in_the_folder_is_left_alone(embed):
    course = [("index.html", b"<run-here></run-here>")]
    publish(course, Path("s/play"))
    assert embed({"a.html": PAGE}).status == 0
    assert Path("s/play/index.html").read_bytes() == course[0][1]
    publish(course, Path("s/runhere"))
    assert "holds a course" in embed({}).err


def test_someone_elses_file_is_not_replaced(embed):
    assert "in the way" in embed({"a.html": PAGE, "runhere/play.html": "Mine"}).err
    assert Path("s/a.html").read_text() == PAGE


def test_links_are_not_followed(embed, write):
    write({"away/a.html": PAGE, "s/v2/a.html": PAGE})
    Path("s/v2/a.html").chmod(0o640)
    for name, target in {"latest": "v2", "out": "../away", "b.html": "../away/a.html"}.items():
        Path("s", name).symlink_to(target)
    result = embed({})
    assert (result.status, result.err.count("this link leads out of s")) == (0, 2)
    assert scripts("latest/a.html") == ["../runhere/runhere.js"]
    assert Path("s/v2/a.html").stat().st_mode & 0o777 == 0o640
    Path("s/runhere").rename("elsewhere")
    Path("s/runhere").symlink_to("../away")
    assert "is a link that leads out" in embed({}).err
    assert [path.read_text() for path in Path("away").iterdir()] == [PAGE]


def test_words_translate_the_element(embed, write):
    write({"cs.toml": 'language = "cs"\n[words]\nedit = "Upravit"', "bad.toml": "[words]\nedt='a'"})
    embed({"a.html": PAGE})
    english = Path("s/a.html").read_text()
    assert embed({}, "--words", "cs.toml").status == 0
    assert "Upravit" in Path("s/runhere/runhere.js").read_text()
    assert Path("s/a.html").read_text() != english
    assert embed({}, "--words", "bad.toml").err.startswith("bad.toml:2:1: the page has no word")
