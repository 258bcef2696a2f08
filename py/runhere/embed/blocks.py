"""Finding and reading the code block of an element, exactly as web/player/element/block.js does."""

import re

from bs4 import Tag
from bs4.element import NavigableString, PreformattedString

from runhere.course.snippets.blocks import SELECTORS


def blocks_in(tree: Tag) -> list[Tag]:
    """The code blocks below a tag, in the document's order."""
    return list(tree.select(SELECTORS["block"]))


def find_block(element: Tag, blocks: list[Tag]) -> Tag | None:
    """The first block inside an element, or else the last of the page's blocks before it."""
    earlier = (block for block in reversed(blocks) if _place(block) < _place(element))
    return element.select_one(SELECTORS["block"]) or next(earlier, None)


def block_text(block: Tag) -> str:
    """A block's program. It has no empty rows above it, and ends in one newline."""
    return re.sub(r"\A(?:[ \t]*\n)+", "", _text_within(block)).rstrip(" \t\n\xa0") + "\n"


def block_classes(block: Tag) -> list[str]:
    """Whatever may name the block's language, from the inside out."""
    names: list[str] = []
    for tag in [*block.select("code"), *_with_wrappers(block)]:
        names += dict.fromkeys(str(tag.get("class", "")).split())
        names += [str(tag.get(name, "")) for name in ("data-lang", "data-language")]
    return list(filter(None, names))


def _place(tag: Tag) -> tuple[int, int]:
    return tag.sourceline or 0, tag.sourcepos or 0


def _text_within(parent: Tag) -> str:
    text = ""
    for node in parent.children:
        if isinstance(node, NavigableString) and not isinstance(node, PreformattedString):
            text += node  # and so not a comment
        if not isinstance(node, Tag) or node.css.match(SELECTORS["decoration"]):
            continue
        inner = "\n" if node.name == "br" else _text_within(node)
        is_unended_row = node.css.match(SELECTORS["row"]) and not inner.endswith("\n")
        text += f"{inner}\n" if is_unended_row else inner
    return text


def _with_wrappers(block: Tag) -> list[Tag]:
    found = [block]
    for parent in block.parents:
        if not parent.css.match(SELECTORS["wrapper"]) or len(blocks_in(parent)) != 1:
            break
        found.append(parent)
    return found
