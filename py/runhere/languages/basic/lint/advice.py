"""Plain words for common mistakes: why the ROM refused a line, or will not do what was meant."""

import re
from difflib import get_close_matches

from runhere.hardware.charset import COMMANDS, ENTER, ESCAPED, TOKENS
from runhere.languages.basic.lint.grammar import grammar_mistake
from runhere.languages.basic.lint.quotes import bare_words, single_quotes
from runhere.languages.basic.syntax.tokeniser import code_part

MAX_STATEMENTS = 127
REFUSED = "the Spectrum does not accept this line"

_SEPARATOR = re.compile(r"(?::|(?<![a-z])THEN(?![a-z]))\s*", re.I)
_LONG = "[a-z][a-z0-9]+"
_FOREIGN = "ELSE|MOD|DIV|XOR"
_TIMEX = "ON *ERR|SOUND|RESET|DELETE"
_NEXT = (
    "LAYER|PALETTE|SPRITE|BANK|TILE|DEFPROC|PROC|ENDPROC|LOCAL|REG|DPOKE|DRIVER|REMOUNT|ON ERROR"
    "|ENDIF|PRIVATE|MKDIR|RMDIR|PWD|CD"
)
_NOT_ASSIGNED = r"(?! *(?:\([^=]*\) *)?=)"
_KEYWORD = "|".join(re.escape(word.replace(" ", "")) for word in (*TOKENS, "SUB"))
# Tried in order on the refused statement. Any group takes the caret and fills the braces.
_MISTAKES = (
    (r"^(PLAY|SPECTRUM)\b(?! *=)", "{} is a 128K keyword, and this is a 48K Spectrum"),
    (r"^(?:SAVE|LOAD|MERGE|CAT|ERASE) *(!)", "the RAM disk is a 128K feature, and this is a 48K"),
    (rf"^({_TIMEX})\b{_NOT_ASSIGNED}", "{} is a Timex keyword, and this is a 48K Spectrum"),
    (r"\b(STICK) *\(", "{} is a Timex keyword, and this is a 48K Spectrum"),
    (rf"^({_NEXT})\b{_NOT_ASSIGNED}", "{} is a Spectrum Next keyword, and this is a 48K"),
    (r"^(?:RUN|LOAD|SAVE)\b.*\b(AT|BANK|LAYER)\b", "{} here is for a Spectrum Next, not a 48K"),
    (r"(?:^|[=,;(]|\b(?:LET|FOR|IF|TO|PRINT)) *(%)", "integer % is for a Spectrum Next, not a 48K"),
    (r"^(\.[a-z]+)", "{} is a dot command, for a Spectrum Next or esxDOS, and this is a 48K"),
    (r"^(END) *$", "the Spectrum has no END: use STOP"),
    (r"\b(ELSE)\b", "the Spectrum has no ELSE: use a second IF"),
    (r"^(WHILE|WEND|REPEAT|UNTIL|DO|LOOP)\b(?! *=)", "the Spectrum has no {}: use IF and GO TO"),
    (r"\b((?:LEFT|MID|RIGHT)\$) *\(", "the Spectrum has no {}: slice the string, as in a$(2 TO 4)"),
    (
        r"^(?!(?:IF|FOR|LET|PRINT|DEF)\b)([a-z][a-z0-9]*\$?) *(?:\([^=]*\) *)?=",
        "LET is missing: the Spectrum needs it before {}",
    ),
    (
        rf"\b(?!(?:{_KEYWORD})(?<=\$))({_LONG}\$)",
        "{} is too long a name: a string's name is one letter and $",
    ),
    (rf"^(?:FOR|NEXT) +({_LONG})", "{} is too long a name: a loop's variable is one letter"),
    (rf"\bFN +({_LONG})", "{} is too long a name: a function's name is one letter"),
    (
        rf"(?<=[^a-z0-9])(?!(?:{_KEYWORD}) *\()({_LONG}) *\(",
        "{} is too long a name: an array's name is one letter",
    ),
    (r"\b(RND) *\(", "RND takes no number: for one from 1 to 6, write 1+INT (RND*6)"),
    (r"^LET +[a-z][a-z0-9]*(_)", "a name can hold only letters and digits"),
    (r"^NEXT *$", "NEXT needs its loop's variable, as in NEXT i"),
    (r"^([0-9]+) *$", "a line number here needs GO TO before it"),
    (r"(==|!=|=>|=<|><)", "the Spectrum has no {}: it compares with = <> < > <= >="),
    (r"^IF\b(?!.*THEN)", "IF needs THEN after its condition"),
    (rf"(?<=[0-9)] )({_FOREIGN})(?= [a-z0-9(])", "the Spectrum has no {}"),
    (
        r"^LET +[a-z][a-z0-9]*\$? *([-+*/]=|\+\+|--)",
        "the Spectrum has no {}: write as in LET a=a+1",
    ),
    (r"^(?:DIM|LET) +[a-z]\$? *(\[)", "an array's brackets are round, as in a(1)"),
    (r'(?<=["$]) *(&)(?!&)', "the Spectrum has no &: it joins strings with +"),
    (r"(?<=[0-9)]) *(%) *[0-9a-z(]", "the Spectrum has no %: for a remainder, write a-b*INT (a/b)"),
    (r"^(CLS|STOP|RETURN|NEW) *\( *\) *$", "{} stands alone, with no brackets"),
    (r"^(//|/\*)", "a comment begins with REM, and not with {}"),
    (r"^LET [^(,]*[=+*/-] *[0-9]{1,3}(,)[0-9]{3}\b", "a number has no commas in it: write 1000"),
)
_CRUNCHED = re.compile("(?:IF|FOR|LET|PRINT|INPUT)[a-z]")  # the patterns would take it for a name


def advise(text: str, index: int) -> tuple[int, str]:
    """Where to point and what to say, given the index at which the ROM put its marker."""
    code = code_part(text)
    start, end = _statement_around(code, index)
    if code.count('"') and text[: len(code)].count('"') % 2 and end == len(code):
        return text.rindex('"'), "this string has no closing quote"
    if len(_SEPARATOR.findall(code, 0, index)) >= MAX_STATEMENTS:
        return index, f"a line can hold only {MAX_STATEMENTS} statements"
    if text.startswith(chr(ESCAPED + ENTER), index):
        return index, "code 13 would end the line here: use CHR$ 13, or AT outside the string"
    statement = code[start:end]
    found = grammar_mistake(text, index)
    if found and _CRUNCHED.match(statement):
        return found
    if unquoted := single_quotes(code, index) or bare_words(code, start, end, bool(found)):
        return unquoted
    for pattern, message in _MISTAKES:
        if match := re.search(pattern, statement, re.I):
            if not match.groups():
                return index, message
            return start + match.start(1), message.format(match[1][:40])
    if statement.count("(") != statement.count(")"):
        return index, "the brackets in this statement do not pair up"
    word = re.match("[a-zA-Z]{1,40}", statement)
    if word and not word[0].upper().startswith(tuple(name.split()[0] for name in COMMANDS)):
        close = get_close_matches(word[0].upper(), COMMANDS, n=1)
        hint = f": did you mean {close[0]}?" if close else ""
        return start, f"{word[0]} is not a Spectrum command{hint}"
    return found or (index, REFUSED)


def caution(text: str) -> tuple[int, str] | None:
    """Warn of an operator that the ROM accepts as part of a name, as in `a MOD b`."""
    word = re.search(f"(?<=[a-z0-9] )(?:{_FOREIGN})(?= [a-z0-9])", code_part(text))
    if not word:
        return None
    return word.start(), f"the Spectrum has no {word[0]}: it reads this as part of a long name"


def _statement_around(code: str, index: int) -> tuple[int, int]:
    """A marker on the colon or THEN that ends a statement belongs to that statement."""
    start = 0
    for separator in _SEPARATOR.finditer(code):
        if separator.start() >= index:
            return start, separator.start() if code[separator.start()] == ":" else separator.end()
        start = separator.end()
    return start, len(code)
