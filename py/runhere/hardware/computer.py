"""A Z80 wired to a ULA, run a frame at a time.

The core knows nothing of the ROM. Whoever does can *mark* addresses: the core counts the times
each mark is reached in a frame, and stops short at those that carry `STOP`. A debugger
has the `Tracer`.
"""

from array import array

from runhere.hardware.model import Model
from runhere.hardware.monitor import Monitor
from runhere.hardware.screen_layout import SCREEN_END
from runhere.hardware.tracer import Tracer
from runhere.hardware.ula import NOWHERE, Ula
from runhere.hardware.z80 import Z80

MARKS = 24
STOP = 0x80
FRAME_DONE, TRACED = 0, MARKS  # given in place of a mark


class Computer:
    """A Z80 and a ULA, with the marks, the tracer and the monitor that watch them."""

    # Restoring a state must not move the marks, nor change what the monitor believes it has shown.
    UNSAVED: tuple[str, ...] = ("marks", "monitor", "tracer")
    EXPORTS: tuple[str, ...] = ("run", "draw", "repaint")
    HOT = ("t", "pc", "r_count")  # Every instruction sets these. More would not fit in registers.

    def __init__(self, model: Model) -> None:
        self.model = model
        self.ula = Ula(model)
        self.cpu = Z80(self.ula)
        self.hits = array("H", [0]) * MARKS
        self.stopped_at = NOWHERE  # the T-state of the last stop, so that the next run gets past it
        self.in_frame = False
        self.last_pc = self.last_sp = 0  # before the instruction that is being followed
        self.marks = bytearray(0x10000)
        self.monitor = Monitor(self.ula.beam)
        self.tracer = Tracer(self.cpu, self.ula)

    @property
    def unused(self) -> int:
        """The bytes at the end of a state that hold nothing now, and need not be saved."""
        return 0

    def run(self) -> int:
        """Run to the end of the frame, or to just before an address marked STOP: give that mark."""
        cpu, ula, model = self.cpu, self.ula, self.model
        if not self.in_frame:
            self.begin_frame()
        one_by_one = self.tracer.on
        ula.noted_below = len(ula.memory) if one_by_one or self.followed else SCREEN_END
        while ula.t < model.t_per_frame:
            if ula.t < model.interrupt_length and cpu.interruptible():
                cpu.interrupt()
            mark = self.marks[cpu.pc]
            if mark and ula.t != self.stopped_at:
                self.hits[mark & ~STOP] += 1
                if mark & STOP:
                    return self.stop(mark & ~STOP)
            if one_by_one and self.tracer.stops():
                return self.stop(TRACED)
            ula.wrote = ula.wrote_before = NOWHERE
            self.run_on(0 if one_by_one or ula.t < model.interrupt_length else model.t_per_frame)
            if one_by_one:
                self.tracer.check_writes()
        ula.end_frame()
        self.stop(FRAME_DONE)
        self.in_frame, self.stopped_at, self.tracer.looked_at = False, NOWHERE, NOWHERE
        return FRAME_DONE

    def stop(self, mark: int) -> int:
        """Leave `run` with a mark, first clearing what the tracer put in the saved state."""
        ula = self.ula
        ula.noted_below, ula.wrote, ula.wrote_before = SCREEN_END, NOWHERE, NOWHERE
        self.stopped_at, self.last_pc, self.last_sp = ula.t, 0, 0
        return mark

    @property
    def followed(self) -> bool:
        """Whether a subclass needs `follow` called after each instruction."""
        return False

    def follow(self, address: int, sp: int) -> None:
        """Look at the instruction that has just run. These were PC and SP before it."""

    def run_on(self, until: int) -> None:
        """Run one instruction, and then more until T-state `until` or a marked address.

        Nearly all time is spent here, where two tests compile to less than one with `or`, and
        where being followed must cost nothing to a program that is not.
        """
        cpu, ula = self.cpu, self.ula
        unwatched_until = 0 if self.followed else until
        self.last_pc, self.last_sp = cpu.pc, cpu.sp
        while True:
            cpu.step()
            if ula.t >= unwatched_until:
                if self.followed:
                    self.follow(self.last_pc, self.last_sp)
                    self.last_pc, self.last_sp = cpu.pc, cpu.sp
                if ula.t >= until:
                    return
                ula.wrote = ula.wrote_before = NOWHERE
            if self.marks[cpu.pc]:
                return

    def begin_frame(self) -> None:
        """Reset the counts that are kept for each frame."""
        self.in_frame = True
        self.ula.input_reads = self.ula.joystick_reads = 0
        for place in range(len(self.ula.row_reads)):
            self.ula.row_reads[place] = 0
        for place in range(len(self.ula.peeks)):
            self.ula.peeks[place] = 0
        for place in range(MARKS):
            self.hits[place] = 0

    def draw(self) -> bool:
        """Bring the monitor's pixels up to date, and return whether any changed."""
        return self.monitor.draw()

    def repaint(self) -> None:
        """Record the whole picture from memory as it is now."""
        self.ula.beam.repaint()
