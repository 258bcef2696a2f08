"""How long an instruction takes. It is run on our own Z80, so no table can disagree with that."""

from functools import lru_cache

from runhere.hardware.z80 import Z80

# Between them, these flags and counts send every jump and every repeating instruction both ways.
_STATES = ((0x00, 0x0101), (0xFF, 0x0001))


class _Stopwatch:
    """A bus with no contention, which holds one instruction, at address 0, and then zeros."""

    def __init__(self, code: bytes) -> None:
        self._code, self.t_states = code, 0

    def peek(self, address: int) -> int:
        return self._code[address] if address < len(self._code) else 0

    def fetch(self, address: int) -> int:
        self.t_states += 4
        return self.peek(address)

    def read(self, address: int) -> int:
        self.t_states += 3
        return self.peek(address)

    def write(self, _address: int, _value: int) -> None:
        self.t_states += 3

    def idle(self, _address: int, t_states: int) -> None:
        self.t_states += t_states

    def port_in(self, _port: int) -> int:
        self.t_states += 4
        return 0

    def port_out(self, _port: int, _value: int) -> None:
        self.t_states += 4

    def acknowledge(self) -> int:
        raise AssertionError("nothing here asks for an interrupt")


@lru_cache(4096)
def t_states(code: bytes) -> tuple[int, ...]:
    """An instruction's T-states. If it may jump or repeat there are two, the longer first."""
    times = set()
    for flags, count in _STATES:
        cpu = Z80(stopwatch := _Stopwatch(code))
        cpu.a, cpu.f, cpu.bc, cpu.hl = 1, flags, count, 0x8000  # CPIR does not find A at HL
        cpu.step()
        times.add(stopwatch.t_states)
    return tuple(sorted(times, reverse=True))
