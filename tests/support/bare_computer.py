"""The core with no ROM, for tests that bring their own machine code."""

from runhere.hardware.rom48.system import System
from runhere.hardware.spectrum48 import SPECTRUM_48K
from runhere.machine.engine.engines import new_engine

ORIGIN = 0x8000


def computer_with(code, engine="python", at=ORIGIN, **registers):
    """About to run `code`, which is written in hexadecimal. The rest of memory is NOPs."""
    computer, code = new_engine(engine, System(SPECTRUM_48K)).computer, bytes.fromhex(code)
    computer.ula.memory[at : at + len(code)] = code
    for name, value in {"pc": at, "sp": 0xFF00, **registers}.items():
        getattr(computer.cpu, name)  # a misspelt register must not pass unseen
        setattr(computer.cpu, name, value)
    return computer
