"""Which instruction put each word on the stack, so that a RET can be paired with its CALL."""

from array import array

from runhere.hardware.ula import NOWHERE

PLACES = 256  # A deeper stack forgets its oldest words, and nothing is then said about them.
UNKNOWN, PUSHED, CALLED = range(3)


def place_of(slot: int) -> int:
    """Where the word at an address is noted."""
    return (slot >> 1) % PLACES


class ShadowStack:
    """Notes are kept by address, so a program may have stacks of its own, and switch them."""

    def __init__(self) -> None:
        self.kinds = bytearray(PLACES)
        self.slots = array("H", [0]) * PLACES
        self.values = array("H", [0]) * PLACES
        self.makers = array("H", [0]) * PLACES  # the address of each PUSH or CALL
        self.base, self.mover = 0, NOWHERE  # what SP was last set to, and by which instruction
        # A POP that took a return address: where it is, the last slot that it has freed, and that
        # address
        self.dropper = self.dropped_slot = self.dropped = NOWHERE

    def kind_at(self, slot: int) -> int:
        """How the word at an address got there."""
        return self.kinds[place_of(slot)] if self.slots[place_of(slot)] == slot else UNKNOWN

    def covers(self, address: int) -> bool:
        """Whether a byte is part of a return address."""
        return self.kind_at(address) == CALLED or self.kind_at(address - 1 & 0xFFFF) == CALLED

    def push(self, slot: int, kind: int, value: int, maker: int) -> None:
        """Note a new word."""
        place = place_of(slot)
        self.kinds[place], self.slots[place] = kind, slot
        self.values[place], self.makers[place] = value, maker
        if value == self.dropped:  # It has been put back.
            self.dropper = NOWHERE

    def take(self, slot: int) -> int:
        """Forget a word, and say how it had got there."""
        kind = self.kind_at(slot)
        if kind:
            self.kinds[place_of(slot)] = UNKNOWN
        return kind

    def pop(self, slot: int, popper: int) -> None:
        """Note a POP."""
        if self.take(slot) == CALLED:
            self.dropper, self.dropped_slot = popper, slot
            self.dropped = self.values[place_of(slot)]
        elif self.is_past_dropped(slot):
            self.dropped_slot = slot

    def is_past_dropped(self, slot: int) -> bool:
        """Whether this word is on top only because a return address was popped."""
        return self.dropper != NOWHERE and slot == self.dropped_slot + 2
