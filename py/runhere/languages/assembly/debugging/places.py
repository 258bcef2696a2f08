"""The addresses that a learner means by a line, a label or an expression."""

import re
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
    """The memory that a name stands for, when it is watched as a variable."""

    addresses: range
    size: int  # the bytes in each value
    is_declared: bool  # False if only its first address is known


@lru_cache(2)
def data_in(code: Assembled) -> dict[str, DataLabel]:
    """The data after each label as far as the next, then each constant that could be in RAM."""
    starts, found = set(code.labels.values()), {}
    for name, start in code.labels.items():
        later = code.chunks_from(start)
        chunks = [*takewhile(lambda it: it.address == start or it.address not in starts, later)]  # noqa: B023
        if not chunks or chunks[0].address != start:
            found[name] = DataLabel(range(start, start + 1), 1, False)
        elif chunks[0].kind != "instruction":
            end = start
            for chunk in takewhile(lambda it: it.kind != "instruction", chunks):
                if chunk.address == end:
                    end += chunk.size
            found[name] = DataLabel(range(start, end), 2 if chunks[0].kind == "words" else 1, True)
    in_ram = {name: at for name, at in code.constants.items() if at >= ROM_END}
    return found | {name: DataLabel(range(at, at + 1), 1, False) for name, at in in_ram.items()}


def address_of(text: str, code: Assembled, /) -> int:
    """The value of an expression. Raises RunHereError if it has none.

    Four digits alone are hexadecimal, as in the disassembly: in decimal, all of RAM needs five.
    """
    is_hex = text not in code.names and re.fullmatch("[0-9A-Fa-f]{4}", text)
    return int(text, 16) if is_hex else value_of(text, code.names, code.dialect)


def data_at(text: str, code: Assembled) -> DataLabel:
    """The data that a label or an expression names. Raises RunHereError if it is no address."""
    if text in (known := data_in(code)):
        return known[text]
    address = address_of(text, code)
    return DataLabel(range(address, address + 1), 1, False)


@lru_cache(256)
def breakpoints_of(where: Where, code: Assembled) -> list[tuple[int, int]]:
    """The addresses that a breakpoint stands for, each with the tracer's bit to set there.

    A number means a line, unless it has four digits or more and the source has no such line.
    """
    is_line = isinstance(where, int) and code.rows and where <= max(len(code.rows), 999)
    if where in code.leads_to or is_line:
        return [(address, ON_RUN) for address in code.leads_to.get(where, ())]
    if (text := str(where)) in code.label_addresses:
        return [(address % SIZE, ON_RUN) for address in code.label_addresses[text]]
    with suppress(RunHereError):
        if text[0] + text[-1] == "()":
            return [(each % SIZE, ON_WRITE) for each in data_at(text[1:-1], code).addresses]
        return [(address_of(text, code), ON_RUN)]
    return []
