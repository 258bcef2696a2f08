"""A source past a limit is refused at once, in a process whose memory and time are capped."""

import json
import subprocess
import sys

import pytest

MOST_MEMORY, MOST_SECONDS = 400 << 20, 20  # of processor time, for each source
CHILD = f"""
import json, resource, sys
resource.setrlimit(resource.RLIMIT_AS, ({MOST_MEMORY},) * 2)
resource.setrlimit(resource.RLIMIT_CPU, ({MOST_SECONDS},) * 2)
from runhere.diagnostics import DiagnosticError
from runhere.languages.assembly.assembler.assembler import assemble
from runhere.languages.assembly.assembler.sources import Sources
text, files = json.load(sys.stdin)
try:
    assemble(Sources(text, "a.asm", lambda name: files[name].encode() if name in files else None))
except DiagnosticError as error:
    print(error.diagnostics[-1].message)
"""
DEVICE = " device zxspectrum48\n"
FILES = {f"{n}.asm": f" include {n + 1}.asm\n" * 2 for n in range(30)} | {"30.asm": "; the end"}
FILES |= {"self.asm": " include self.asm", "big.bin": "x" * 2_000_001}
FILES |= {f"{n}.bin": "" for n in range(101)}


def each(row, count):
    return "".join(row.format(n=n, next=n + 1) + "\n" for n in range(count))


SOURCES = {
    "rept": (" rept 60000\n rept 60000\n endm\n endm", "over 100,000 rows"),
    "pasmo's arguments": ("mm macro x\n mm x x x x\n endm\n mm 1", "1,000,000 words"),
    "pasmo's includes": (" include 0.asm", "over 50,000 rows"),
    "files": (each(" incbin {n}.bin", 101), "100 files"),
    "big file": (" incbin big.bin", "2,000,000 bytes"),
    "dup": (f"{DEVICE} dup 60000\n dup 60000\n edup\n edup", "over 100,000 rows"),
    "dot": (f"{DEVICE} .60000 .60000 assert 1", "over 100,000 rows"),
    "while": (f"{DEVICE} while 1\n endw", "over 100,000 rows"),
    "bytes": (f"{DEVICE} dup 9\n org 0\n ds 60000\n edup", "over 262,144 bytes"),
    "macro depth": (f"{DEVICE} macro m\n m\n endm\n m", "over 32 deep"),
    "macro breadth": (
        DEVICE + each(" macro m{next}\n m{n}\n m{n}\n endm", 30) + " macro m0\n endm\n m30",
        "over 100,000 rows",
    ),
    "arguments": (f"{DEVICE} macro m x\n m x+x+x+x\n endm\n m 1", "over 2,000 characters"),
    "define loop": (f"{DEVICE} define A B\n define B A\n db A", "stands for itself"),
    "define growth": (DEVICE + each(" define A{n} A{next}+A{next}", 29) + " db A0", "2,000 char"),
    "define count": (DEVICE + each(" define A{n}", 10_001), "over 10,000 DEFINEs"),
    "long define": (f"{DEVICE} dup 9999\n define+ A '{'x' * 400_000}'\n edup", "1,000,000 words"),
    "underscores": (f"{DEVICE} db {'a_' * 200_000}", "1,000,000 words"),
    "quotes": (f'{DEVICE} define A\n db "' + r"\"" * 200_000 + " /*", "no closing quote"),
    "brackets": (f"{DEVICE} macro m\n endm\n m {'<,' * 100_000}", "over 2,000 characters"),
    "mistakes": (f"{DEVICE} dup 40000\n lod a\n edup", "not an instruction"),
    "modules": (DEVICE + " module m\n" * 33, "modules go over 32 deep"),
    "names": (DEVICE + "x" * 200_000 + ":\n" + each(".l{n}", 20_000), "over 250 characters"),
    "struct fields": (
        f"{DEVICE} struct S0\n ends\n" + each(" struct S{next}\na S{n}\nb S{n}\n ends", 30),
        "1,000 fields",
    ),
    "struct depth": (
        f"{DEVICE} struct S0\n ends\n" + each(" struct S{next}\n S{n}\n ends", 40),
        "32 structs deep",
    ),
    "struct size": (f"{DEVICE} struct S\n ds 60000\n ds 60000\n ends", "65,535 bytes"),
    "struct uses": (
        f"{DEVICE} struct S\n" + each("f{n}", 999) + " ends\n" + each("v{n} S", 9999),
        "1,000,000 words",
    ),
    "includes": (f"{DEVICE} include 0.asm", "over 100,000 rows"),
    "include depth": (f"{DEVICE} include self.asm", "over 32 deep"),
    "statements": (DEVICE + " nop" + ":di" * 150_000, "over 100,000 statements"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces both caps")
@pytest.mark.parametrize(("text", "words"), SOURCES.values(), ids=SOURCES)
def test_a_source_past_a_limit_is_refused(text, words):
    files = FILES if " inc" in text else {}
    given = json.dumps([text, files])
    done = subprocess.run(
        [sys.executable, "-c", CHILD], input=given, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert words in done.stdout
