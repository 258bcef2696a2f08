"""Lesson files: what they may say, and where a fault is said to be."""

import codecs
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from runhere.course.reading.files import MAX_BYTES
from runhere.course.settings.schema import LESSON, MAX_ERRORS, Settings
from runhere.course.settings.toml_file import TomlFile
from runhere.errors import RunHereError
from runhere.grading.model import Try

# Every later release must read this.
VERSION_1 = """\
version = 1
title = "Café £1"
summary = '''
keys = "not a key", [[try]] # nor a comment'''
previous = "before.bas"
buttons = "12{ENTER}"
rules = "three"
dialect = "plain"

[[try]]
name = "All of it"
keys = "1"
expect = ["one", "two"]
seed = 7
frames = 50
report = "2"
"""


@pytest.fixture
def read(write):
    def lesson_file(content):
        write({"a.toml": content})
        return Settings(TomlFile(Path("a.toml"), Path("a.toml").read_bytes()), LESSON)

    return lesson_file


@pytest.mark.parametrize(
    "content",
    [
        VERSION_1,
        VERSION_1.replace("\n", "\r\n"),
        VERSION_1.replace("\n", "\r"),
        codecs.BOM_UTF8 + VERSION_1.encode(),
        VERSION_1.encode("utf-16"),
        VERSION_1.encode("utf-16-be"),
        VERSION_1.encode("cp1252"),
    ],
    ids=["plain", "crlf", "cr", "bom", "utf-16", "utf-16-be", "cp1252"],
)
def test_a_version_1_file_reads_the_same_from_any_editor(read, content):
    found = read(content)
    assert errors_of(found) == []
    assert found.values["title"] == "Café £1"
    assert found.values["summary"] == 'keys = "not a key", [[try]] # nor a comment'
    assert found.tries == {0: Try("All of it", "1", ("one", "two"), 7, 50, "2")}


TRY = '[[try]]\nname = "a"\n'


def test_an_expected_text_may_come_from_a_web_page(read):
    assert read(TRY + 'expect = ["It’s\xa0over"]').tries[0].expect == ("It's over",)


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        ('\n  titel = "a"', '2:3: no setting is called "titel"; did you mean "title"?'),
        ('TITLE = "a"', '1:1: no setting is called "TITLE"; did you mean "title"?'),
        ("[[tries]]", '1:3: no setting is called "tries"; did you mean "try"?'),
        ("zzz = 1", '1:1: no setting is called "zzz"; there are version, title,'),
        (TRY * 2 + "expected = []", '5:1: no setting is called "expected"; did you mean "expect"?'),
        (TRY + 'title = "a"', "3:1: title belongs above the first [[try]]"),
        ('keys = "1"', "1:1: keys belongs under a [[try]]"),
        ('[try]\nname = "a"', "1:2: try must be written [[try]]"),
        (TRY + "[[try]]", "3:3: this try needs a name"),
        ('try = [\n{name = "a"},\n{name = "b", seed = -1}]', "3:14: seed must be a whole number"),
        ('summary = """\ntitle = "\n"""\n# title\n"title" = 1', "5:1: title must be text"),
        ('title = " "', "1:1: title must not be empty"),
        ('rules = "Tree"', '1:1: rules must be one of three, battle, match; did you mean "three"?'),
        ("dialect = []", "1:1: dialect must be text"),
        ('version = "1"', "1:1: version must be 1"),
        ("version = true", "1:1: version must be 1"),
        ('buttons = "aé"', "1:1: buttons has a fault: cannot type character 2"),
        (TRY + "keys = 14253", "3:1: keys must be text, in quotes"),
        (TRY + 'keys = "{ENTRE}"', "3:1: keys has a fault: cannot type character 1: no key is"),
        (TRY + 'expect = "a"', "3:1: expect must be a list of texts"),
        (TRY + 'expect = [""]', "3:1: expect must not hold an empty text"),
        (TRY + "seed = true", "3:1: seed must be a whole number from 0 to 65535"),
        (TRY + "frames = 100001", "3:1: frames must be a whole number from 0 to 100000"),
    ],
)
def test_a_fault_names_its_place_and_cause(read, content, fault):
    [found] = errors_of(read(content))
    assert found.startswith(f"a.toml:{fault}")


def test_every_fault_is_reported_and_the_good_tries_are_kept(read):
    found = read(f'titel = "a"\nrules = 3\n{TRY}seed = ""\n{TRY}')
    assert [fault.split(":")[1] for fault in errors_of(found)] == ["1", "2", "5"]
    assert found.tries == {1: Try("a")}


@pytest.mark.parametrize(
    ("content", "refusal"),
    [
        ('new = 1\nversion = 3\ntitle = ""', "a.toml:2:1: this file is for a later runhere"),
        ("\ntitle = Three", "a.toml:2:9: this is not valid TOML: .*text goes in quotes"),
        ("title = “Three”", "a.toml:1:9: .*straight quotes"),
        ('title\xa0= "a"', "a.toml:1:6: .*no-break space"),
        ('title: "a"', "a.toml:1:6: .*a setting is written"),
        ('previous = "old\\step.bas"', "a.toml:1:.*a backslash is written"),
        ('title = "a"\ntitle = "b"\n', "a.toml:2:.*has been set already"),
        ('\nsummary = """a\n\n', "a.toml:2:.*unterminated string"),
        (b"\x89PNG\r\n\x1a\n\0\1\2\3\4\5\6", "a.toml is not text"),
        ("#" * (MAX_BYTES + 1), "a.toml is too big: the limit is 200,000 bytes"),
        ("a." * 90_000 + "a = 1", "a.toml:1:202: a name may have 100 dots"),
        ("a = " + "[" * 90_000, "a.toml:1:105: lists and tables may be 100 deep"),
        ("a = " + "1" * 90_000, "a.toml:1:5: a number or a name may have 500"),
        ("[[try]]\n" * 9000, f"a.toml:101:3: stopped after {MAX_ERRORS} problems"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(read, content, refusal):
    with pytest.raises(RunHereError, match=refusal):
        read(content)


PIECES = [*VERSION_1.splitlines(keepends=True), *"[]{}=,.\"'\\#\n a1\0", '"""', "try", "1.5"]


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.binary(max_size=30))
def test_any_file_gives_settings_or_our_own_error(read, content):
    with suppress(RunHereError):
        assert all(fault.startswith("a.toml:") for fault in errors_of(read(content)))


@pytest.mark.parametrize(
    ("pad", "fault"),
    [
        ('"qaop"', 'pad must be "joystick", or keys such as'),
        ("{}", 'pad must be "joystick"'),
        ('{ lfet = "o" }', 'pad has no control called "lfet"; did you mean "left"?'),
        ("{ left = 5 }", "pad left must be text"),
        ('{ left = "{LFT}" }', "pad left has a fault"),
        *((f'{{ fire = "{keys}" }}', "pad fire must be one key") for keys in ("", "ab", "{CAPS}")),
    ],
)
def test_a_pad_is_the_joystick_or_a_key_for_each_control(read, pad, fault):
    (found,) = errors_of(read(f"pad = {pad}"))
    assert found.startswith("a.toml:1")
    assert fault in found


def errors_of(settings):
    return [str(each) for each in settings.diagnostics.errors]
