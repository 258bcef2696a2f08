"""A tape block as the signal that reaches the EAR socket."""

from collections.abc import Iterable, Iterator
from itertools import chain, cycle, groupby, islice, repeat

from runhere.formats.tape import (
    Block,
    Data,
    Generalised,
    Polarity,
    Pulses,
    PulseSymbol,
    Recording,
    symbol_bits,
)

MILLISECOND = 3500
MAX_RUN_SAMPLES = 8192  # so that each run comes promptly, and its length fits in 31 bits

Run = tuple[int, int]


def runs(block: Block, level: int) -> Iterator[Run]:
    """The block's (T-states, level) runs with its pause, after a run at `level`.

    No run is empty. Two in a row may have the same level.
    """
    if block.start is not None:
        level = block.start ^ 1
    last = (0, level)
    for last in _sound(block, level):
        yield last
    if block.pause:
        # A loader times a pulse by the edge that ends it, so the last one needs an edge too.
        yield MILLISECOND, last[1] ^ 1
    if block.pause > 1:
        yield (block.pause - 1) * MILLISECOND, 0


def _sound(block: Block, level: int) -> Iterable[Run]:
    match block:
        case Data():
            return _alternate(_data_pulses(block), level ^ 1)
        case Pulses():
            return _alternate(islice(cycle(block.lengths), block.pulse_count), level ^ 1)
        case Recording():
            return _recorded_runs(block)
        case Generalised():
            return _symbol_runs(_symbols(block), level)
    return ()


def _alternate(lengths: Iterable[int], first: int) -> Iterator[Run]:
    return zip(lengths, cycle((first, first ^ 1)))


_BYTE_BITS = [tuple(byte >> shift & 1 for shift in range(7, -1, -1)) for byte in range(256)]


def _bits(data: bytes, spare: int = 0) -> Iterator[int]:
    bits = chain.from_iterable(map(_BYTE_BITS.__getitem__, data))
    return islice(bits, 8 * len(data) - spare)


def _data_pulses(block: Data) -> Iterator[int]:
    timing = block.played_timing
    pairs = (timing.zero, timing.zero), (timing.one, timing.one)
    data = chain.from_iterable(map(pairs.__getitem__, _bits(block.data, block.spare_bits)))
    return chain(repeat(timing.pilot, timing.pilot_count), timing.sync, data)


def _recorded_runs(block: Recording) -> Iterator[Run]:
    samples = _bits(block.samples, block.spare_bits)
    while batch := bytes(islice(samples, MAX_RUN_SAMPLES)):
        for level, run in groupby(batch):
            yield len(bytes(run)) * block.period, level


def _symbols(block: Generalised) -> Iterator[PulseSymbol]:
    for symbol, repeats in block.pilot:
        yield from repeat(symbol, repeats)
    width = symbol_bits(block.alphabet)
    bits = _bits(block.data)
    for _ in range(block.count):
        index = 0
        for bit in islice(bits, width):
            index = index << 1 | bit
        yield block.alphabet[index]


def _symbol_runs(symbols: Iterable[PulseSymbol], level: int) -> Iterator[Run]:
    for polarity, lengths in symbols:
        # Each pulse flips the level, so start from the opposite of what the first one needs.
        if polarity == Polarity.SAME:
            level ^= 1
        elif polarity != Polarity.EDGE:
            level = int(polarity == Polarity.LOW)
        for length in lengths:
            level ^= 1
            yield length, level
