"""The SingleStepTests cases: one instruction each, with the pins at every T-state."""

import gzip
import json

from runhere.hardware.alu import YX
from runhere.hardware.z80 import COPIED_IFF2, DEFERS_INTERRUPT, ORDINARY
from support.flat_bus import FlatBus, z80

SAME_NAME = ("pc", "sp", "a", "f", "i", "r", "ix", "iy", "af_", "bc_", "de_", "hl_", "q")
SAME_NAME += ("im", "iff1", "iff2")

# By its pins: the kind of access, the T-states since its cycle began, and until its data is there.
STROBES = {"r-m-": ("read", 1, 1), "-wm-": ("write", 1, 0), "r--i": ("in", 2, 1)}
STROBES["-w-i"] = ("out", 2, 0)

# These cases predate the finding that a prefix clears Q: see docs/internals/accuracy.md.
OUTDATED = ("DD 37", "DD 3F", "FD 37", "FD 3F")


def registers(state):
    pairs = {high + low: state[high] << 8 | state[low] for high, low in ("bc", "de", "hl")}
    last = DEFERS_INTERRUPT if state["ei"] else COPIED_IFF2 if state["p"] else ORDINARY
    return {name: state[name] for name in SAME_NAME} | pairs | {"memptr": state["wz"], "last": last}


def accesses(pins_by_t):
    for t, (address, _, pins) in enumerate(pins_by_t):
        if pins != "----":
            kind, begun, data_after = STROBES[pins]
            yield t - begun, kind, address, pins_by_t[t + data_after][1]


def corrected(case):
    """With Q clear, SCF and CCF take Y and X from both A and F. The rest of the case stands."""
    if case["name"].startswith(OUTDATED):
        before, after = case["initial"], case["final"]
        after["f"] = after["q"] = after["f"] & ~YX | (before["a"] | before["f"]) & YX
    return case


def expected(case):
    outcome = {"ram": dict(case["final"]["ram"]), "t": len(case["cycles"])}
    return registers(case["final"]) | outcome | {"accesses": list(accesses(case["cycles"]))}


def played(case):
    bus = FlatBus(
        case["initial"]["ram"], {port: byte for port, byte, _ in case.get("ports", ())}.get
    )
    start = registers(case["initial"])
    cpu = z80(bus, **start)
    cpu.step()
    seen = [
        (t, "read" if kind == "fetch" else kind, address, value)
        for t, kind, address, value in bus.cycles
        if kind != "idle"
    ]
    outcome = {"ram": dict(bus.memory), "t": bus.t, "accesses": seen}
    return {name: getattr(cpu, name) for name in start} | outcome


def test_every_case_passes(outside):
    with gzip.open(outside / "data/cpu/singlestep/sample.jsonl.gz") as lines:
        count, failures = 0, {}
        for case in map(json.loads, lines):
            count += 1
            ours, theirs = played(case), expected(corrected(case))
            if ours != theirs:
                failures[case["name"]] = {
                    name: (ours[name], theirs[name]) for name in ours if ours[name] != theirs[name]
                }
    assert failures == {}
    assert count == 32_080
