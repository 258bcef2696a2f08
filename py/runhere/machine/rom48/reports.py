"""The reports with which a program stops, and what each means to a learner."""

import re
from dataclasses import dataclass

HARMLESS_REPORTS = ("0", "9")  # OK and STOP

# In the order of ERR_NR, which holds one less than the report's number.
_REPORTS = {
    "0": ("OK", "The program reached its end with no error. R, then ENTER, will RUN it again."),
    "1": (
        "NEXT without FOR",
        "NEXT names a variable that no FOR has set up. Check that the FOR uses the same letter, "
        "and that no GO TO jumps past it.",
    ),
    "2": (
        "Variable not found",
        "A variable was used before it had a value. Check its spelling, and give it one first "
        "with LET, or with DIM if it is an array. INPUT says this too, if it wants a number and "
        "is given a word.",
    ),
    "3": (
        "Subscript wrong",
        "A position in brackets is outside the array or string. Positions start at 1: check it "
        "against the size in DIM, or the string's LEN.",
    ),
    "4": (
        "Out of memory",
        "The Spectrum's memory is full. Look for a GO SUB that never reaches RETURN, a function "
        "that calls itself, or a DIM that is too big.",
    ),
    "5": (
        "Out of screen",
        "Something was to be printed below the screen. Keep the row in PRINT AT from 0 to 21.",
    ),
    "6": (
        "Number too big",
        "A result was larger than about 1E38. Look for a division by zero.",
    ),
    "7": (
        "RETURN without GOSUB",
        "RETURN was reached with no GO SUB to go back to. Put STOP or GO TO before the "
        "subroutine, so that the program cannot run on into it.",
    ),
    "8": (
        "End of file",
        "A stream had nothing more to read. Check the stream's number after the # sign.",
    ),
    "9": (
        "STOP statement",
        "The program reached STOP, which is not an error. R, then ENTER, will RUN it again.",
    ),
    "A": (
        "Invalid argument",
        "A function was given a value that it cannot use. Look for SQR of a negative number, "
        "LN of zero or less, or USR of a string that is not one letter from a to u.",
    ),
    "B": (
        "Integer out of range",
        "A number is too big or too small for its job. Keep PLOT and DRAW within 0 to 255 across "
        "and 0 to 175 up, AT within row 21 and column 31, and POKE and CHR$ within 255.",
    ),
    "C": (
        "Nonsense in BASIC",
        "The Spectrum met something that it cannot read. Check that the text given to VAL is a "
        "number or a sum, and that READ finds a number for a number and a string for a string.",
    ),
    "D": (
        "BREAK - CONT repeats",
        'BREAK was pressed while the tape or printer was in use, or "scroll?" was answered with '
        "N or SPACE. CONTINUE goes on with the same statement.",
    ),
    "E": (
        "Out of DATA",
        "READ has run past the last DATA item. Use RESTORE to go back to the first item before "
        "reading them again, or add more DATA.",
    ),
    "F": (
        "Invalid file name",
        "SAVE was given a name that is empty or too long. Use one to ten characters.",
    ),
    "G": (
        "No room for line",
        "There is no memory left for the new line. Shorten the program, or use CLEAR to remove "
        "its variables.",
    ),
    "H": ("STOP in INPUT", "STOP was given as the answer to INPUT. CONTINUE asks again."),
    "I": (
        "FOR without NEXT",
        "A FOR loop had no turns to make, and no NEXT to skip to. Add a NEXT with the same "
        "letter, and check the loop's limit and STEP.",
    ),
    "J": (
        "Invalid I/O device",
        "A stream was asked for something that it cannot do, such as INPUT from the printer. "
        "Check the number after the # sign.",
    ),
    "K": (
        "Invalid colour",
        "A colour setting is out of range. Use 0 to 9 for INK and PAPER, 0 to 7 for BORDER, and "
        "0 or 1 for FLASH, BRIGHT, INVERSE and OVER.",
    ),
    "L": (
        "BREAK into program",
        "BREAK was pressed between two statements. CONTINUE goes on with the next.",
    ),
    "M": (
        "RAMTOP no good",
        "The address given to CLEAR leaves no room for the program, or is past the end of "
        "memory. Try a higher or lower one, such as 59999.",
    ),
    "N": (
        "Statement lost",
        "RETURN, NEXT or CONTINUE went back to a statement that is no longer there. RUN the "
        "program again.",
    ),
    "O": (
        "Invalid stream",
        "The stream is not open, or its number is above 15. Use #0 to #3, or OPEN # it first.",
    ),
    "P": (
        "FN without DEF",
        "FN names a function that the program does not define. Add a DEF FN with the same letter.",
    ),
    "Q": (
        "Parameter error",
        "FN was given the wrong number or kind of values. Compare its brackets with its DEF FN.",
    ),
    "R": (
        "Tape loading error",
        "A block was found on the tape but could not be read. Try another copy of the tape.",
    ),
}
_UNKNOWN = (
    "Unknown report",
    "The Spectrum has no such report, so a POKE or machine code must have made it. Check the "
    "addresses given to POKE and USR.",
)


@dataclass(frozen=True)
class Report:
    """The message with which BASIC stops, such as "2 Variable not found, 10:1"."""

    code: str
    message: str
    line: int
    statement: int

    def __str__(self) -> str:
        return f"{self.code} {self.message}, {self.line}:{self.statement}"


def report(err_nr: int, line: int, statement: int) -> Report:
    """The report for any byte of ERR_NR. One that the ROM has no words for has the code "?"."""
    code = dict(enumerate(_REPORTS)).get((err_nr + 1) & 0xFF, "?")
    return Report(code, _REPORTS.get(code, _UNKNOWN)[0], line, statement)


def err_nr_of(found: Report) -> int:
    """The byte of ERR_NR that gives a report."""
    return "".join(_REPORTS).find(found.code) - 1 & 0xFF


def parse_report(text: str) -> Report | None:
    """The report that `text` is the printed form of, if any."""
    match = re.fullmatch(r"(.) (.{2,21}), ([0-9]{1,5}):([0-9]{1,3})", text.strip())
    if not match or _REPORTS.get(match[1], _UNKNOWN)[0] != match[2]:
        return None
    return Report(match[1], match[2], int(match[3]), int(match[4]))


def explain(report: Report) -> str:
    """What went wrong and what to try, in plain words."""
    return _REPORTS.get(report.code, _UNKNOWN)[1]


def without_place(report: Report) -> str:
    """A report's code and message, without its line and statement."""
    return f"{report.code} {report.message}"
