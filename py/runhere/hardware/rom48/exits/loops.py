"""Loops that do nothing, and loops that have been long without input or output."""

from runhere.hardware.opcodes import EI, HALT, JP, JR, NOP
from runhere.hardware.ula import NOWHERE

LONG = 150  # frames
SURVEYED = 4  # of each such stretch, in which it is seen where the loop lies


class Loops:
    """It is shown a frame's instructions only for as long as it is `curious`."""

    def __init__(self) -> None:
        self.looped = self.worked = False  # in this frame
        self.idle_frames = 0  # Consecutive frames spent in a loop that does nothing.
        self.quiet_frames = 0  # with no input or output, up to LONG
        self.lowest, self.highest = 0xFFFF, NOWHERE  # of the instructions in this survey
        self.first = self.last = NOWHERE  # and in the one before, if all has been quiet since

    @property
    def surveying(self) -> bool:
        return self.quiet_frames >= LONG - SURVEYED

    @property
    def curious(self) -> bool:
        return not self.worked or self.surveying

    def note(self, address: int, opcode: int, pc: int) -> None:
        """Note an instruction of the main program, and PC after it."""
        self.looped |= opcode in (JR, JP) and pc <= address
        self.worked |= opcode not in (NOP, JR, HALT, JP, EI)
        if self.surveying:
            self.lowest, self.highest = min(self.lowest, address), max(self.highest, address)

    def end_frame(self, is_quiet: bool) -> None:
        """Count the frame that has just ended."""
        self.idle_frames = self.idle_frames + 1 if self.looped and not self.worked else 0
        self.looped = self.worked = False
        self.quiet_frames += 1
        if self.idle_frames or not is_quiet:
            self.highest = NOWHERE
        elif self.quiet_frames < LONG:
            return
        self.first, self.last = self.lowest, self.highest
        self.quiet_frames, self.lowest, self.highest = 0, 0xFFFF, NOWHERE
