"""Assembling in the page beside Pasmo, and what following machine code costs the core."""

import shutil
from time import perf_counter, process_time

from bench import browser as in_browser
from bench.speed import SCREEN_AND_SOUND
from runhere.machine.loading import load
from runhere.machine.power import new_machine
from support.learner import open_file, state_is
from support.listings import read_program
from support.pasmo import pasmo

ROUTINE = """\
; Routine {n} adds up row {n} of the table.
SIZE{n}  equ {n} % 200 + 1
sum{n}:  ld hl,table{n}+1       ; past its length
        ld b,SIZE{n}
next{n}: add a,(hl)             ; cell of row {n}
        ld (ix+{n} % 100),a
        djnz next{n}
        ld de,{n}*2
        jp nz,sum{n}
        ret
table{n}: defb {n} & 255,2,3,"row"

"""
# From nothing remembered to a tape, as for a source that has just been opened
IN_THE_PAGE = """
import time
from runhere.languages.assembly.syntax.tokens import tokens_of
from runhere.languages.program import open_program
def seconds():
    tokens_of.cache_clear()
    began = time.perf_counter()
    open_program("a.asm", %r).build()
    return time.perf_counter() - began
sorted(seconds() for _ in range(5))[2]
"""


def source(lines):
    return " org 25000\n" + "".join(ROUTINE.format(n=n) for n in range(lines // 12))


def assembling(browser, site):
    with (
        in_browser.opened_up(site) as host,
        in_browser.visit(browser, host.url + "play.html") as page,
    ):
        open_file(page, " org 32768\n ret", "a.asm")
        state_is(page, "running")
        for lines in 1200, 2400, 4800, 9600:
            text, run = source(lines), "code => pyodide.runPython(code)"
            ours = page.workers[0].evaluate(run, IN_THE_PAGE % text.encode())
            yield f"{lines:,} lines, in the page", f"{ours:.3f} s{_beside_pasmo(text, ours)}"
    followed, free = (max(_frames_a_second(on) for _ in range(9)) for on in (True, False))
    yield "an assembly lesson's core", f"{followed:,.0f} frames/s, {followed / free:.2f}x a tape's"


def _beside_pasmo(text, ours):
    if not shutil.which("pasmo"):
        return ""
    began = perf_counter()
    assert pasmo(text)
    theirs = perf_counter() - began
    return f", {ours / theirs:.0f}x native Pasmo's {theirs:.3f} s"


def _frames_a_second(followed, frames=500):
    text = " org 32768" + SCREEN_AND_SOUND.replace("{", "").replace("}", "")
    machine = new_machine()
    load(machine, read_program(text.encode(), "a.asm"), "a.asm")
    machine.exit_tracer.on = followed
    began = process_time()
    machine.run(frames)
    return frames / (process_time() - began)
