"""Assembling in the page beside Pasmo, and what following machine code costs the core."""

import shutil
from statistics import median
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
# The seconds to a tape from nothing remembered, as for a source that has just been opened, and then
# after an edit near the top that moves all the code below it.
IN_THE_PAGE = """
import gc, sys, time
from runhere.languages.program import open_program
def seconds(source):
    began = time.perf_counter()
    open_program("a.asm", source).build()
    return time.perf_counter() - began
for name, module in [*sys.modules.items()]:
    for each in vars(module).values() if ".assembly." in name else ():
        if hasattr(each, "cache_clear"):
            each.cache_clear()
gc.collect()
source = %r
f"{seconds(source)} {seconds(source.replace(b' ret', b' ld a,1', 1))}"
"""
ROUNDS = 7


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
            text = source(lines)
            rounds = [(*_in_the_page(page, text), _in_pasmo(text)) for _ in range(ROUNDS)]
            first, again, theirs = map(median, zip(*rounds, strict=True))
            beside = f", {first / theirs:.1f}x native Pasmo's {theirs:.3f} s" if theirs else ""
            yield f"{lines:,} lines, in the page", f"{first:.3f} s{beside}"
            yield "  for each line", f"{first / lines * 1e6:.0f} µs"
            yield "  again after one edited row", f"{again:.3f} s, {again / first:.2f}x the first"
    followed, free = (max(_frames_a_second(on) for _ in range(9)) for on in (True, False))
    yield "an assembly lesson's core", f"{followed:,.0f} frames/s, {followed / free:.2f}x a tape's"


def _in_the_page(page, text):
    times = page.workers[0].evaluate("code => pyodide.runPython(code)", IN_THE_PAGE % text.encode())
    return map(float, times.split())


def _in_pasmo(text):
    if not shutil.which("pasmo"):
        return 0
    began = perf_counter()
    assert pasmo(text)
    return perf_counter() - began


def _frames_a_second(followed, frames=500):
    text = " org 32768" + SCREEN_AND_SOUND.replace("{", "").replace("}", "")
    machine = new_machine()
    load(machine, read_program(text.encode(), "a.asm"), "a.asm")
    machine.exit_tracer.on = followed
    began = process_time()
    machine.run(frames)
    return frames / (process_time() - began)
