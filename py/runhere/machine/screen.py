"""The screen as text, read back from its pixels, and as a picture."""

from runhere.formats.media import png
from runhere.hardware.monitor import HEIGHT, PALETTE, WIDTH
from runhere.machine.machine import Machine
from runhere.machine.picture import pixels_of


class Screen:
    """A live view of a machine's screen, as text or as a picture."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine

    @property
    def text(self) -> str:
        """The screen as 24 lines of 32 characters."""
        screen_text = self._machine.computer.screen_text
        screen_text.read_text()
        return bytes(screen_text.text[:]).decode("utf-16-le")

    def png(self) -> bytes:
        """Return the last frame with its border, as a PNG of 320 by 240 pixels."""
        beam = self._machine.ula.beam
        return png(WIDTH, HEIGHT, pixels_of(beam.cells[:], bool(beam.flash & 16)), PALETTE)
