"""A Z80 wired to a ULA, run a frame at a time.

The core knows nothing of the ROM. Whoever does can *mark* addresses: the core counts the times
each mark is reached in a frame, and stops short at those that carry `STOP`.
"""

from array import array

from runhere.core.monitor import Monitor
from runhere.core.timing import INTERRUPT_LENGTH, T_PER_FRAME
from runhere.core.ula import Ula
from runhere.core.z80 import Z80

MARKS = 24
STOP = 0x80
FRAME_DONE = 0


class Computer:
    # Restoring a state must not move the marks, nor change what the monitor believes it has shown.
    UNSAVED: tuple[str, ...] = ("marks", "monitor")
    EXPORTS: tuple[str, ...] = ("run", "draw", "repaint")
    HOT = ("t", "pc", "r_count", "q")  # set by every instruction, so kept out of memory

    def __init__(self) -> None:
        self.ula = Ula()
        self.cpu = Z80(self.ula)
        self.hits = array("H", [0]) * MARKS
        self.stopped_at = -1  # the T-state of the last stop, so that the next run gets past it
        self.in_frame = False
        self.marks = bytearray(0x10000)
        self.monitor = Monitor(self.ula.beam)

    @property
    def unused(self) -> int:
        """The bytes at the end of a state that hold nothing now, and need not be saved."""
        return 0

    def run(self) -> int:
        """Run to the end of the frame, or to just before an address marked STOP: give that mark."""
        cpu, ula = self.cpu, self.ula
        if not self.in_frame:
            self.begin_frame()
        while ula.t < T_PER_FRAME:
            if ula.t < INTERRUPT_LENGTH and cpu.interruptible():
                cpu.interrupt()
            mark = self.marks[cpu.pc]
            if mark and ula.t != self.stopped_at:
                self.hits[mark & ~STOP] += 1
                if mark & STOP:
                    self.stopped_at = ula.t
                    return mark & ~STOP
            self.run_on(0 if ula.t < INTERRUPT_LENGTH else T_PER_FRAME)
        ula.end_frame()
        self.in_frame, self.stopped_at = False, -1
        return FRAME_DONE

    def run_on(self, until: int) -> None:
        """One instruction, and then those that need no second look. Nearly all time is spent here,
        where two tests compile to less than one with `or`."""
        while True:
            self.cpu.step()
            if self.ula.t >= until:
                return
            if self.marks[self.cpu.pc]:
                return

    def begin_frame(self) -> None:
        self.in_frame = True
        self.ula.input_reads = self.ula.joystick_reads = 0
        for place in range(len(self.ula.row_reads)):
            self.ula.row_reads[place] = 0
        for place in range(len(self.ula.peeks)):
            self.ula.peeks[place] = 0
        for place in range(MARKS):
            self.hits[place] = 0

    def draw(self) -> bool:
        return self.monitor.draw()

    def repaint(self) -> None:
        self.ula.beam.repaint()
