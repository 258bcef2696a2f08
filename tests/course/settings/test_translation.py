import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from runhere.course.settings.translation import word_errors, words_table
from runhere.messages import ENGLISH, PARTS, translate, translated


def test_the_printed_table_is_all_our_words_and_has_no_fault():
    table = tomllib.loads(words_table())
    assert table == {"words": ENGLISH}
    assert not list(word_errors(table["words"]))


def test_the_printed_table_is_grouped_under_titles():
    comments = [row for row in words_table().split("\n") if row.startswith("#")]
    assert comments == [f"# {part.TITLE}" for part in PARTS]


@pytest.mark.parametrize(
    "text", ["Blok {block} z {blocks}", "{blocks}: {block}, {block}", "Páska", "{{{block}}} <b>"]
)
def test_placeholders_may_be_moved_repeated_or_left_out(text):
    assert not list(word_errors({"tape_playing": text}))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("fullscreen", "a", 'the page has no word "fullscreen"; did you mean "full_screen"?'),
        ("zzz", "a", 'no word "zzz"; `runhere words` lists those that it has'),
        ("z" * 9999, "a", f'no word "{"z" * 60}";'),
        ("pause", 1, '"pause" must be text'),
        ("pause", {"one": "a"}, '"pause" must be text'),
        ("pause", " \n", '"pause" is empty'),
        ("pause", "a {", "a brace with no partner"),
        ("pause", "a } b", "a brace with no partner"),
        ("pause", "{name}", '"pause" cannot hold "{name}": it takes no placeholder'),
        ("tape_playing", "{blok}", 'cannot hold "{blok}": it takes only {block}, {blocks}'),
        *(
            ("tape_playing", written, f'cannot hold "{written}"')
            for written in (
                *("{}", "{0}", "{ block }", "{block.real}", "{block[0]}"),
                *("{block!r}", "{block:>9}", "{block:{blocks}}"),
            )
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_entry_is_named_with_its_cause(name, text, cause):
    [(named, message)] = word_errors({"reset": "Znovu", name: text})
    assert named == name
    assert cause in message


def test_every_bad_entry_is_reported():
    assert [name for name, _ in word_errors({"pause": "", "mute": 0})] == ["pause", "mute"]


@given(st.lists(st.sampled_from(["{block}", "{block", "block", *"{}!:.[]r0 "])).map("".join))
def test_what_is_not_refused_is_said_as_it_reads(text):
    if not list(word_errors({"tape_playing": text})):
        plain = re.sub(r"([{}])\1|\{block:?\}", lambda found: found[1] or "7", text)
        with translated({"tape_playing": text}):
            assert translate("tape_playing", block=7, blocks=8) == plain
