"""The screen as text, read back from its pixels, and as a picture."""

from runhere.formats.media import png
from runhere.hardware.monitor import HEIGHT, PALETTE, WIDTH
from runhere.machine.machine import Machine
from runhere.machine.picture import pixels_of


class Screen:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine

    @property
    def text(self) -> str:
        """24 lines of 32 characters."""
        screen_text = self._machine.computer.screen_text
        screen_text.read_text()
        return bytes(screen_text.text[:]).decode("utf-16-le")

    def png(self) -> bytes:
        """The last frame with its border, 320 by 240."""
        beam = self._machine.ula.beam
        return png(WIDTH, HEIGHT, pixels_of(beam.cells[:], bool(beam.flash & 16)), PALETTE)
