"""Where a debugger wants the Z80 to stop: at steps, at breakpoints, or at a given T-state.

It is no part of a saved state, and changes nothing in one. While it is off, it costs nothing.
"""

from runhere.hardware.changes import BY_INTERRUPT, FROM_OUTSIDE, Changes
from runhere.hardware.conditions import Conditions
from runhere.hardware.opcodes import EXTENDED
from runhere.hardware.ula import NOWHERE, Ula
from runhere.hardware.z80 import DEFERS_INTERRUPT, Z80

ON_RUN, ON_WRITE = 1, 2  # the bits of `breakpoints`
NO_STOP, DUE, STEP, BREAKPOINT = range(4)
HANDLER_STACK = 64  # bytes: an interrupt's routine is taken to use no more


class Tracer:
    """A debugger's breakpoints and steps, which `Computer.run` consults while `on` is set."""

    def __init__(self, cpu: Z80, ula: Ula) -> None:
        self.cpu, self.ula = cpu, ula
        self.on = False
        self.armed = False  # When it is not armed, it only records steps, and stops at `until`.
        self.breakpoints = bytearray(0x10000)
        self.conditions, self.changes = Conditions(cpu, ula.memory), Changes(ula.memory)
        self.until = ula.model.t_per_frame  # the T-state to stop at
        # A step begins at each instruction from `lowest` upwards. All else is part of the last.
        self.lowest = self.lowest_in_interrupt = 0
        # It stops at one if `stepping`, unless the stack is deeper or PC is still as given.
        self.stepping = False
        self.least_sp = self.not_at = NOWHERE
        self.alarm = False  # stop before the next instruction, wherever it is
        self.written = self.writer = NOWHERE  # a write to stop for, and the step that made it
        self.blamed = NOWHERE  # The step to blame if the next instruction writes to a breakpoint.
        self.step_t = self.step_pc = NOWHERE  # the last step that has begun
        self.looked_at = NOWHERE  # the T-state of the last stop, so that the next run gets past it
        self.stop = NO_STOP  # why it last stopped

    def stops(self) -> bool:
        """Return whether to stop before the next instruction, and put the reason in `stop`."""
        cpu, t = self.cpu, self.ula.t
        begins = self._step_begins()
        if self.changes.count:
            self._note_changes()
        self.stop = DUE if t >= self.until else NO_STOP
        if self.armed and not self.stop and t != self.looked_at:
            repeats = cpu.halted or (cpu.pc == self.step_pc and self.ula.memory[cpu.pc] == EXTENDED)
            is_marked = not repeats and self.at_breakpoint()
            after_write = self.written != NOWHERE and cpu.pc >= self.lowest and not cpu.halted
            if self.alarm or is_marked or after_write:
                self.stop = BREAKPOINT
            elif begins and self.stepping and self._is_far_enough():
                self.stop = STEP
        if self.stop:
            self.looked_at, self.alarm = t, False
        elif begins:
            self.step_t, self.step_pc = t, cpu.pc
        self.blamed = cpu.pc if cpu.pc >= self.lowest or self.in_interrupt() else self.step_pc
        return self.stop != NO_STOP

    def at_breakpoint(self) -> bool:
        """Whether the next instruction has a breakpoint, with no condition or with a true one."""
        pc, conditions = self.cpu.pc, self.conditions
        return bool(self.breakpoints[pc] & ON_RUN) or conditions.hold(pc, conditions.on_run)

    def _note_changes(self) -> None:
        """Look for what has changed since the last instruction ended, and note the next."""
        changes = self.changes
        changes.look(FROM_OUTSIDE if self.ula.wrote == NOWHERE else BY_INTERRUPT)
        changes.began, changes.begun_at = self.ula.t, self.cpu.pc

    def check_writes(self) -> None:
        """Look for a breakpoint on what the last instruction wrote, which is two bytes at most."""
        if self.ula.wrote != NOWHERE:
            self.changes.look(self.changes.begun_at)
            self._check(self.ula.wrote)
            self._check(self.ula.wrote_before)

    def _check(self, address: int) -> None:
        if not self.armed or address == NOWHERE:
            return
        conditions = self.conditions
        if self.breakpoints[address] & ON_WRITE or conditions.hold(address, conditions.on_write):
            self.written, self.writer = address, self.blamed

    def _step_begins(self) -> bool:
        if self.cpu.halted:
            return False
        return self.cpu.pc >= (self.lowest_in_interrupt if self.in_interrupt() else self.lowest)

    def _is_far_enough(self) -> bool:
        is_deeper = self.least_sp != NOWHERE and self.cpu.sp - self.least_sp & 0x8000
        return not is_deeper and self.cpu.pc != self.not_at

    def in_interrupt(self) -> bool:
        """Whether an interrupt routine is running."""
        return in_interrupt(self.cpu, self.ula.memory)


def in_interrupt(cpu: Z80, memory: bytearray) -> bool:
    """Whether an interrupt routine is running. This is worked out from the stack, since nothing may
    have been watching when it began."""
    top = cpu.interrupted_sp
    if (cpu.iff1 and cpu.last != DEFERS_INTERRUPT) or top - cpu.sp & 0xFFFF > HANDLER_STACK:
        return False
    return memory[top] | memory[top + 1 & 0xFFFF] << 8 == cpu.interrupted_pc
