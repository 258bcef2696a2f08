"""Fuse's core tests, which also give the address on the bus in each idle T-state."""

from support.flat_bus import FlatBus, z80

WORDS = ("af", "bc", "de", "hl", "af_", "bc_", "de_", "hl_", "ix", "iy", "sp", "pc", "memptr")
STATE = ("i", "r", "iff1", "iff2", "im", "halted")

# Fuse's name for each access, and how long after the cycle's start it notes it.
EVENTS = {"fetch": ("MR", 4), "read": ("MR", 3), "write": ("MW", 3), "in": ("PR", 1)}
EVENTS["out"] = ("PW", 1)

# Where Fuse differs from the SingleStep cases and from the chip. All else in each case still holds.
CORRECTIONS = {
    # HALT moves PC on like any opcode. Fuse keeps it back, and adds one at the interrupt.
    "76": {"pc": 0x0001},
    # These stop while a block instruction repeats. Winding PC back leaves its high byte in Y and X
    # and PC + 1 in MEMPTR, and changes H and P after a port access. Fuse has none of that.
    "edb2_1": {"af": 0x8A00, "memptr": 0x0001},
    "edb3_1": {"af": 0x3403, "memptr": 0x0001},
    "edb9_2": {"af": 0xFFAF},
    "edba_1": {"memptr": 0x0001},
    "edbb_1": {"af": 0x0903, "memptr": 0x0001},
}

# A relative jump that is not taken still reads its distance. Fuse gives only the cycle's time.
UNLISTED_READS = {
    "10": (131, "MR", 0x0002, 0xFD),
    "20_2": (7, "MR", 0x0001, 0x40),
    "28_1": (7, "MR", 0x0001, 0x8E),
    "30_2": (7, "MR", 0x0001, 0x50),
    "38_1": (7, "MR", 0x0001, 0x66),
}


def hexadecimal(words):
    return [int(word, 16) for word in words]


def parse(text):
    name, *lines = text.strip().splitlines()
    events = [line.split() for line in lines if line.startswith(" ")]
    words, (*state, t), *blocks = (line.split() for line in lines[len(events) :])
    memory = {}
    for start, *content, _ in (hexadecimal(block) for block in blocks if len(block) > 1):
        memory |= enumerate(content, start)
    return name, {
        **dict(zip(WORDS + STATE, hexadecimal(words + state), strict=True)),
        "t": int(t),
        "memory": memory,
        # PC events are the ULA's contention of ports, which a flat bus does not have.
        "events": [(int(t), kind, *hexadecimal(rest)) for t, kind, *rest in events if kind != "PC"],
    }


def cases(path):
    return dict(map(parse, path.read_text().strip().split("\n\n")))


def events(cycles):
    for t, kind, address, value in cycles:
        if kind not in ("in", "out"):
            yield t, "MC", address
        if kind != "idle":
            yield t + EVENTS[kind][1], EVENTS[kind][0], address, value


def played(start):
    bus = FlatBus(start["memory"], lambda port: port >> 8)
    cpu = z80(bus, **{name: start[name] for name in WORDS + STATE})
    while bus.t < start["t"]:
        cpu.step()
    outcome = {"t": bus.t, "memory": bus.memory, "events": list(events(bus.cycles))}
    return {name: getattr(cpu, name) for name in WORDS + STATE} | outcome


def corrected(name, start, end):
    expected = end | {"memory": start["memory"] | end["memory"]} | CORRECTIONS.get(name, {})
    if read := UNLISTED_READS.get(name):
        expected["events"] = sorted([read, *end["events"]], key=lambda event: event[0])
    return expected


def test_every_case_passes(outside):
    folder = outside / "data/cpu/fuse"
    starts, ends = cases(folder / "tests.in"), cases(folder / "tests.expected")
    assert len(starts) == 1356
    for name, start in starts.items():
        assert played(start) == corrected(name, start, ends[name]), name
