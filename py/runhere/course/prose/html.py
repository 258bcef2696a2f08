"""Markdown as HTML. No tag of the author's gets through, and no style, which the site's policy
forbids."""

from collections.abc import Callable
from html import escape
from typing import NamedTuple

from markdown_it.token import Token
from markupsafe import Markup

from runhere.course.model import Prose
from runhere.course.prose.blocks import BLOCK_CLOSE, BLOCK_OPEN
from runhere.course.prose.choices import CHOICE_CLOSE, CHOICE_OPEN
from runhere.course.prose.parsing import (
    ADDRESS,
    block_of,
    fence_of,
    parse,
    parser,
    plain_text,
    row_of,
)
from runhere.messages import translate


class Choice(NamedTuple):
    """One of a quiz's answers, rendered."""

    answer: Markup
    explanation: Markup


class ProseBlock(NamedTuple):
    """A `:::` block with its content rendered, for the page to draw."""

    name: str
    argument: str
    row: int  # where it opens, from 0
    title: Markup  # its argument as HTML, in a block that has a title
    content: Markup
    text: str  # that content without its markup
    nested: bool  # in another, a list or a quotation
    choices: list[Choice]  # a quiz's, which are no part of its content


class Fence(NamedTuple):
    """A fenced listing in one of our languages, for the page to draw."""

    extension: str
    text: str
    row: int


Draw = Callable[[ProseBlock | Fence], str]


class Html(NamedTuple):
    """A page's prose as HTML, with its title apart from the rest."""

    heading: Markup
    anchor: str  # the heading's id
    body: Markup


def to_html(prose: Prose, root: str, draw: Draw) -> Html:
    """Render a page's prose. `root` leads to the site's top, and `draw` renders each block."""
    _, heading, body, _ = parse(prose.text, prose.titled)
    for token in heading + body:
        _adjust(token, prose, root)
    anchor = str(heading[0].attrs["id"]) if heading else ""
    return Html(_rendered(heading[1:2]), anchor, _rendered(_with_blocks(body, draw)))


def _adjust(token: Token, prose: Prose, root: str) -> None:
    if token.tag == "h1":  # that is the title's alone
        token.tag = "h2"
    elif style := token.attrs.pop("style", None):
        token.attrs["class"] = str(style).removeprefix("text-align:")
    for child in token.children or ():
        if (name := ADDRESS.get(child.type)) and (
            known := prose.addresses.get(str(child.attrs[name]))
        ):
            child.attrs[name] = known if known[0] == "#" else root + known


def _with_blocks(tokens: list[Token], draw: Draw) -> list[Token]:
    """Each block, and whatever else we draw ourselves, becomes one token of HTML."""
    levels: list[list[Token]] = [[]]
    for token in tokens:
        if token.type in (BLOCK_OPEN, CHOICE_OPEN):
            levels.append([token])
        elif token.type == CHOICE_CLOSE:
            _, answer, *explanation = levels.pop()
            choice = Choice(_rendered([answer]), _rendered(explanation))
            levels[-1][0].meta.setdefault("choices", []).append(choice)
        elif token.type == "fence" and _lacks_its_answer(levels[-1]):
            code = escape(token.content.rstrip())
            levels[-1][1] = _raw(f'<code class="rows">{code}</code>')
        elif token.type == BLOCK_CLOSE:
            opening, title, *content = levels.pop()
            text = " ".join(plain_text(each) for each in content if each.type == "inline")
            name, argument = block_of(opening)
            inside = _rendered([title]), _rendered(content), text
            choices = opening.meta.get("choices", [])
            block = ProseBlock(name, argument, row_of(opening), *inside, opening.level > 0, choices)
            levels[-1].append(_raw(draw(block)))
        elif token.type == "fence" and (extension := fence_of(token)[0]):
            levels[-1].append(_raw(draw(Fence(extension, token.content, row_of(token)))))
        elif token.type == "table_open":
            label = escape(translate("table"))
            wide = f'<div class="table" tabindex="0" role="group" aria-label="{label}">'
            levels[-1] += [_raw(wide), token]
        elif token.type == "table_close":
            levels[-1] += [token, _raw("</div>\n")]
        else:
            levels[-1].append(token)
    return levels[0]


def _lacks_its_answer(so_far: list[Token]) -> bool:
    """Whether these open a choice with nothing after its box, so that a fence is its answer."""
    return [each.type for each in so_far] == [CHOICE_OPEN, "inline"] and not so_far[1].content


def _raw(html: str) -> Token:
    return Token("html_block", "", 0, content=str(html))


def _rendered(tokens: list[Token]) -> Markup:
    return Markup(parser().renderer.render(tokens, parser().options, {}))
