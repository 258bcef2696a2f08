"""Noticing a command that was typed letter by letter on the Spectrum's own keys."""

import re

from runhere.hardware.charset import COMMANDS, ENTER
from runhere.hardware.keyboard.legends import KEYS
from runhere.languages.basic.syntax.statements import statements_of, symbol

_LETTERS = {key.keyword: key.name for row in KEYS for key in row if key.keyword}
_SPELLED = {
    command.replace(" ", "").rstrip("#"): command for command in COMMANDS if command != "IF"
}
_SPELLED["RANDOMISE"] = "RANDOMIZE"
# An operator or a comma after the letters shows that they are a variable's name.
_LEADING_WORD = re.compile(r"((?:GO |DEF )?[A-Z]++)(?! *[$,;+*/^<>=])")
_LIKELY_NAMES = ("PLOT", "BRIGHT", "INK")  # PRINT lot, BORDER right, INPUT nk


def spelled_out(edit_line: bytes) -> str | None:
    """The command that was typed letter by letter, so that its first letter became a keyword."""
    body = edit_line.lstrip(b" 0123456789")
    for statement in statements_of(body):
        if len(statement) < 2 or statement[0].keyword not in _LETTERS:
            continue
        first = symbol(statement[0])
        rest = body[statement[0].end : statement[-1].end].partition(bytes([ENTER]))[0]
        typed = _LETTERS[first] + rest.upper().decode("latin-1")
        word = _LEADING_WORD.match(typed)
        command = word and _SPELLED.get(word[1].replace(" ", ""))
        if word and command and not _is_name(first, command, typed[word.end() :]):
            return command
    return None


def _is_name(first: str, command: str, after: str) -> bool:
    """Whether the letters of `command` make good sense as a variable after the keyword `first`."""
    has_operand = bool(re.match(" +[A-Z0-9(]", after))
    if first == "LET" and "=" in after:
        return not (command == "LET" and has_operand)
    return command in _LIKELY_NAMES and not has_operand
