"""The blocks that show or run a program, and the fences that run."""

import json
import re
import wave
from io import BytesIO

import pytest
from PIL import Image

from support.tab import words

STEPS = "# the first\n10 FOR n=1 TO 2\n20    PRINT n\n# round again\n30 NEXT n\n40 STOP\n"
SHOWN = "10 FOR n=1 TO 2\n20    PRINT n\n30 NEXT n\n40 STOP\n"
SOURCE = "  org 32768\nstart: call draw\n  ret\n\ndraw: ld a,1\n  ret\n\ndata: db 1\n"
SMILE = '10 FOR n=0 TO 7: POKE USR "b"+n,129+n: NEXT n\n20 PRINT "\\b"\n# dialect: zmakebas\n'
FILES = {
    "_steps.bas": STEPS,
    "_more.bas": STEPS.replace("TO 2", "TO 3").replace("40 STOP\n", ""),
    "_typo.bas": STEPS.replace("NEXT", "NXT"),
    "_code.asm": SOURCE,
    "_smile.bas": SMILE,
    "_ask.bas": '10 INPUT n: PRINT AT 2,4;"got ";n: BEEP .5,n',
    "_two words.txt": "one\n<two>\nthree\n",
}


@pytest.fixture
def site(built):
    return lambda markdown, **files: built(FILES | {"a.md": markdown} | files)


@pytest.fixture
def error(faults):
    def only(markdown, **files):
        return "\n".join(faults(FILES | {"a.md": markdown} | files))

    return only


def listings(html):
    return [words(each) for each in re.findall("(?s)<pre class.*?</pre>", html)]


def file_of(site, tag):
    return site[re.search(f'<{tag} src="../([^"]*)"', site["a/index.html"])[1]]


@pytest.mark.parametrize(
    ("argument", "shown"),
    [
        ("_steps.bas", SHOWN),
        ("_steps.bas 15-30", "20    PRINT n\n30 NEXT n\n"),
        ("_STEPS.bas 20", "20    PRINT n\n"),
        ("_steps.bas 30 – ", "30 NEXT n\n40 STOP\n"),
        ("_typo.bas 30-30", "30 NXT n\n"),
        ("_code.asm 2-3", "start: call draw\n  ret\n"),
        ("_code.asm Start-draw", "start: call draw\n  ret\n\ndraw: ld a,1\n"),
        ("_code.asm draw data", "draw: ld a,1\n  ret\n\ndata: db 1\n"),
        ("_code.asm draw", "draw: ld a,1\n  ret\n"),
        ("_two words.txt", "one\n<two>\nthree\n"),
        ("“_two words.txt” 2", "<two>\n"),
    ],
)
def test_a_listing_shows_a_part_of_any_file_as_it_was_written(site, argument, shown):
    assert listings(site(f"::: listing {argument}\n:::")["a/index.html"]) == [shown]


def test_a_range_alone_is_of_the_pages_own_program(site):
    html = site("::: listing -20\n:::\n::: listing\n:::", **{"a.bas": STEPS})["a/index.html"]
    assert listings(html) == ["10 FOR n=1 TO 2\n20    PRINT n\n", SHOWN]


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ("listing _steps.bas 50-60", "no line in that range: its lines run from 10 to 40"),
        ("listing _steps.bas 40-10", "runs backwards"),
        ("listing _steps.bas a-b", "named by line numbers"),
        ("listing _code.asm 1-99", "there is no row 99"),
        ("listing _code.asm start-drw", 'no label "drw"; did you mean "draw"?'),
        ("listing _code.asm 1-2-3", "is no range"),
        ("listing 10-20", "this page has no program: name a file after listing"),
        ("listing ../secret.bas", "is outside"),
        ("changes _steps.bas", "this page has no program"),
        ("changes _steps.bas _gone.bas", 'there is no "_gone.bas"'),
        ("screen _ask.bas zom=2", 'did you mean "zoom"?'),
        ("screen _ask.bas zoom=99", "zoom must be a number from 1 to 16"),
        ("screen _ask.bas crop=0,0-24,31", "within 0,0-23,31"),
        ('screen _ask.bas keys="1', "never closed"),
        ("screen _ask.bas keys={NOPE}", "keys has a fault"),
        ("screen _typo.bas", "this program has a mistake"),
        ("sound _steps.bas", "makes no sound"),
        ("graphics _steps.bas", "defines no UDG"),
        ("graphics _smile.bas letters=x", "from a to u"),
        ("figure _steps.bas", "must end in one of"),
        ("run _steps.bas expect=9", "9"),
        ("details Empty", "is empty"),
    ],
)
def test_a_mistake_is_named_at_its_block(error, block, cause):
    found = error(f"# Title\n\n::: {block}\n:::")
    assert re.search(f"c/a.md:3:[0-9]+: .*{re.escape(cause)}", found), found


def test_any_two_files_are_compared(site):
    pairs = "_steps.bas _more.bas", "_typo.bas _steps.bas", "_code.asm _new.asm"
    blocks = "".join(f"::: changes {pair}\n:::\n" for pair in pairs)
    html = site(blocks, **{"_new.asm": SOURCE.replace("a,1", "a,2")})["a/index.html"]
    assert listings(html)[:2] == ["10 FOR n=1 TO 3\n40\n", "30 NEXT n\n"]
    assert "Replace line 10. Delete line 40." in html
    assert re.search("<del>.*a,.*1.*\n</del><ins>.*2", html)


def test_a_long_step_is_written_as_ranges_and_may_mend_a_broken_listing(site):
    added = "".join(f"{number} REM\n" for number in (21, 22, 23, 24, 50, 60))
    files = {"a.bas": STEPS + added, "a.toml": 'previous = "typo"'}
    files |= {"typo.bas": FILES["_typo.bas"], "typo.toml": "broken = true"}
    html = site("::: changes\n:::", **files)["a/index.html"]
    assert "Replace line 30. Add lines 21–24, 50, 60." in html


def test_a_screen_is_made_by_running_any_program_and_can_be_cropped(site):
    files = site('::: screen _ask.bas keys="7{ENTER}" crop=2,4-2,8 zoom=4\n:::')
    assert Image.open(BytesIO(file_of(files, "img"))).size == (40, 8)
    assert re.search('width="160" height="32"[^>]* alt="got 7"', files["a/index.html"])


def test_a_trys_screen_takes_options_and_its_name_may_look_like_one(site):
    toml = '[[try]]\nname = "With n=3"\nkeys = "3\\n"\n[[try]]\nname = "Four"\nkeys = "4\\n"'
    own = {"a.bas": FILES["_ask.bas"], "a.toml": toml}
    html = site("::: screen With n=3\n:::\n::: screen four zoom=2\n:::", **own)["a/index.html"]
    assert re.findall(r'width="(\d+)"[^>]* alt="got (.)', html) == [("320", "3"), ("640", "4")]


def test_a_sound_is_what_the_program_plays(site, error):
    files = site("::: sound _ask.bas keys=9{ENTER}\n:::")
    with wave.open(BytesIO(file_of(files, "audio"))) as sound:
        assert 0.5 < sound.getnframes() / sound.getframerate() < 1.5
    endless = {"_siren.bas": "10 BEEP 1,0: GO TO 10"}
    assert "give a length" in error("::: sound _siren.bas\n:::", **endless)


def test_udgs_are_drawn_beside_their_bytes_and_in_listings(site):
    html = site("::: graphics _smile.bas\n:::\n::: listing _smile.bas 20\n:::")["a/index.html"]
    assert re.findall("Graphic (.)", html) == ["B"]
    assert "10000001 129\n10000010 130" in html
    assert html.count('<path d="M0 0h1v1h-1zM7 0h1v1h-1z') == 2
    assert listings(html) == ['20 PRINT "\\b"\n']


def test_figures_and_asides(site):
    markdown = (
        "::: figure my cat.png\nA *fine* cat\n:::\n::: figure film.webm alt='A film'\n:::\n"
        "::: details More on `n`\nHidden\n:::\n::: tip\nTry it\n:::\n::: warning <Mind>\n:::"
    )
    files = site(markdown, **{"my cat.png": b"cat", "film.webm": b"film"})
    html = files["a/index.html"]
    assert (file_of(files, "img"), file_of(files, "video")) == (b"cat", b"film")
    for part in ('alt="A fine cat"', 'aria-label="A film"', "<summary>More on <code>n</code>"):
        assert part in html
    assert [words(each) for each in re.findall('"callout-title">(.*)', html)] == [
        "Tip",
        "Warning: <Mind>",
    ]


def test_fences_and_files_run_as_elements_with_their_head_starts(site):
    files = site(
        '```Basic run keys="5{ENTER}" expect="25"\n\n10 INPUT n: PRINT n*n\n```\n'
        "::: run _steps.bas\n:::\n::: run b\n:::\n```asm run broken\nld 1,a\n```",
        **{"b.bas": "10 CLS"},
    )
    html = files["a/index.html"]
    fence, file, lesson, broken = re.findall("<run-here(.*?)>", html)
    assert (fence, lesson) == (' keys="5{ENTER}" stored="" language="basic"', ' lesson="../b/"')
    assert (broken, "<iframe" in html, "../runhere.js?" in html) == (' language="asm"', False, True)
    path = re.search('src="../(.*?)"', file)[1]
    assert files[path].decode() == STEPS
    stored = [json.loads(data) for name, data in files.items() if name.startswith("assets/hash/")]
    assert [each["identity"].split("\0")[0] for each in stored] == ["10 INPUT n: PRINT n*n\n", path]
    assert "runhere.js" not in files["b/index.html"]


def test_a_fences_mistake_is_at_the_markdown_files_own_row_and_column(error):
    found = error(
        "---\ndraft: false\n---\n- item\n\n  ```basic run\n\n  10 CLS\n  20 PRNT 1\n  ```\n\n"
        "```basic run\n10 CLS\n20 PRINT x\n```\n```basic run brokn\n10 CLS\n```\n```run\n```"
    )
    for wanted in ("9:6: PRNT is not", "14: the program stops", '16:10: "brokn"', "19:4: name the"):
        assert f"c/a.md:{wanted}" in found


def test_the_authors_own_notes_are_not_published(site):
    files = site("::: listing _steps.bas\n:::")
    assert not [path for path, content in files.items() if "round again" in str(content)]


@pytest.mark.parametrize("block", ["screen", "sound", "graphics letters=a"])
def test_a_program_that_is_shown_must_not_fail_unless_it_is_meant_to(site, error, block):
    failing = {"_fails.bas": "10 BEEP .1,0: PRINT zz"}
    assert "2 Variable not found" in error(f"::: {block} _fails.bas\n:::", **failing)
    assert "a/index.html" in site(f"::: {block} _fails.bas broken\n:::", **failing)


def test_no_file_of_a_draft_section_is_published(error):
    draft = {"d/index.md": "---\ndraft: true\n---\n", "d/_x.bas": STEPS, "d/n.txt": "x"}
    assert error("::: listing d/_x.bas\n:::\n[n](d/n.txt)", **draft).count("draft") == 2


def test_a_fence_that_asks_to_run_is_never_passed_over(site, error):
    assert "<run-here" not in site('```basic title="a run b"\n10 PRNT\n```')["a/index.html"]
    assert "<run-here" in site("```basic,run\n10 PRINT 1\n```")["a/index.html"]
    assert "put run straight after" in error('```basic keys="5" run\n10 INPUT n\n```')


def test_a_figure_may_be_elsewhere_as_any_picture_may(site):
    markdown = "::: figure https://example.com/a.mp4?v=1&t=2\n:::\n::: figure /images/b.png\n:::"
    settings = {"course.toml": 'version = 2\noutside = ["/images/*"]'}
    html = site(markdown, **settings)["a/index.html"]
    assert '<video src="https://example.com/a.mp4?v=1&amp;t=2"' in html
    assert '<img src="/images/b.png"' in html


def test_settings_that_cannot_be_read_are_the_only_error(faults):
    files = {"a.bas": "10 PRINT 1", "a.md": "::: screen Won\n:::\n\n::: changes\n:::\n"}
    [fault] = faults(files | {"a.toml": 'previous = "b"\n[[try]]\nname = "Won'})
    assert "a.toml:3" in fault
