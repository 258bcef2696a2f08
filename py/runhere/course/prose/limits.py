"""Limits on a page's Markdown. Past them the parser would drop text, or take minutes."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore

MAX_NESTING = 100  # a list counts twice: once for itself, and once for its item
MAX_TOKENS = 150_000  # the start, the text and the end of a paragraph or a cell are one each
MAX_BRACKETS = 50  # that are open at once, since each may begin a link or a footnote
MAX_ADDRESSES = 2_000_000  # characters in all, since a reference link repeats its address

_TOO_LONG = f"by here the page has over {MAX_TOKENS // 3:,} paragraphs and table cells: split it"


class MarkdownError(Exception):
    """A reason to read no more of a page, and the index of the row where it arose."""

    def __init__(self, row: int, message: str) -> None:
        super().__init__(message)
        self.row = row


def limits_plugin(parser: MarkdownIt) -> None:
    """Add this last, so that its rules come before the ones that they guard."""
    parser.options["maxNesting"] = MAX_NESTING + 3  # where the parser itself would drop the rest
    parser.block.ruler.before(parser.block.ruler.get_all_rules()[0], "limits", _check_block)
    parser.core.ruler.after("block", "token_limit", _check_tokens)
    parser.core.ruler.before("inline", "bracket_limit", _check_brackets)
    parser.core.ruler.after("inline", "address_limit", _check_addresses)


def _check_block(state: StateBlock, row: int, _end: int, _silent: bool) -> bool:
    if state.level > MAX_NESTING:
        limit = f"{MAX_NESTING // 2} lists, or {MAX_NESTING} quotations or blocks"
        raise MarkdownError(row, f"this is nested too deep: the limit is {limit}")
    _check_tokens(state)
    return False


def _check_tokens(state: StateBlock | StateCore) -> None:
    if len(state.tokens) > MAX_TOKENS:
        rows = next(token.map for token in state.tokens[MAX_TOKENS::-1] if token.map)
        raise MarkdownError(rows[0], _TOO_LONG)


def _check_brackets(state: StateCore) -> None:
    for token in state.tokens:
        if token.type != "inline" or token.content.count("[") <= MAX_BRACKETS:
            continue
        depth = 0
        for bracket in re.finditer(r"[][]", token.content):
            depth = depth + 1 if bracket[0] == "[" else max(depth - 1, 0)
            if depth > MAX_BRACKETS:
                row = (token.map or [0])[0] + token.content.count("\n", 0, bracket.start())
                raise MarkdownError(row, f"over {MAX_BRACKETS} square brackets are open here")


def _check_addresses(state: StateCore) -> None:
    total = 0
    for token in state.tokens:
        total += sum(len(str(it)) for child in token.children or () for it in child.attrs.values())
        if total > MAX_ADDRESSES:
            message = f"by here the page's links come to over {MAX_ADDRESSES:,} characters"
            raise MarkdownError(token.map[0] if token.map else 0, message)
