"""Going through machine code an instruction at a time. The core's tracer does the looking."""

from collections.abc import Iterator

from runhere.assembly.assembled import Assembled
from runhere.assembly.disassembler import LONGEST, instruction_at
from runhere.core.timing import T_PER_FRAME
from runhere.core.tracer import ON_RUN, STEP
from runhere.core.ula import NOWHERE, ROM_END
from runhere.machine.engine.memory import SIZE, word
from runhere.machine.machine import Machine
from runhere.player.languages.assembly.places import breakpoints_of
from runhere.player.languages.protocol import Breakpoints, How, Reach, Stop

REPEATING = ("ldir", "lddr", "cpir", "cpdr", "inir", "indr", "otir", "otdr")


class Instructions:
    def __init__(self, machine: Machine, code: Assembled, reach: Reach) -> None:
        self._machine, self._tracer, self._code = machine, machine.tracer, code
        self._tracer.lowest = 0 if reach.rom else ROM_END
        self._tracer.into_interrupts = reach.interrupts
        self._tracer.least_sp = self._tracer.not_at = NOWHERE
        self._breakpoints: Breakpoints | None = None  # that the tracer has
        self._leaving = False

    def begin(self, how: How) -> None:
        tracer, cpu = self._tracer, self._machine.cpu
        tracer.looked_at, tracer.step_pc = self._machine.ula.t, cpu.pc
        tracer.least_sp = tracer.not_at = tracer.written = NOWHERE
        form = instruction_at(self._machine.memory[cpu.pc : cpu.pc + LONGEST], cpu.pc).form
        passed = form.mnemonic if form and how == "over" and not cpu.halted else ""
        self._leaving = how == "out"
        if self._leaving or passed in ("call", "rst"):
            tracer.least_sp = (cpu.sp + self._leaving) % SIZE
        elif passed in REPEATING:
            tracer.not_at = cpu.pc

    def run_frame(self, breakpoints: Breakpoints, *, each_step: bool) -> Stop:
        machine, tracer, cpu = self._machine, self._tracer, self._machine.cpu
        self._set(breakpoints)
        while not machine.run_frame_armed(stepping=each_step):
            if tracer.stop != STEP:
                return "breakpoint"
            if not self._leaving or word(machine.memory, (cpu.sp - 2) % SIZE) == cpu.pc:
                return "step"
            tracer.least_sp = (cpu.sp + 1) % SIZE  # that was a POP, and the RET is yet to come
        return "frame"

    def at_breakpoint(self, breakpoints: Breakpoints) -> bool:
        self._set(breakpoints)
        return bool(self._tracer.breakpoints[self._machine.cpu.pc] & ON_RUN)

    def replay(self, until: int, *, is_first: bool) -> Iterator[int]:
        frame = self._machine.frames
        self._tracer.step_t = NOWHERE
        self._machine.run_frame_until(until, noting=True)
        if self._tracer.step_t != NOWHERE:
            yield frame * T_PER_FRAME + self._tracer.step_t

    def _set(self, breakpoints: Breakpoints) -> None:
        if breakpoints != self._breakpoints:
            self._breakpoints, bits = breakpoints, bytearray(SIZE)
            for where in breakpoints:
                for address, bit in breakpoints_of(where, self._code):
                    bits[address] |= bit
            self._tracer.breakpoints[:] = bytes(bits)
