"""How each keyword is written and what it does, and the families that keywords fall into."""

from runhere.hardware.charset import TOKENS

# A form, a colon, a meaning. In a form, $ marks a string and [ ] what may be left out.
# Within each family, those that a learner needs most come first.
_LINES = """
PRINT items: shows strings and numbers, joined by a semicolon or spaced by a comma
LET name=value: gives a variable a value; a string's name is one letter and $
INPUT "prompt";name: waits for an answer to be typed, and keeps it in the variable
IF condition THEN command: does the rest of the line only when the condition is true
GO TO line: carries on from that line
FOR i=first TO last [STEP size]: repeats everything up to NEXT i, counting in i
NEXT i: goes round the loop that FOR i began, until the count passes its limit
REM note: a note for people; the rest of the line is skipped
CLS: clears the screen
STOP: stops the program; CONTINUE carries on
GO SUB line: runs the lines from there, and comes back at RETURN
RETURN: goes back to just after the latest GO SUB
RUN [line]: clears the variables and the screen, and starts the program
LIST [line]: shows the program, from that line on
INK colour: sets the colour of writing and drawing, from 0 (black) to 7 (white)
PAPER colour: sets the colour behind the writing, from 0 (black) to 7 (white)
BORDER colour: colours the edge of the screen, from 0 (black) to 7 (white)
BEEP seconds,pitch: plays a note; pitch 0 is middle C, and each 1 is a semitone
PAUSE frames: waits, 50 frames to a second, or until a key is pressed; 0 waits for a key
PLOT x,y: draws a dot; x is 0 to 255 from the left, y is 0 to 175 from the bottom
DRAW across,up[,angle]: draws a line from the last dot; an angle in radians bends it
CIRCLE x,y,radius: draws a circle round that point
DIM a(size): makes an array of zeros, numbered from 1; DIM a$(count,length) holds strings
READ name: gives the variable the next item of DATA
DATA items: holds numbers and strings, with commas between, for READ to take
RESTORE [line]: makes READ start again, at the first DATA from that line on
RANDOMIZE [seed]: starts RND's sequence afresh; the same seed above 0 gives the same numbers
BRIGHT on: 1 makes the colours that follow brighter, and 0 normal
FLASH on: 1 makes what is printed next flash, and 0 steady
INVERSE on: 1 swaps ink and paper in what is printed next, and 0 swaps them back
OVER on: 1 mixes new dots with old, so that drawing twice rubs out; 0 replaces them
POKE address,byte: puts a number from 0 to 255 into memory
DEF FN f(x)=value: defines a function, named by one letter, for FN to use
CLEAR [address]: removes the variables; an address is the highest that BASIC may then use
CONTINUE: carries on from where the program stopped
NEW: removes the program and its variables
LOAD name$: reads a program from tape; "" takes the next one
SAVE name$: writes the program to tape, under a name of 1 to 10 characters
MERGE name$: adds the lines and variables of a program on tape to this one
VERIFY name$: checks that what is on tape matches what is in memory
OUT port,byte: sends a number from 0 to 255 to the hardware
LPRINT items: does what PRINT does, on the printer
LLIST [line]: does what LIST does, on the printer
COPY: sends a picture of the screen to the printer
OPEN #stream,channel$: ties a stream to "s" (screen), "k" (keyboard) or "p" (printer)
CLOSE #stream: unties a stream from its channel
CAT: lists the files on a Microdrive, which this Spectrum does not have
ERASE name$: removes a file from a Microdrive, which this Spectrum does not have
FORMAT name$: prepares a Microdrive, which this Spectrum does not have
MOVE from$,to$: copies a file on a Microdrive, which this Spectrum does not have
THEN command: follows IF's condition, and leads to what is done when it is true
TO last: gives the limit in FOR, or the end of a slice such as a$(2 TO 4)
STEP size: says how much FOR adds each time round; a negative size counts down
AND condition: true only when the conditions on both sides are true
OR condition: true when either of the conditions beside it is true
AT row,column: in PRINT, moves to a row from 0 to 21 and a column from 0 to 31
TAB column: in PRINT, moves on to a column from 0 to 31
LINE a$: in INPUT, takes text without quotes; SAVE "name" LINE 10 makes a program start itself
INT number: the number rounded down to a whole one
RND: a random number from 0 up to, but never reaching, 1
INKEY$: the key that is held down now, or "" if there is none
LEN text$: how many characters the string has
STR$ number: the number as a string
VAL text$: the number, or the answer to the sum, that the string holds
CHR$ code: the character that has this code, from 0 to 255
CODE text$: the code of the string's first character
NOT condition: true when the condition is false
ABS number: the number without its minus sign
SQR number: the square root
SGN number: 1 for a positive number, -1 for a negative one, and 0 for zero
PI: 3.1415927, which is half a turn in radians
SIN angle: the sine of an angle in radians
COS angle: the cosine of an angle in radians
TAN angle: the tangent of an angle in radians
FN f(values): the result of a function that DEF FN defines
PEEK address: the number, from 0 to 255, at that place in memory
USR address: runs machine code; USR "a" is the address of the graphic on key A
BIN digits: a number written in binary, so that BIN 101 is 5
SCREEN$ (row,column): the character that is shown at that place
ATTR (row,column): the colours at that place, as ink + 8*paper + 64*bright + 128*flash
POINT (x,y): 1 if the dot at that place is ink, and 0 if it is paper
EXP number: e, which is 2.7182818, to the power of the number
LN number: the natural logarithm
ASN number: the angle, in radians, that has this sine
ACS number: the angle, in radians, that has this cosine
ATN number: the angle, in radians, that has this tangent
IN port: the number, from 0 to 255, that the hardware gives at that port
VAL$ text$: the string that the text gives when it is read as BASIC
"""
USAGE: dict[str, str] = {
    max(filter(line.startswith, TOKENS), key=len): line for line in _LINES.strip().split("\n")
}

PLACES = ("AT", "TAB")
COLOURS = ("INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER")
FUNCTIONS = tuple(word for word in TOKENS if TOKENS[word] <= TOKENS["BIN"] and word not in PLACES)
PRINTING = ("PRINT", "LPRINT", "INPUT")
DRAWING = ("PLOT", "DRAW", "CIRCLE")
TAPE = ("LOAD", "SAVE", "MERGE", "VERIFY")
SEPARATORS = (";", ",", "'")  # between the items of PRINT


def form(keyword: str) -> str:
    """How a keyword is written, such as "DRAW across,up[,angle]"."""
    return USAGE[keyword].partition(": ")[0]


def parameters(keyword: str) -> str:
    """What follows the keyword in its form."""
    return form(keyword).removeprefix(keyword).strip()
