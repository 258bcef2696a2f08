"""Why a line is refused, where its text is in the wrong quotes or in none."""

import re

from runhere.hardware.charset import TOKENS

# PRINT reads ' as a new row, so only a pair that stands as a string would is taken for quotes.
_SINGLE_QUOTES = re.compile(
    r"""(?:(?P<printing>PRINT|INPUT|[;,])|LOAD|SAVE|DATA|[=<>+(])\ *+
    (?P<string>'(?:[^'"$;:]|(?<=[a-z])'(?=[a-z])){0,99}+(?P<colon>:\ ?)?')(?![a-z0-9"'])""",
    re.I | re.X,
)
_PROSE = re.compile(r"(L?PRINT|INPUT) +([a-z][a-z0-9 ,.!?']{1,99}+)(;[a-z$ ]{1,40}+)? *", re.I)


def single_quotes(code: str, marker: int) -> tuple[int, str] | None:
    """Explain a string in single quotes that holds the ROM's marker.

    A colon inside the string lets the ROM get just past it.
    """
    for quoted in _SINGLE_QUOTES.finditer(code):
        words, (start, end) = quoted["string"][1:-1], quoted.span("string")
        is_sum = quoted["printing"] and re.search("[-+*/=(]", words)
        if start <= marker < end + bool(quoted["colon"]) and not is_sum:
            return start, f'a string needs double quotes: write "{words}"'
    return None


def bare_words(code: str, start: int, end: int, has_reason: bool) -> tuple[int, str] | None:
    """Explain prose that follows PRINT or INPUT with no quotes.

    If the grammar `has_reason` of its own, only text that ends like a sentence counts as prose.
    """
    prose = _PROSE.fullmatch(code, start, end)
    if not prose:
        return None
    text = prose[2].strip()
    words = re.findall("[A-Za-z]{2,}", text)
    has_keyword_in_capitals = not text.isupper() and any(word in TOKENS for word in words)
    if has_keyword_in_capitals or all(word.upper() in TOKENS for word in words):
        return None
    is_sentence = text.endswith(("!", "?")) or (text.endswith(".") and " " in text)
    is_phrase = re.match("[A-Za-z']+ ", text) and text.split()[0].upper() not in TOKENS
    if not (is_sentence or (is_phrase and not has_reason)):
        return None
    corrected = f'{prose[1]} "{text}"{prose[3] or ""}'.rstrip()
    return prose.start(2), f"words to be shown need quotes: write {corrected}"
