"""What `runhere embed` passes, and what it reports."""

from pathlib import Path

import pytest

from runhere.embed.page import MAX_PAGE_BYTES

HELLO = '<pre>10 PRINT "Hello"</pre>'
ASKS = '<pre>10 INPUT a$: PRINT a$;"!"</pre>'
STOPS = "<pre>10 PRINT 1\n20 PRINT nothing</pre>"
REFUSED = "<pre>10 PRINT 1\n20 PRNT 2</pre>"
LOOPS = '<pre>10 PRINT AT 0,0;"Go": LET a=RND: GO TO 10</pre>'
BESIDE = {
    "part/hi.bas": '10 PRINT "Hi"',
    "bad.bas": "10 PRNT 1",
    "play/one/embed.html": "runtime/abc/worker.js",
    "play/old/embed.html": "runtime/old/worker.js",
}


def element(attributes=""):
    return f"<run-here {attributes}></run-here>"


GOOD = [
    HELLO + element('expect=Hello class=a style="" title=a data-key=a lang=en onclick=a id=a open'),
    ASKS + element('keys="Ada{ENTER}" expect="Ada!"'),
    STOPS + element("broken"),
    REFUSED + element("broken=true"),
    HELLO + element("broken expect=Goodbye"),
    LOOPS + element("expect=Go"),
    f"<run-here><p>Try this.</p>{HELLO}</run-here>",
    f"{HELLO}<run-here>This needs JavaScript.</run-here>",
    element("src='h%69.bas?v=2' expect=Hi"),
    element("src=/part/hi.bas"),
    element("src=https://example.invalid/a.tap"),
    element("src=//example.invalid/a.tap"),
    element("lesson=../play/one/"),
    element("lesson=../play/one/index.html"),
]
BAD = {
    element(): "there is no code block before",
    REFUSED + element(): "snippet 1, row 2: ",
    STOPS + element(): 'row 2: the program stops with "2 Variable not found',
    "<pre>10 PRINT 1\n10 PRINT 2</pre>" + element(): "row 2: ",
    "<pre> </pre>" + element(): "its code block is empty",
    HELLO + element("expect=Goodbye"): "Goodbye",
    HELLO + element("expect"): "expect is empty",
    "<pre>10 INPUT a: PRINT 1/a</pre>" + element("keys=0{ENTER}"): "6 Number too big",
    HELLO + element("broken"): "it is marked `broken`, but it runs with no error",
    STOPS + element("broken=false"): "broken takes no value",
    HELLO + element("keys={ENTR}"): "keys has a fault",
    HELLO + element("language=c"): 'language must be "basic" or "asm"',
    HELLO + element("expects=Hello"): 'did you mean "expect"?',
    HELLO + element("lang=basic"): 'did you mean "language"?',
    f"{HELLO}<p><run-here></p>": "is not closed",
    f"<div>{HELLO}<run-here></div></run-here>": "is not closed",
    f"{HELLO}<run-here />": "close itself",
    f"<p><run-here></p>{HELLO}<p></run-here></p>": "Markdown has ended a paragraph",
    f"{HELLO}<run-here>\n```\n10 STOP\n```\n</run-here>": "Markdown has not made a code block",
    element("src=gone.tap"): "leads to s/part/gone.tap, and there is no such file",
    element("src=/docs/part/hi.bas"): "give that with --base",
    element("src=../bad.bas"): "snippet 1, bad.bas, row 1: ",
    element("src=hi.bas expect=Hello"): "Hello",
    element("src=file:///a.tap"): "is not an address on the web",
    element("src=a%00.tap"): "is not an address on the web",
    element("src=hi.bas lesson=a"): "both src and lesson",
    element("lesson=gone"): "leads to s/part/gone/embed.html",
    element("lesson=../play/old"): "run `runhere site` again",
    element("lesson=../play/one broken"): "do not apply to a lesson",
}


def test_good_snippets_pass(embed):
    result = embed(BESIDE | {f"part/{at}.html": html for at, html in enumerate(GOOD)})
    assert (result.status, result.err) == (0, "")
    assert result.out.startswith("Found 14 snippets in 14 pages, and played 10.")


def test_all_mistakes_are_reported_together_and_nothing_is_changed(embed):
    pages = {f"part/{at}.html": html for at, html in enumerate(BAD)} | {"good.html": GOOD[0]}
    result = embed(BESIDE | pages)
    reports = result.err.replace("\n  ", " ").splitlines()
    assert (result.status, len(reports)) == (1, len(BAD))
    for at, cause in enumerate(BAD.values()):
        [report] = [each for each in reports if each.startswith(f"s/part/{at}.html:")]
        assert cause in report
    assert not Path("s/runhere").exists()
    assert Path("s/good.html").read_text() == GOOD[0]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_mistake_names_the_page_the_snippet_and_both_rows(embed, ending):
    html = f"{HELLO}\n{element()}\n{REFUSED}\n{element()}".replace("\n", ending)
    first, row, caret = embed({"a.html": html}).err.splitlines()
    assert first.startswith("s/a.html:5: snippet 2, row 2: ")
    assert (row, caret) == ("  20 PRNT 2", "     ^")


def test_addresses_from_the_hosts_top_follow_the_base(embed):
    html = element("src=/docs/part/hi.bas expect=Hi") + element("src=/part/hi.bas")
    result = embed(BESIDE | {"a.html": html}, "--base", "/docs")
    assert result.err == (
        's/a.html:1: warning: snippet 2: "/part/hi.bas" is outside s, so it is not checked\n'
    )
    assert "and played 1." in result.out
    assert embed({}, "--base", "https://example.invalid/docs").status == 2


def test_addresses_start_from_a_pages_base(embed):
    html = "<base href=/part/>" + element("src=hi.bas expect=Hi")
    assert "and played 1." in embed(BESIDE | {"a.html": html}).out


def test_a_claim_that_cannot_be_checked_is_a_warning(embed, write):
    write({"secret.bas": "10 PRNT"})
    html = element("src=../secret.bas") + element("src=https://example.invalid/a.tap expect=A")
    result = embed({"a.html": html})
    assert (result.status, result.err.count("so it is not checked")) == (0, 2)


def test_a_page_that_is_too_big_is_refused_only_if_it_has_the_element(embed):
    padding = " " * MAX_PAGE_BYTES
    result = embed({"a.html": HELLO + element() + padding, "b.html": padding + HELLO})
    assert result.err == "s/a.html is too big: the limit is 16,777,216 bytes\n"


def test_tags_that_are_nested_without_end_are_refused(embed):
    result = embed({"a.html": f"<pre>{'<b>' * 1100}</pre>{element()}"})
    assert result.err == "s/a.html: its tags are nested too deeply to be read\n"
