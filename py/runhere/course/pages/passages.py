"""A page's text, divided at its headings, for the sidebar and the search index.

It is read from the HTML that we rendered, so it holds what a reader sees and nothing else. What is
folded away is left out, because answers are kept there, and so are a question's choices and
explanations. In that HTML every `<` begins a tag.
"""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

_NOT_TEXT = re.compile(
    r"<!--unsearched-->.*?<!--/unsearched-->"
    r'|<div class="copy".*?</div>|<span class="unseen">.*?</span>|<svg.*?</svg>|\0'
    r'|<sup class="footnote-ref">.*?</sup>|<a [^>]*class="footnote-backref">.*?</a>',
    re.S,
)
_DETAILS = re.compile(r"(<details[ >]|</details>)")
_HEADING = re.compile(r'<h([2-6]) id="([^"]*)">(.*?)</h\1>', re.S)
_LISTING = re.compile(r"(<pre.*?</pre>)", re.S)
_END_OF_BLOCK = re.compile(r"</(?:p|li|tr|div|summary|legend|figcaption|h\d)>|<br ?/?>")
_TAG = re.compile(r"<[^>]*>")
# Chinese, Japanese and Thai have no spaces, so the end of a row in the Markdown is not one.
_UNSPACED = "[\u0e00-\u0e7f\u3000-\u9fff\uff00-\uffef]"
_BREAK_IN_A_WORD = re.compile(f"\n(?<={_UNSPACED}\n)(?={_UNSPACED})")


class Passage(NamedTuple):
    """A heading with the text below it. A page's first passage has no heading, and level 1."""

    level: int
    anchor: str
    heading: str
    rows: list[str]  # each is a paragraph, or a row of a listing or a table


def passages_of(html: str) -> list[Passage]:
    """Divide a page's rendered prose at its headings."""
    opening, *rest = _HEADING.split(_NOT_TEXT.sub("", "".join(_unfolded(str(html)))))
    passages = [Passage(1, "", "", rows_of(opening))]
    for at in range(0, len(rest), 4):
        level, anchor, heading, body = rest[at : at + 4]
        passages.append(Passage(int(level), unescape(anchor), _text(heading), rows_of(body)))
    return passages


def rows_of(html: str) -> list[str]:
    """The text of each paragraph, and of each row of a listing."""
    rows: list[str] = []
    for part in _LISTING.split(_NOT_TEXT.sub("", html)):
        rows += part.split("\n") if part.startswith("<pre") else _END_OF_BLOCK.split(part)
    return list(filter(None, map(_text, rows)))


def _unfolded(html: str) -> Iterator[str]:
    """The HTML without its `details` elements, except for the titles that the author gave them."""
    depth, tag = 0, ""
    for part in _DETAILS.split(html):
        if _DETAILS.fullmatch(part):
            depth, tag = depth + (-1 if part == "</details>" else 1), part
        elif depth == 0:
            yield part
        elif depth == 1 and tag == "<details ":  # a question's has no class, and no title
            yield "".join(part.partition(">")[2].partition("</summary>")[:2])


def _text(html: str) -> str:
    return " ".join(_BREAK_IN_A_WORD.sub("", unescape(_TAG.sub("", html))).split())
