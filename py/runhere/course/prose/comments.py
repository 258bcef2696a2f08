"""The Markdown rules that drop HTML comments, which are an author's private notes."""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from runhere.course.prose.limits import MarkdownError

START, END = "<!--", "-->"
COMMENT = "comment"  # an inline token, whose `meta` has "closed" and the count of its "newlines"


def comments_plugin(parser: MarkdownIt) -> None:
    """A comment that is never closed must be refused, since it hides all that follows it."""
    interrupts = ["paragraph", "reference", "blockquote"]
    parser.block.ruler.before("table", "comment", _comment_rows, {"alt": interrupts})
    parser.inline.ruler.before("autolink", "comment", _inline_comment)
    parser.add_render_rule(COMMENT, lambda *_: "")


def _comment_rows(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    """A comment that begins a row may hold anything, empty rows included."""
    start = state.bMarks[row] + state.tShift[row]
    if not state.src.startswith(START, start) or state.is_code_block(row):
        return False
    found = state.src.find(END, start + len("<!"), state.eMarks[row if silent else end - 1])
    last = row + state.src.count("\n", start, max(found, start))
    after = state.skipSpaces(found + len(END))
    has_text_after = found >= 0 and after < state.eMarks[last]
    if has_text_after and last == row:
        return False  # it is part of a paragraph
    if silent:
        return True
    if found < 0:
        raise MarkdownError(row, f"this comment is never closed: end it with {END}")
    state.line = last + 1
    if has_text_after:
        state.line, state.bMarks[last] = last, after
        state.tShift[last], state.sCount[last] = 0, state.blkIndent
    return True


def _inline_comment(state: StateInline, silent: bool) -> bool:
    if not state.src.startswith(START, state.pos):
        return False
    found = state.src.find(END, state.pos + len("<!"), state.posMax)
    end = found + len(END) if found >= 0 else state.posMax
    if not silent:
        newlines = state.src.count("\n", state.pos, end)
        state.push(COMMENT, "", 0).meta = {"closed": found >= 0, "newlines": newlines}
    state.pos = end
    return True
