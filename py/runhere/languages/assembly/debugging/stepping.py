"""Steps through machine code an instruction at a time, using the hardware's tracer."""

from array import array
from collections.abc import Iterator
from contextlib import suppress

from runhere.errors import RunHereError
from runhere.hardware.conditions import LONGEST_PROGRAM, MOST_CONDITIONS
from runhere.hardware.tracer import ON_RUN, STEP
from runhere.hardware.ula import NOWHERE, ROM_END
from runhere.languages.assembly.assembler.assembled import Assembled
from runhere.languages.assembly.assembler.disassembler import LONGEST, Instruction, instruction_at
from runhere.languages.assembly.debugging.places import breakpoints_of
from runhere.languages.protocol import Breakpoint, Breakpoints, StepKind, StepScope, Stop
from runhere.machine.engine.memory import SIZE, word
from runhere.machine.machine import Machine
from runhere.messages import translate

REPEATING = ("ldir", "lddr", "cpir", "cpdr", "inir", "indr", "otir", "otdr")


class InstructionStepper:
    """The `Stepper` for machine code, in which a step is one instruction."""

    def __init__(self, machine: Machine, code: Assembled, reach: StepScope) -> None:
        self._machine, self._tracer, self._code = machine, machine.tracer, code
        self._tracer.lowest = 0 if reach.rom else ROM_END
        self._tracer.lowest_in_interrupt = self._as_asked = 0 if reach.interrupts else SIZE
        self._tracer.least_sp = self._tracer.not_at = NOWHERE
        self._breakpoints: Breakpoints | None = None  # those last given to the tracer
        self._leaving: StepKind | None = None  # the step lasts until a subroutine has returned
        self._next = NOWHERE  # the address after the call that was last met
        self._start = NOWHERE  # the instruction that this step has to run
        self.note = ""

    def begin(self, how: StepKind) -> None:
        tracer, cpu = self._tracer, self._machine.cpu
        tracer.looked_at, tracer.step_pc = self._machine.ula.t, cpu.pc
        tracer.least_sp = tracer.not_at = tracer.written = tracer.step_t = NOWHERE
        self._start = NOWHERE if cpu.halted else cpu.pc
        # The ROM has the only routine for interrupts, unless the program has asked for mode 2.
        is_inside = tracer.in_interrupt() and (cpu.pc >= ROM_END or cpu.im == 2)
        tracer.lowest_in_interrupt = min(self._as_asked, tracer.lowest if is_inside else SIZE)
        self._leaving, self._next = None, self._after_call()
        if how == "out" or (how == "over" and self._next != NOWHERE):
            self._leaving, tracer.least_sp = how, (cpu.sp + (how == "out")) % SIZE
        elif how == "over" and self._text_at(cpu.pc) in REPEATING and not cpu.halted:
            tracer.not_at = cpu.pc

    def run_frame(self, breakpoints: Breakpoints, *, each_step: bool) -> Stop:
        self._set(breakpoints)
        while not self._machine.run_frame_armed(stepping=each_step):
            if each_step and self._has_not_moved():
                continue
            if self._tracer.stop != STEP:
                return "breakpoint"
            if not self._leaving or self._has_left():
                return "step"
        return "frame"

    def _has_not_moved(self) -> bool:
        """Whether only an interrupt has run. One is due after Pause, which stops between frames."""
        tracer = self._tracer
        return self._machine.cpu.pc == self._start and tracer.step_t == tracer.written == NOWHERE

    def _has_left(self) -> bool:
        """Whether the subroutine has returned. A POP alone can make the stack shallow enough."""
        cpu = self._machine.cpu
        returned = word(self._machine.memory, (cpu.sp - 2) % SIZE) == cpu.pc
        if self._leaving == "over":  # a routine may return by a jump, past data of its own
            jumped = self._text_at(self._tracer.step_pc).startswith("jp (")
            return returned or jumped or cpu.pc == self._next
        from_inner_call, self._next = cpu.pc == self._next, self._after_call()
        return returned and not from_inner_call

    def _after_call(self) -> int:
        """Where the instruction at PC will return to, if it is a call."""
        cpu = self._machine.cpu
        is_call = self._text_at(cpu.pc).startswith(("call", "rst")) and not cpu.halted
        return cpu.pc + len(self._at(cpu.pc).data) if is_call else NOWHERE

    def _text_at(self, address: int) -> str:
        return self._at(address).text({})

    def _at(self, address: int) -> Instruction:
        return instruction_at(self._machine.memory[address : address + LONGEST], address)

    def at_breakpoint(self, breakpoints: Breakpoints) -> bool:
        self._set(breakpoints)
        return bool(self._tracer.at_breakpoint())

    def replay(self, until: int, *, is_first: bool) -> Iterator[int]:
        frame = self._machine.frames
        self._tracer.step_t = NOWHERE
        self._machine.run_frame_until(until, noting=True)
        if self._tracer.step_t != NOWHERE:
            yield frame * self._tracer.ula.model.t_per_frame + self._tracer.step_t

    def _set(self, breakpoints: Breakpoints) -> None:
        if breakpoints == self._breakpoints:
            return
        self._breakpoints, bits = breakpoints, bytearray(SIZE)
        for where, condition in breakpoints:
            for address, bit in () if condition else breakpoints_of(where, self._code):
                bits[address] |= bit
        self._tracer.breakpoints[:] = bytes(bits)
        self._set_conditional(sorted((it for it in breakpoints if it.condition), key=str))

    def _set_conditional(self, points: list[Breakpoint]) -> None:
        conditions, bits = self._tracer.conditions, bytearray(SIZE)
        conditions.on_run = conditions.on_write = 0
        self.note = ""
        if not points:
            return
        from runhere.languages.assembly.debugging.conditions import compiled  # noqa: PLC0415

        for number, (where, condition) in enumerate(points[:MOST_CONDITIONS]):
            with suppress(RunHereError):
                program, at = array("H", compiled(condition, self._code)), number * LONGEST_PROGRAM
                conditions.programs[at : at + len(program)] = program
                for address, access in breakpoints_of(where, self._code):
                    bits[address] |= 1 << number
                    if access == ON_RUN:
                        conditions.on_run |= 1 << number
                    else:
                        conditions.on_write |= 1 << number
        conditions.at[:] = bytes(bits)
        if unset := points[MOST_CONDITIONS:]:
            cause = translate("conditions_too_many", most=MOST_CONDITIONS)
            self.note = " ".join(
                translate("condition_refused", breakpoint=each, cause=cause) for each in unset
            )
