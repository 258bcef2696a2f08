"""The assembler gives the same bytes as Pasmo, for every instruction and for random programs."""

import re
from random import Random

import pytest

from runhere.diagnostics import DiagnosticError
from runhere.languages.assembly.assembler.disassembler import source_of
from runhere.languages.assembly.syntax.instructions import FORMS
from runhere.languages.assembly.syntax.pasmo import DIRECTIVES, OPERATORS
from support.pasmo import needs_pasmo, ours, pasmo

pytestmark = needs_pasmo

BINARY = "* / % mod << shl >> shr + - = eq != ne < lt <= le > gt >= ge & and | or xor && ||".split()  # noqa: SIM905
UNARY = ("-", "+", "~", "not", "!", "high", "low")
FILES = {"lib/more.asm": b"seven equ 7\r\n db seven\r\n", "raw.bin": bytes(range(250, 256))}


def written(form, n="0a5h", nn="1234h", d="-3", e="$+5"):
    text = f" {form.mnemonic} {','.join(form.operands)}"
    return text.replace("*nn", nn).replace("*n", n).replace("+*d", d).replace("*e", e)


def test_every_form_gives_the_same_bytes():
    text = "\n".join(written(form) for form in FORMS if form.in_pasmo)
    assert ours(text).code == ours(text.upper()).code == pasmo(text)


def test_the_table_has_every_opcode_and_marks_just_what_pasmo_lacks():
    codes = {form.code for form in FORMS}
    assert sum(code[0] not in (0xCB, 0xDD, 0xED, 0xFD) for code in codes) == 252
    assert [sum(code[0] == first for code in codes) for first in (0xCB, 0xED)] == [256, 58]
    assert [sum(code[0] == first for code in codes) for first in (0xDD, 0xFD)] == [85 + 200] * 2
    lacking = [form for form in FORMS if not form.in_pasmo]
    assert [form for form in lacking[::40] + lacking[-3:] if pasmo(written(form))] == []


def number(chance):
    n = chance.choice([0, 1, 2, 7, 255, 256, 65535, chance.randrange(65536)])
    forms = (f"{n}", f"${n:X}", f"#{n:x}", f"0x{n:X}", f"0{n:x}h", f"%{n:b}", f"{n:b}b", f"{n:o}q")
    return chance.choice([*forms, f"&H{n:X}", f"{n}d", "'a'", '"\\n"', "$"])


def expression(chance, names, depth=3):
    """With few brackets, so that precedence decides."""

    def operand():
        if depth and chance.random() < 0.3:
            return f"({expression(chance, names, depth - 1)})"
        return chance.choice(names) if chance.random() < 0.3 else number(chance)

    text = f"{chance.choice(UNARY)} " * (chance.random() < 0.3) + operand()
    for _ in range(chance.randrange(4)):
        sign = chance.choice(BINARY)
        right = f"({operand()} or 1)" if sign in ("/", "%", "mod") else operand()
        negated = sign in ("&", "and", "or", "&&") and chance.random() < 0.3
        text += f" {sign} {'not ' * negated}{right}"
    return f"{text} ? {operand()} : {operand()}" if chance.random() < 0.1 else text


def accepted(text):
    """Our bytes, or None where Pasmo's would not be what the source seems to say."""
    try:
        return ours(text, FILES).code
    except DiagnosticError:
        return None


def test_each_random_expression_that_we_accept_has_pasmos_value():
    chance, head = Random(22), " org 30000\nfirst: nop\n"
    uses = (" dw {}", " db {}", " ld b,({})", " ld a,(ix+low {})")
    rows = [chance.choice(uses).format(expression(chance, ["first"], 2)) for _ in range(4000)]
    # A row with $ is left out, since its value depends on the rows that are kept above it.
    good = [f"{row}\n" for row in rows if not re.search(r"\$\B", row) and accepted(head + row)]
    assert 800 < len(good) < 3000
    assert ours(head + "".join(good)).code == pasmo(head + "".join(good))


def program(chance):
    def sound(names):
        """An expression that fits in a word, at least for some values of its names."""
        while True:
            text = expression(chance, names)
            if accepted(f" org 20000\nfirst:\ncount defl 3\n dw {text}\nlast:"):
                return text

    def now():
        return sound(["first", "count", "defined last", "defined first"])

    def later():
        return sound(["first", "count", "last"])

    def byte():
        return f"low ({later()})"

    def instruction():
        form = chance.choice([form for form in FORMS if form.in_pasmo])
        return written(form, byte(), f"+({later()})", f"+{chance.randrange(128)}")

    def rows(depth):
        return "\n".join(row(depth) for _ in range(chance.randint(1, 3)))

    def row(depth):
        """Only the chosen kind of row is made, since each expression in it has to be assembled."""

        def inner():
            return rows(depth - 1) if depth else " nop"

        db, dw, ds = map(chance.choice, (["db", "defb", "DEFM"], ["dw", "defw"], ["ds", "defs"]))
        kinds = [
            instruction,
            lambda: f" {db} {byte()},'it''s',\"a\\x41\\101\" ; é",
            lambda: f" {dw} {later()},{later()}",
            lambda: f" {ds} ({now()}) and 7,{byte()}",
            lambda: f"count defl {now()}",
            lambda: f" if {now()}\n{inner()}\n else\n{instruction()}\n endif",
            lambda: f" rept {chance.randrange(3)},turn,{now()},3\n dw turn\n{inner()}\n endm",
            lambda: f" irp each{depth},1+2,{later()}\n dw each{depth}*2\n{inner()}\n endm",
            lambda: f" proc\n local .here\n jp .here\n{inner()}\n.here nop\n endp",
            lambda: f" all {later()},5",
            lambda: ' incbin "raw.bin"',
        ]
        return chance.choice(kinds)()

    return f"""
        org {chance.randrange(40000)}
first:
        include lib/more.asm
count   defl 0
all     macro item
        local spot
        if nul item
        exitm
        endif
spot    dw spot,item
        .shift
        all item
        endm
        macro named,tail
at##tail equ $
        endm
        named end2
        public first
        .warning mind
        if 0
        .error never
        endif
{rows(2)}
        org $+{chance.randrange(9)}
{rows(2)}
last    dw atend2
        end first
        ignored
"""


def test_random_programs_give_the_same_bytes():
    chance, words = Random(16), set()
    texts = [text for text in (program(chance) for _ in range(300)) if accepted(text)]
    assert len(texts) >= 150
    for text in texts:
        assert ours(text, FILES).code == pasmo(text, FILES), text
        words |= set(text.lower().replace("(", " ").replace(",", " ").split())
    assert words >= DIRECTIVES | OPERATORS | {*BINARY, *UNARY, "?"}


@pytest.mark.parametrize(
    "text",
    [
        "dw -(1+2), 1<<2+1, high 258+256, 0 && 1/0, 1 || nowhere, 1 ? 2 : nowhere",
        "ld a,(ix) / ld a,(ix-(1+2)) / ld a,(iy+$FF) / ld a,[hl]",
        "ld b,(1+2)*3 / ld b,(5) / cp (5)",
        "org 100 / db 1,1 / org 105 / db 2 / org 98 / db 3,3,3",
        "10 nop / 20 a$b: dw ab, &x10, &o10, 1$0 / ex af,af' ; it's",
        "mm macro x / rept 2 / db x / .shift / endm / endm / mm 4,5",
        "mm macro x / nn macro / db x / endm / endm / x equ 9 / mm 4 / nn",
        "nn macro / dw q / endm / mm macro / local q / nop / q: nn / endm / mm",
        "mm macro x / k##x: db 1 / endm / mm 1 / dw k0001",
        "rept 2 / rept 2 / db 1 / endm / if 1 / exitm / endm / db 2",
        "x equ y / y equ 5 / here org 9 / dw x,here / f equ 1 / db f",
    ],
)
def test_corners_give_the_same_bytes(text):
    text = text.replace(" / ", "\n")
    assert ours(text).code == pasmo(text)


@pytest.mark.parametrize("start", [0, 32768, 65536 - 3000])
def test_any_bytes_come_back_from_their_disassembly(start):
    chance = Random(start)
    prefixes = [b"", b"", b"\xcb", b"\xed", b"\xdd", b"\xfd", b"\xdd\xcb", b"\x18"]
    data = b"".join(chance.choice(prefixes) + chance.randbytes(2) for _ in range(2000))[:3000]
    text = source_of(data, start)
    assert ours(text).code == pasmo(text) == data
    for end in range(1, 60):  # and an instruction that is cut short
        assert ours(source_of(data[:end], start)).code == data[:end]
