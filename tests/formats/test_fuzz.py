"""Damaged files give a usable result or our own error. RUNHERE_FUZZ_ROUNDS makes the run longer."""

import os
import random
from itertools import islice

import pytest

from runhere import formats
from runhere.errors import RunHereError
from runhere.formats import szx, z80
from runhere.formats.signal import runs
from support.files import SAMPLES

ROUNDS = int(os.environ.get("RUNHERE_FUZZ_ROUNDS", "150"))


def damage(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 2, 5])):
        # Most of the structure is in a file's first bytes.
        at = chance.randrange(min(len(data), chance.choice([100, len(data)])) + 1)
        size = chance.choice([1, 1, 2, 4, 30])
        donor = chance.choice(list(SAMPLES.values()))
        start = chance.randrange(min(len(donor), 200))
        new = chance.choice(
            [
                chance.randbytes(size),
                bytes([chance.choice([0, 1, 0x7F, 0x80, 0xED, 0xFF])]) * size,
                bytes([chance.randrange(0x10, 0x36)]),  # the TZX block IDs
                donor[start : start + size],
            ]
        )
        end = at + chance.choice([len(new)] * 7 + [0, size + 1, len(data)])
        data[at:end] = new
    return bytes(data)


def outcome(data, name):
    try:
        return formats.read(data, name)
    except RunHereError as error:
        return str(error)


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_damaged_file_is_usable_or_refused(sample):
    chance = random.Random(sample)
    for _ in range(ROUNDS):
        data = damage(SAMPLES[sample], chance)
        name = chance.choice([sample, sample, "unnamed", chance.choice(list(SAMPLES))])
        formats.listing_text(data, name)
        match outcome(data, name):
            case str(message):
                assert message.startswith(name)
                assert message.isprintable()
            case formats.Tape(blocks):
                for block in blocks[:20]:
                    for length, level in islice(runs(block, 0), 100):
                        assert 0 < length < 2**31
                        assert level in (0, 1)
            case state:
                assert (len(state.ram), state.im < 3, state.border < 8) == (49152, True, True)
                assert 0 <= state.tstates < 69888
                if chance.random() < 0.1:
                    assert szx.read(szx.write(state), name) == state
                    assert z80.read(z80.write(state), name).ram == state.ram
