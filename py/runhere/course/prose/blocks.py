"""The Markdown rules for `::: name` blocks.

The closing row is found by parsing the content, and not by a search ahead, so that colons inside
a code fence or a comment close nothing.
"""

import re
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

BLOCK_OPEN, BLOCK_CLOSE = "block_open", "block_close"

_MARKER = re.compile(r"(:{3,})(.*)")


@dataclass
class OpenBlock:
    """A block whose content is being parsed."""

    name: str
    level: int  # of its opening token
    colons: int
    quotes: int  # how many quotations it is in
    closing_row: int | None = None


def blocks_plugin(parser: MarkdownIt) -> None:
    """A block's opening token has `meta["closed"]`, which is False if no row of its own ends it."""
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("table", "block", _block, {"alt": interrupts})


def enclosing_block(state: StateBlock) -> OpenBlock | None:
    """The innermost block that the parser is in."""
    stack: list[OpenBlock] = state.env.get("open_blocks", [])
    return stack[-1] if stack else None


def _block(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    start = state.bMarks[row] + state.tShift[row]
    marker = _MARKER.match(state.src, start, state.eMarks[row])
    if not marker or state.is_code_block(row):
        return False
    colons, argument = marker.groups()
    quotes = state.src.count(">", state.src.rfind("\n", 0, start) + 1, start)
    stack: list[OpenBlock] = state.env.setdefault("open_blocks", [])
    if not argument.strip():
        closable = (each for each in stack if each.colons <= len(colons) and each.quotes == quotes)
        block = next(closable, None)
        if block and not silent:
            block.closing_row, state.line = row, end  # which ends all that is open inside it
        return block is not None
    if silent:
        return True

    opening = state.push(BLOCK_OPEN, "div", 1)
    stack.append(
        block := OpenBlock(argument.split()[0].lower(), opening.level, len(colons), quotes)
    )
    state.line = row + 1
    state.md.block.tokenize(state, row + 1, end)
    stack.pop()
    state.push(BLOCK_CLOSE, "div", -1)
    if block.closing_row is not None:
        state.line = block.closing_row + 1
    opening.markup, opening.info, opening.map = colons, argument, [row, state.line]
    opening.meta["closed"] = block.closing_row is not None
    return True
