"""The Spectrum's character set: ASCII with three changes, graphics, and the 91 keywords."""

ENTER = 13
FIRST_BLOCK = 128
FIRST_UDG = 144
FIRST_KEYWORD = 165
ESCAPED = 0xE000  # an escape is read as chr(ESCAPED + byte), so it never acts as a quote or word

_WORDS = """
    RND INKEY$ PI FN POINT SCREEN$ ATTR AT TAB VAL$ CODE VAL LEN SIN COS TAN ASN ACS ATN LN EXP INT
    SQR SGN ABS PEEK IN USR STR$ CHR$ NOT BIN OR AND <= >= <> LINE THEN TO STEP DEF_FN CAT FORMAT
    MOVE ERASE OPEN_# CLOSE_# MERGE VERIFY BEEP CIRCLE INK PAPER FLASH BRIGHT INVERSE OVER OUT
    LPRINT LLIST STOP READ DATA RESTORE NEW BORDER CONTINUE DIM REM FOR GO_TO GO_SUB INPUT LOAD
    LIST LET PAUSE NEXT POKE PRINT PLOT RUN SAVE RANDOMIZE IF CLS DRAW CLEAR RETURN COPY
"""
KEYWORDS = {code: word.replace("_", " ") for code, word in enumerate(_WORDS.split(), FIRST_KEYWORD)}
TOKENS = {keyword: code for code, keyword in KEYWORDS.items()}
COMMANDS = tuple(keyword for keyword, code in TOKENS.items() if code >= TOKENS["DEF FN"])

_CHARS = (
    {code: chr(code) for code in range(32, 127)}
    | {94: "↑", 96: "£", 127: "©"}
    | dict(enumerate(" ▝▘▀▗▐▚▜▖▞▌▛▄▟▙█", FIRST_BLOCK))
    | dict(enumerate("ⒶⒷⒸⒹⒺⒻⒼⒽⒾⒿⓀⓁⓂⓃⓄⓅⓆⓇⓈⓉⓊ", FIRST_UDG))
)
_CODES = {char: code for code, char in _CHARS.items()} | {" ": 32, "^": 94, "`": 96}


def screen_char(code: int) -> str:
    """The Unicode for a code from 32 to 164. The empty block graphic looks like a space."""
    return _CHARS[code]


def code_of(char: str) -> int | None:
    """The code of a character, or None if the Spectrum lacks it."""
    return _CODES.get(char)


def escape(code: int) -> str:
    """How a listing writes a byte by its number."""
    return f"\\{{{code}}}"


def spaced(code: int) -> str:
    """A keyword with the spaces that the ROM prints around it."""
    keyword = KEYWORDS[code]
    before = code >= TOKENS["OR"] and keyword[0].isalpha()
    after = code > TOKENS["PI"] and keyword[-1] not in "#=>"
    return (" " if before else "") + keyword + (" " if after else "")


def text(data: bytes) -> str:
    """A BASIC string as text, with keywords as PRINT spells them and control codes as escapes."""
    parts = [" "]
    for code in data:
        if code < FIRST_KEYWORD:
            parts.append(_CHARS.get(code) or escape(code))
        else:
            parts.append(spaced(code).lstrip() if parts[-1][-1] == " " else spaced(code))
    return "".join(parts[1:])
