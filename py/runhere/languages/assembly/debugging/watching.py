"""The `Watching` protocol for machine code: what the Watch panel shows and can change."""

from collections.abc import Mapping

from runhere.errors import RunHereError
from runhere.hardware.rom48 import rom
from runhere.hardware.ula import NOWHERE, ROM_END
from runhere.languages.assembly.assembler.assembled import Assembled
from runhere.languages.assembly.assembler.values import bytes_of, value_of
from runhere.languages.assembly.debugging import places
from runhere.languages.assembly.debugging.disassembly import disassembly_html
from runhere.languages.assembly.debugging.places import DataLabel, breakpoints_of, data_at, data_in
from runhere.languages.assembly.syntax.rows import line_of
from runhere.languages.protocol import Assignment, Place, StepScope, Value, Where, in_hex, line_id
from runhere.machine.engine.memory import SIZE, word, write
from runhere.machine.machine import Machine
from runhere.machine.registers import FLAGS, REGISTERS
from runhere.messages import translate

MOST_STACKED, MOST_VALUES = 8, 32
SHOWN = ("a", "bc", "de", "hl", *FLAGS, "sp", "pc", "ix", "iy", "af'", "bc'", "de'", "hl'")

NEGATIVE = 0xFF80  # from here on, a word is -128 to -1

address_of = places.address_of


def place(machine: Machine, code: Assembled, /, *, is_still: bool) -> Place:
    """Where execution is. While running, or in the ROM, that is the last line to have begun."""
    cpu, tracer, exit_tracer = machine.cpu, machine.tracer, machine.exit_tracer
    pc = (cpu.pc - cpu.halted) % SIZE
    own = code.chunk_at(pc)
    chunk = own or (code.chunk_at(exit_tracer.last) if exit_tracer.on else None)
    words = _where(pc, code)
    if tracer.written != NOWHERE:
        named = (name for name, data in data_in(code).items() if tracer.written in data.addresses)
        name, writer = next(named, in_hex(tracer.written)), _where(tracer.writer, code)
        words = translate("code_written", place=words, writer=writer, name=name)
    is_bare = not code.rows or (is_still and not (own or machine.report))
    labels = {address: name for name, address in code.labels.items()}
    lines = [chunk.line] if chunk else []
    if is_bare:
        lines.append(in_hex(pc))
    return Place(
        words,
        lines[0] if lines else in_hex(pc),
        frozenset(map(line_id, lines)),
        details={"stack": "" if exit_tracer.end and machine.report else _stack(machine, code)},
        disassembly=disassembly_html(machine.memory, pc, tracer.step_pc, labels) if is_bare else "",
        callers=chunk.callers if chunk else (),
        row=_row_of(chunk.line, code) if chunk else None,
    )


def _row_of(line: Where, code: Assembled) -> tuple[str, int]:
    number = int(str(line).rpartition(":")[2])
    return next(file for file in code.texts if line_of(file, number) == line), number


def _where(address: int, code: Assembled) -> str:
    if chunk := code.chunk_at(address):
        words = translate("code_line", line=chunk.line)
        for caller in chunk.callers:
            words = translate("code_in_macro", place=words, line=caller)
        return words
    return (
        translate("code_in_rom", address=in_hex(address)) if address < ROM_END else in_hex(address)
    )


def _stack(machine: Machine, code: Assembled) -> str:
    """The words on the stack, top first, as far as the return address to BASIC."""
    shown: list[str] = []
    for depth in range(MOST_STACKED):
        value = word(machine.memory, (machine.cpu.sp + 2 * depth) % SIZE)
        if value == rom.USR_RETURN:
            return " ← ".join([*shown, translate("stack_to_basic", value=in_hex(value))])
        chunk, before = code.chunk_at(value), code.chunk_at(value - 1)
        is_return = chunk and before and before != chunk and before.kind == chunk.kind
        if chunk and is_return and chunk.kind == "instruction":
            shown.append(translate("stack_to_line", value=in_hex(value), line=chunk.line))
        else:
            shown.append(in_hex(value))
    return " ← ".join([*shown, "…"])


def lines_of(where: Where, code: Assembled, /) -> frozenset[Where]:
    """The lines to mark for a breakpoint, in the source and in the disassembly."""
    addresses = [address for address, _ in breakpoints_of(where, code)]
    chunks = filter(None, map(code.chunk_at, addresses))
    lines = [where] if where in code.leads_to else [chunk.line for chunk in chunks]
    return frozenset([*lines, *map(in_hex, addresses[:1])])


def check_condition(condition: str, code: Assembled, /) -> None:
    """Raise RunHereError if a breakpoint's condition cannot be compiled."""
    from runhere.languages.assembly.debugging.conditions import compiled  # noqa: PLC0415

    compiled(condition, code)


def symbols(code: Assembled, /) -> Mapping[str, int]:
    """The labels and the constants."""
    return code.names


def definition_of(name: str, code: Assembled, /) -> Where | None:
    """The row that defines a label or a constant."""
    from runhere.languages.assembly.debugging.symbols import definition_of  # noqa: PLC0415

    return definition_of(name, code)


def registers(machine: Machine, reach: StepScope, /) -> dict[str, Value]:
    """The registers and flags, with each register in hexadecimal and in decimal.

    Once the program has ended they are as it left them, unless the ROM is being stepped through.
    """
    found, cpu = {}, machine.cpu if reach.rom or reach.machine_code else machine.registers
    for name in SHOWN:
        value, digits = REGISTERS[name].read(cpu), len(f"{REGISTERS[name].most:x}")
        note = "{} ({}, {})" if name in ("bc", "de", "hl") else "{}"
        if name in FLAGS:
            found[name] = Value(str(value), value)
        else:
            text = f"${value:0{digits}X}"
            found[name.upper()] = Value(text, value, note.format(value, *divmod(value, 256)))
    return found


def variables(machine: Machine, code: Assembled, /) -> dict[str, Value]:
    """The values that are now in memory at each data label."""
    found = {}
    for name, data in data_in(code).items():
        held = machine.memory[data.addresses.start : data.addresses.stop]
        more = ", …" if len(held) > MOST_VALUES * data.size else ""
        found[name] = Value(_values(machine, data) + more, held, in_hex(data.addresses.start))
    return found


def _values(machine: Machine, data: DataLabel) -> str:
    starts = data.addresses[:: data.size][:MOST_VALUES]
    held = (machine.memory[start : start + data.size] for start in starts)
    return ", ".join(str(int.from_bytes(each, "little")) for each in held)


def editable_value(machine: Machine, code: Assembled, name: str, /) -> tuple[str, str]:
    """A data label and its present values, in the form that `assignment` takes."""
    data = data_in(code).get(name)
    return name, _values(machine, data) if data else ""


def assignment(machine: Machine, code: Assembled, name: str, value: str, /) -> Assignment:
    """Prepare to set a register, a flag or an address. A label wins over a flag of its name."""
    name = name.strip()
    if not (name and value.strip()):
        raise RunHereError(translate("assign_incomplete"))
    if name not in code.names and (register := REGISTERS.get(name.lower())):
        if machine.exit_tracer.end and machine.tracer.lowest:
            raise RunHereError(translate("assign_ended"))
        number = value_of(value, code.names, code.dialect)
        if register.most == 0xFF and number >= NEGATIVE:
            number %= 256
        if number > register.most:
            raise RunHereError(translate("assign_too_big", name=name, most=register.most))
        return Assignment(lambda machine: register.write(machine.cpu, number), False)
    data = data_at(name, code)
    start, stored = data.addresses.start, bytes_of(value, code.names, data.size, code.dialect)
    if start < ROM_END:
        raise RunHereError(translate("assign_in_rom"))
    if start + len(stored) > (data.addresses.stop if data.is_declared else SIZE):
        raise RunHereError(translate("assign_no_room", name=name))

    def apply(machine: Machine) -> None:
        write(machine.memory, start, stored)
        machine.computer.repaint()

    return Assignment(apply, False)
