"""The parts of the machine that can be chosen: a character cell, a pixel or a byte."""

from typing import NamedTuple

from runhere.hardware.screen_layout import attribute_row, bitmap_row
from runhere.languages.protocol import in_hex
from runhere.machine.machine import Machine
from runhere.machine.screen import Screen
from runhere.messages import translate

CELL = 8  # pixels each way


class Choice(NamedTuple):
    """Some bits of memory, with words for them and for what they hold."""

    name: str
    contents: str
    addresses: tuple[int, ...]
    mask: int = 0xFF  # the bits of each byte


def cell_at(machine: Machine, x: int, y: int) -> Choice:
    """A character cell, which is eight bytes of pixels and an attribute."""
    attribute = attribute_row(CELL * y) + x
    character = Screen(machine).text.split("\n")[y][x].strip() or translate("cell_blank")
    return Choice(
        translate("chosen_cell", x=x, y=y),
        translate("cell_contents", character=character, attribute=machine.memory[attribute]),
        (*(bitmap_row(CELL * y + line) + x for line in range(CELL)), attribute),
    )


def pixel_at(machine: Machine, x: int, y: int) -> Choice:
    """One bit of the screen, whatever its colour."""
    address, mask = bitmap_row(y) + x // CELL, 0x80 >> x % CELL
    contents = translate("pixel_ink" if machine.memory[address] & mask else "pixel_paper")
    return Choice(translate("chosen_pixel", x=x, y=y), contents, (address,), mask)


def byte_at(machine: Machine, address: int) -> Choice:
    """One byte of memory."""
    name = translate("chosen_byte", address=f"{in_hex(address)} ({address})")
    return Choice(name, str(machine.memory[address]), (address,))
