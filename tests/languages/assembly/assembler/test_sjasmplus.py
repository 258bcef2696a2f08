"""sjasmplus's dialect gives sjasmplus's bytes, for every construct and for random programs."""

import re
from pathlib import Path
from random import Random

import pytest

from runhere.diagnostics import DiagnosticError
from runhere.languages.assembly.assembler.sjasmplus.expressions import SjasmplusParser
from runhere.languages.assembly.assembler.sjasmplus.fakes import FAKES
from runhere.languages.assembly.syntax import sjasmplus as syntax
from runhere.languages.assembly.syntax.instructions import FORMS
from support.pasmo import ours

FILES = {
    "raw.bin": bytes(range(10)),
    "lib/more.asm": b' include "seven.asm"\r\n db seven+1\r\n',
    "lib/seven.asm": b"seven = 7",
    "seven.asm": b"seven = 6",
    "lib/once.asm": b' ifndef ONCE\n define ONCE\n db 1\n include "once.asm"\n endif\n',
}
TEXT = Path(__file__).with_name("sjasmplus_cases.txt").read_text("utf-8")
CASES = [
    pytest.param(source, bytes.fromhex(code), id=source.strip()[:30])
    for source, code in re.findall(
        r"\n\n(?:===.*\n)?((?:.+\n)+?)--> (\w+)", re.sub("\n\n+", "\n\n", TEXT)
    )
]


def made(text):
    return ours(text, FILES, "sjasmplus").code


def test_every_case_in_the_file_is_read():
    assert len(CASES) == TEXT.count("-->") > 60


@pytest.mark.parametrize(("source", "code"), CASES)
def test_each_construct_gives_its_bytes(source, code):
    assert made(source) == code


@pytest.mark.parametrize(("source", "code"), CASES)
def test_sjasmplus_agrees_on_each_construct(source, code, sjasmplus):
    assert sjasmplus(source, FILES) == code


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("sjasmplus-basics", "060321005836102323232310f8cd1180c9060210fe0520fdc9000000000204"),
        ("sjasmplus-modules", "dd211680dd7e01cd0b80c93e02d3fec5d5545dd1c1c901020001686900"),
        ("pasmo-locals", "060210fe060310fec9"),
    ],
)
def test_the_sample_programs(name, code, outside):
    program = ours((outside / f"inputs/assembly/{name}.asm").read_bytes())
    assert (program.code.hex(), program.entry, program.warnings) == (code, 0x8000, ())


def test_each_synonym_of_a_directive(sjasmplus):
    words = "db", "defb", "dm", "defm", "byte", "dw", "defw", "word", "dd", "defd", "dword"
    rows = [f" {word} 1,2" for word in words]
    rows += [f" {word} 2" for word in ("ds", "defs", "block")] + [" defh 01", ' insert "raw.bin"']
    for start, end in ("phase", "unphase"), ("textarea", "endt"):
        rows += f" {start} 9", " dw $", f" {end}"
    text = "\n".join([*rows, " module one", " endmod"])
    assert made(text) == sjasmplus(text, FILES)


def written(form, n="0a5h", nn="1234h", d="-3", e="$+5"):
    text = f" {form.mnemonic} {','.join(form.operands)}"
    return text.replace("*nn", nn).replace("*n", n).replace("+*d", d).replace("*e", e)


def fake(name):
    return " " + re.sub(r"\bn\b", "77", name)


def test_every_instruction_real_or_fake(sjasmplus):
    text = "\n".join([*map(written, FORMS), *map(fake, FAKES)])
    assert made(text) == made(text.upper()) == sjasmplus(text)


def test_every_fake_instruction_in_the_manual_is_known(outside):
    manual = (outside / "data/sjasmplus/documentation.xml").read_text("utf-8")
    listed = re.findall(r"^\s*((?:ld[id]?|s\w\w|r[lr]|ad[cd]) \S+) +; (\w+ [^;<\n]+)", manual, re.M)
    fakes = [(name, steps) for name, steps in listed if " : " in steps]
    assert len(fakes) > 180
    for name, steps in fakes:
        one, other = (f" {each}".replace("nn", "5").replace("mm", "7") for each in (name, steps))
        assert made(one) == made(other), name


def expression(chance, names, depth=2):
    """With few brackets, so that precedence decides."""

    def operand():
        n = chance.choice([0, 1, 2, 7, 255, 65535, chance.randrange(1 << 20)])
        forms = f"{n}", f"${n:X}", f"#{n:x}", f"0x{n:X}", f"0{n:x}h", f"0b{n:b}", f"{n:_}", "'a'"
        text = chance.choice([*forms, *names, "$"])
        if depth and chance.random() < 0.3:
            text = f"({expression(chance, names, depth - 1)})"
        return (
            f"{chance.choice([*SjasmplusParser.UNARY])} {text}" if chance.random() < 0.3 else text
        )

    text = operand()
    for _ in range(chance.randrange(4)):
        sign = chance.choice([*SjasmplusParser.BINARY])
        text += f" {sign} " + (
            f"({operand()} & 255 | 1)" if sign in ("/", "%", "mod") else operand()
        )
    return text


def test_random_expressions(sjasmplus):
    chance = Random(27)
    rows = [f" dd {expression(chance, ['first', 'last'])}\n" for _ in range(2000)]
    text = f" org 30000\nfirst:\n{''.join(rows)}last:"
    assert made(text) == sjasmplus(text)


def program(chance):
    numbers = iter(range(10**6))

    def now():
        return f"({expression(chance, ['first', 'count', 'SIZE', 'Ball.y'], 1)})"

    def later():
        return f"({expression(chance, ['first', 'count', 'last', '1_F', '1_B'], 1)})"

    def instruction():
        byte, word = f"low {later()}", f"+({later()} & $FFFF)"
        return written(chance.choice(FORMS), byte, word, f"{chance.randint(-128, 127):+}")

    def rows(depth, is_repeated=False):
        return "\n".join(row(depth, is_repeated) for _ in range(chance.randint(1, 4)))

    def row(depth, is_repeated):
        def inner(is_repeated=is_repeated):
            return rows(depth - 1, is_repeated) if depth else " nop"

        kinds = [
            instruction,
            lambda: f"{instruction()} :{fake(chance.choice([*FAKES]))} // one: two",
            lambda: f" {chance.choice(['db', 'dz', 'dc'])} low {later()},'it''s',\"a\\n\"",
            lambda: f" block {now()} & 7,high {later()}",
            lambda: f" align {1 << chance.randrange(4)}",
            lambda: f"@count = {now()}",
            lambda: f" if {now()}\n{inner()}\n elseif {now()}\n{inner()}\n else\n nop\n endif",
            lambda: f" dup {chance.randrange(3)},turn\n db turn\n{inner(True)}\n edup",
            lambda: f" .{chance.randint(1, 3)} pair low {later()},<1,2>",
            lambda: f" define+ SIZE {chance.randrange(9)}+1",
            lambda: "1 djnz 1B\n jp 1F",
            lambda: f" Ball low {later()},,{chance.randrange(999)}",
            lambda: f" disp {chance.randrange(9999)}\n{instruction()}\n dw $\n ent",
            lambda: f' incbin "raw.bin",{chance.randrange(5)},{chance.randint(1, 5)}',
        ]
        if not is_repeated:
            kinds += [
                lambda: f"at{next(numbers)}: jr .on\n.on dw .on",
                lambda: f" module in{next(numbers)}\n dw own\n{inner()}\nown: nop\n endmodule",
            ]
        return chance.choice(kinds)()

    return f"""
        device zxspectrum48
        define SIZE 2+1
        struct Ball
x       byte 1
y       byte 2
speed   word 3
        ends
        macro pair one,more
.spot   db one,more
        dw .spot
        endm
count = 0
        org {chance.randrange(20000, 40000)}
first:  ds gap
1       nop
{rows(2)}
{rows(2)}
1       nop
last:   savesna "a.sna",first
gap     equ {chance.randrange(4)}
"""


def test_random_programs(sjasmplus):
    chance, compared = Random(27), 0
    for text in (program(chance) for _ in range(200)):
        if (theirs := sjasmplus(text, FILES)) is not None:
            assert ours(text, FILES).code == theirs, text
            compared += 1
    assert compared > 150


def test_any_text_gives_bytes_or_errors_that_have_a_place():
    chance, count = Random(27), 0
    signs = [*'xy1$"()[]{},,,+-*/:;é=<>!.#@_', "x:", ".x", "300", "'a'", "1B", "/*", "*/", "x+*"]
    words = [
        *sorted(syntax.OPERATIONS - set(syntax.REFUSED)),
        *["a", "hl", "ix", "nz", "low"],
        *signs * 3,
    ]
    starts = [[], [" macro x y"], [" struct x", "y db", " ends"], [" define y"], [" struct y"]]
    for _ in range(6000):
        rows = [" ".join(chance.choices(words, k=chance.randrange(5))) for _ in range(2)]
        rows = [*chance.choice(starts), *(chance.choice(["", " ", " ", " x "]) + it for it in rows)]
        rows += chance.choice([[], [" endm"], [" endif"], [" ends", " y"], [" endm", " x 1"]])
        try:
            made("\n".join(rows))
            count += 1
        except DiagnosticError as error:
            for each in error.diagnostics:
                assert each.text == rows[each.row - 1]
                assert 1 <= each.column <= len(each.text) + 1
    assert 10 < count < 3000
