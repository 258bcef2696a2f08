"""The 48K ROM, and the places in it and among its system variables that we know by name."""

from functools import cache

from runhere.errors import RunHereError
from runhere.machine.resources import packaged

# Routines
PRINT_A_1 = 0x0010
KEY_SCAN = 0x028E  # as far as KEYBOARD
KEY_LINE = 0x0296  # the IN that reads a half-row, for the interrupt and for INKEY$ alike
KEYBOARD = 0x02BF  # the interrupt's scan
K_END = 0x0308  # it has a new key, or a repeat, for LAST_K
BEEPER = 0x03B5  # as far as BEEP. It disables the interrupt.
BEEP = 0x03F8
SA_BYTES = 0x04C2
SA_LD_RET = 0x053F
LD_START = 0x056C  # inside LD_BYTES, where loaders that skip its first lines arrive too
LD_CHECKED = 0x05DF  # its last lines, which test the parity in H
LD_RETURN = 0x05E2
LD_NAMED = 0x07B0  # LOAD has printed a file's kind and name
PRINT_OUT = 0x09F4
KEY_CLICK = (0x0F44, 0x0F47)  # before and after the editor's call of BEEPER
ERROR_HANDLERS = (0x107F, 0x1167, 0x213A)  # ED_ERROR, ED_FULL and IN_VAR_1
START_NEW = 0x11CB
MAIN_SCAN = 0x12B4  # the editor has a line, and calls for its syntax check
MAIN_SCANNED = 0x12B7
MAIN_4 = 0x1303  # every report passes here
MAIN_ADDED = 0x15AB  # a line that was typed is in the program, or has been deleted
WAIT_KEY1 = 0x15DE
STATEMENT = 0x1B3D  # in STMT_L_1, once PPC and SUBPPC name a statement that is not empty
LINE_RUN = 0x1B8A
PAUSE_FOR_EVER = 0x1F48  # PAUSE 0 undoes its count
PAUSE_2 = 0x1F49  # PAUSE looks for a key
PAUSE_END = 0x1F4F  # FLAGS still says whether it found one
BREAK_READS = (0x0531, 0x054C, 0x0562, 0x05F1, 0x1F56, 0x1F5C)  # each other IN from the keyboard
INKEY = 0x2646  # in S_INKEY$, its call of KEY_SCAN
USR_RETURN = 0x2D2B  # STACK_BC, where machine code comes back to BASIC
IN = 0x34A8  # BC has the port
PEEK = 0x34AF  # BC has the address
FONT = 0x3D00

# System variables
KSTATE = 23552
KSTATE_4 = 23556  # the set that a key goes into first
LAST_K = 23560
CHARS = 23606
ERR_NR = 23610
FLAGS = 23611
TV_FLAG = 23612
ERR_SP = 23613
MODE = 23617
PPC = 23621
SUBPPC = 23623
VARS = 23627
CURCHL = 23633
PROG = 23635
DATADD = 23639
E_LINE = 23641
K_CUR = 23643
CH_ADD = 23645
X_PTR = 23647
WORKSP = 23649
STKBOT = 23651
STKEND = 23653
FLAGS2 = 23658
DF_SZ = 23659
SEED = 23670
FRAMES = 23672
UDG = 23675
DF_CC = 23684
S_POSN = 23688
SCR_CT = 23692
ATTR_P = 23693
RAMTOP = 23730

NO_KEY = 0xFF  # in KSTATE
REPEAT = 2  # in each set of KSTATE, the place of its count of scans until the key repeats
KEY_READY = 0x20  # in FLAGS: LAST_K is new
LETTER_MODE = 0x08  # in FLAGS: a letter's key does not give its keyword
CAPS_LOCK = 0x08  # in FLAGS2
RUNNING = 0x80  # in FLAGS: not just checking syntax
MESSAGE_SHOWN = 0x20  # in TV_FLAG: the lower screen is to be cleared at the next key
LISTING_SHOWN = 0x01  # in FLAGS2: the editor has listed the program
DIRECT_COMMAND = 0x8000  # in PPC


@cache
def image() -> bytes:
    try:
        return packaged("48.rom")
    except FileNotFoundError:
        raise RunHereError("the ROM is missing: `python3 build.py site` fetches it") from None
