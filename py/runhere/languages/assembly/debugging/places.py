"""The addresses that a learner means by a line, a label or an expression."""

from contextlib import suppress
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from runhere.errors import RunHereError
from runhere.hardware.tracer import ON_RUN, ON_WRITE
from runhere.hardware.ula import ROM_END
from runhere.languages.assembly.assembler.assembled import Assembled
from runhere.languages.assembly.assembler.values import value_of
from runhere.languages.protocol import Where
from runhere.machine.engine.memory import SIZE


class DataLabel(NamedTuple):
    addresses: range
    size: int  # of each value
    is_declared: bool  # or else only its first address is known


@lru_cache(2)
def data_in(code: Assembled) -> dict[str, DataLabel]:
    """By label, as far as the next. Then each other name that could be an address in RAM."""
    starts, found = set(code.labels.values()), {}
    for name, start in code.labels.items():
        later = code.pieces_from(start)
        pieces = [*takewhile(lambda it: it.address == start or it.address not in starts, later)]  # noqa: B023
        if not pieces or pieces[0].address != start:
            found[name] = DataLabel(range(start, start + 1), 1, False)
        elif pieces[0].kind != "instruction":
            end = start
            for piece in takewhile(lambda it: it.kind != "instruction", pieces):
                end += piece.size * (piece.address == end)
            found[name] = DataLabel(range(start, end), 2 if pieces[0].kind == "words" else 1, True)
    in_ram = {name: at for name, at in code.constants.items() if at >= ROM_END}
    return found | {name: DataLabel(range(at, at + 1), 1, False) for name, at in in_ram.items()}


def data_at(text: str, code: Assembled) -> DataLabel:
    """Raises RunHereError if this is no address."""
    if text in (known := data_in(code)):
        return known[text]
    address = value_of(text, code.names)
    return DataLabel(range(address, address + 1), 1, False)


@lru_cache(256)
def breakpoints_of(where: Where, code: Assembled) -> list[tuple[int, int]]:
    """Each address, with the tracer's bit for it. With no source, a number is an address too."""
    if where in code.leads_to or (isinstance(where, int) and code.rows):
        return [(address, ON_RUN) for address in code.leads_to.get(where, ())]
    if (text := str(where)) in code.namesakes:
        return [(address % SIZE, ON_RUN) for address in code.namesakes[text]]
    with suppress(RunHereError):
        if text[0] + text[-1] == "()":
            return [(each % SIZE, ON_WRITE) for each in data_at(text[1:-1], code).addresses]
        return [(value_of(text, code.names), ON_RUN)]
    return []
