"""Markdown as tokens: CommonMark, with tables, footnotes and our blocks."""

import re
from functools import cache
from typing import NamedTuple
from unicodedata import category

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.footnote import footnote_plugin

from runhere.course.prose.blocks import BLOCK_OPEN, blocks_plugin
from runhere.course.prose.choices import choices_plugin
from runhere.course.prose.comments import comments_plugin
from runhere.course.prose.limits import limits_plugin
from runhere.player.attributes import LANGUAGES

ANCHOR = "to-"  # begins each heading's id, so that "## Listing" does not take the player's
ADDRESS = {"link_open": "href", "image": "src"}  # the attribute that holds it
# The blocks whose argument is Markdown
TITLED = ("question", "quiz", "details", "note", "tip", "warning")


class Parsed(NamedTuple):
    """A page's tokens, with its title taken out."""

    title: str
    heading: list[Token]  # its three tokens, if they have been taken out of the body
    body: list[Token]
    footnotes: dict[str, int]  # the row at which each is written


@cache
def parser() -> MarkdownIt:
    """The one Markdown parser, with our own rules added."""
    made = MarkdownIt("commonmark", {"html": False, "xhtmlOut": False}).enable("table")
    made.use(footnote_plugin, inline=False, always_match_refs=True)
    made.use(anchors_plugin, max_level=6, slug_func=_anchor)
    made.use(blocks_plugin).use(choices_plugin).use(comments_plugin).use(limits_plugin)
    made.core.ruler.after("block", "block_arguments", _block_arguments)
    made.core.ruler.after("block", "defined_footnotes", _defined_footnotes)
    return made


def parse(text: str, titled: bool) -> Parsed:
    """The first heading is the title, unless the page is `titled` already and it is below `#`.
    One below `#` that does not open the page also stays where it is."""
    found: dict[str, dict[str, int]] = {}
    tokens, footnotes = parser().parse(text, found), found["defined"]
    headings = (at for at, token in enumerate(tokens) if token.type == "heading_open")
    first = next((at for at in headings if tokens[at].level == 0), None)
    if first is None or (titled and tokens[first].tag != "h1"):
        return Parsed("", [], tokens, footnotes)
    title, before, after = plain_text(tokens[first + 1]), tokens[:first], tokens[first + 3 :]
    if tokens[first].tag != "h1" and before:
        return Parsed(title, [], tokens, footnotes)
    return Parsed(title, tokens[first : first + 3], before + after, footnotes)


def block_of(token: Token) -> tuple[str, str]:
    """The name and the argument of a block that opens here."""
    name, argument, *_ = *token.info.split(maxsplit=1), ""
    return name.lower(), argument.strip()


def fence_of(token: Token) -> tuple[str, str]:
    """The extension of a fence's language, or "" if it is not ours, and what follows its name."""
    # mdBook puts a comma after the language.
    language, rest, *_ = *re.split(r"[\s,]+", token.info.strip(), maxsplit=1), ""
    return LANGUAGES.get(language.lower(), ""), rest.strip()


def row_of(token: Token) -> int:
    """The row at which a token begins, from 0."""
    return token.map[0] if token.map else 0


def plain_text(inline: Token) -> str:
    """The text of a heading or a paragraph, without its markup."""
    shown = (" " if "break" in each.type else each.content for each in inline.children or ())
    return "".join(shown).strip()


def _anchor(title: str) -> str:
    """As on GitHub, it keeps letters, combining marks, digits, hyphens and underscores."""
    words = title.strip().lower().replace(" ", "-")
    return ANCHOR + "".join(char for char in words if char in "-_" or category(char)[0] in "LMN")


def _block_arguments(state: StateCore) -> None:
    """Each block's first token is its title as inline text, which is empty unless it has one."""
    tokens = []
    for token in state.tokens:
        tokens.append(token)
        if token.type == BLOCK_OPEN:
            name, argument = block_of(token)
            text = argument if name in TITLED else ""
            tokens.append(Token("inline", "", 0, map=token.map, content=text, children=[]))
    state.tokens = tokens


def _defined_footnotes(state: StateCore) -> None:
    opened = (token for token in state.tokens if token.type == "footnote_reference_open")
    state.env["defined"] = {
        token.meta["label"]: token.map[0] if token.map else 0 for token in opened
    }
