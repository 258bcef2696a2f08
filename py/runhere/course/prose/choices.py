"""The Markdown rule for a quiz's answers: `- [x] The answer`, and its explanation below that.

They are not read as list items, since an explanation that lines up with the answer's first word
would then be a code block.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from runhere.course.prose.blocks import enclosing_block

CHOICE_OPEN, CHOICE_CLOSE = "choice_open", "choice_close"
BOX = re.compile(r"\[\s*([xX]?)\s*\](?![(\[])")  # which does not begin a link

_CHOICE = re.compile(rf"(?:[-*+]|[0-9]{{1,9}}[.)])\s*{BOX.pattern}(.*)")
_LEAST_INDENT = 2  # of an explanation, from its answer's bullet


def choices_plugin(parser: MarkdownIt) -> None:
    """An answer's opening token has `meta["right"]`. The next is its row, and then what follows."""
    parser.block.ruler.before("table", "choice", _choice, {"alt": ["paragraph"]})


def _choice(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    found = _CHOICE.match(state.src, state.bMarks[row] + state.tShift[row], state.eMarks[row])
    block = enclosing_block(state)
    if not (found and block and block.name == "quiz" and block.level == state.level - 1):
        return False
    if silent:
        return True

    opening = state.push(CHOICE_OPEN, "div", 1)
    opening.meta["right"] = bool(found[1])
    answer = state.push("inline", "", 0)
    answer.content, answer.map, answer.children = found[2].strip(), [row, row + 1], []
    state.line = row + 1
    if indents := _indents_below(state, row, end):
        outer, state.blkIndent = state.blkIndent, min(indents)
        state.md.block.tokenize(state, row + 1, end)
        state.blkIndent = outer
    state.push(CHOICE_CLOSE, "div", -1)
    opening.map = [row, state.line]
    return True


def _indents_below(state: StateBlock, row: int, end: int) -> list[int]:
    """How far each row of an answer's explanation is indented."""
    indents = []
    for below in range(row + 1, end):
        if not state.isEmpty(below):
            if state.sCount[below] < state.sCount[row] + _LEAST_INDENT:
                break
            indents.append(state.sCount[below])
    return indents
