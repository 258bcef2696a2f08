"""Steps through BASIC a statement at a time."""

from collections.abc import Iterator
from math import inf

from runhere.errors import RunHereError
from runhere.languages.protocol import Breakpoint, Breakpoints, StepKind, Stop
from runhere.machine.machine import Machine
from runhere.machine.rom48 import interpreter
from runhere.messages import translate


class StatementStepper:
    """The `Stepper` for BASIC, in which a step is one statement and a call is a GO SUB."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._deepest = inf  # the step ends when the GO SUB stack is no deeper than this
        self.note = ""

    def begin(self, how: StepKind) -> None:
        self._deepest = inf if how == "into" else max(self._depth() - (how == "out"), 0)

    def run_frame(self, breakpoints: Breakpoints, *, each_step: bool) -> Stop:
        stop: Stop = "step"

        def stops() -> bool:
            nonlocal stop
            is_step = each_step and (self._deepest == inf or self._depth() <= self._deepest)
            stop = "breakpoint" if self.at_breakpoint(breakpoints) else "step"
            return is_step or stop == "breakpoint"

        if self._machine.run_frame(stops if each_step or breakpoints else None):
            return "frame"
        return stop

    def at_breakpoint(self, breakpoints: Breakpoints) -> bool:
        line, statement = self._machine.statement
        return statement == 1 and any(self._holds(it) for it in breakpoints if it.where == line)

    def _holds(self, point: Breakpoint) -> bool:
        """A condition with no value is false, since its variable may be set later."""
        if not point.condition:
            return True
        from runhere.languages.basic.debugging import conditions  # noqa: PLC0415

        try:
            self.note = ""
            return conditions.holds(point.condition, self._machine)
        except RunHereError as error:
            self.note = translate("condition_failed", breakpoint=point, cause=error)
            return isinstance(error, conditions.EndlessError)

    def replay(self, until: int, *, is_first: bool) -> Iterator[int]:
        machine = self._machine
        # A run's first state, or a checkpoint, is at a statement; unless it waits at LOAD or SAVE.
        if is_first and machine.computer.in_frame and not machine.computer.held_at:
            yield machine.clock
        if not machine.run_frame_until(until, lambda: True) and machine.at_statement:
            yield machine.clock

    def _depth(self) -> int:
        return len(interpreter.returns(self._machine.memory))
