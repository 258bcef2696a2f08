"""What differs from one model of Spectrum to another."""

from typing import NamedTuple


class Model(NamedTuple):
    """A model of Spectrum. Times are in T-states, from the start of the frame's interrupt.

    The compiler builds a named tuple's fields into the code, so reading one costs nothing.
    """

    name: str
    t_per_second: int
    t_per_line: int
    t_per_frame: int
    interrupt_length: int
    first_pixel: int  # when the beam reaches the top left corner of the screen
    contended_slot: int  # which 16K of the address space the ULA shares with the Z80
    delays: bytes  # the wait for a contended access, at each T-state
    rom_file: str
    rom_marks: tuple[tuple[int, int], ...]  # each ROM address that the core marks, and its mark

    @property
    def frames_per_second(self) -> float:
        return self.t_per_second / self.t_per_frame
