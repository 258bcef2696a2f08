"""Looks at each instruction that may matter, and decides how the code has ended."""

from collections.abc import Iterable, Sequence

from runhere.hardware.opcodes import (
    ANY_CONDITION,
    ANY_PAIR,
    EX_SP,
    EXTENDED,
    LD_BC,
    NOP,
    POP,
    PUSH,
    PUSH_BC,
    RET,
    RET_IF,
    RETN,
)
from runhere.hardware.rom48 import rom
from runhere.hardware.rom48.exits.code_map import (
    CODE,
    DAMAGED,
    DATA,
    PLAIN,
    PLAIN_ROM,
    START,
    code_map,
)
from runhere.hardware.rom48.exits.damage import Area, Damage
from runhere.hardware.rom48.exits.findings import ExitKind, FinalRegisters, Finding
from runhere.hardware.rom48.exits.loops import Loops
from runhere.hardware.rom48.exits.shadow_stack import CALLED, PUSHED, ShadowStack, place_of
from runhere.hardware.rom48.exits.targets import ANY_BYTE, Targets
from runhere.hardware.tracer import in_interrupt
from runhere.hardware.ula import NOWHERE, ROM_END, SYSTEM_VARIABLES, Ula
from runhere.hardware.z80 import Z80

LONGEST = 4  # bytes in an instruction
FEW = 2  # instructions that are written as data, after which the code may well go on
RECOVERED = 50  # frames after which a suspicion is dropped
BASICS_TIME = 3  # frames, in which BASIC makes its report once the code has returned
DEEP = 200  # bytes of stack, which nobody would put just above the system variables
SWEEP = 16  # bytes of BASIC's, which is more than any trick needs


class ExitTracer:
    """Finds how assembled code ends, which instruction led to that, and the registers then."""

    def __init__(self, cpu: Z80, ula: Ula) -> None:
        self.cpu, self.ula, self.memory = cpu, ula, ula.memory
        self.on = False
        self.entry = self.entry_sp = 0
        self.last = 0  # its last instruction to have run
        self.trusted = 0  # the bits of `kinds` that spare an instruction a close look
        self.guarded = 0  # the lowest address at which a write matters
        self.strayed = 0  # instructions run outside its own and the ROM's, since a suspicion
        self.awaits_basic = self.basic_failed = False  # to say "0 OK", once the code has returned
        self.err_nr = rom.NO_ERROR  # of the report that stopped the code, which BASIC may forget
        self.ending, self.suspicion = Finding(), Finding()
        self.skipped, self.spilled = Finding(), Finding()  # These are worth only a note.
        self.final, self.loops, self.stack = FinalRegisters(), Loops(), ShadowStack()
        self.kinds = bytearray(len(ula.memory))
        self.damage, self.targets = Damage(self.kinds, self.stack), Targets(ula.memory, self.kinds)

    @property
    def end(self) -> int:
        return self.ending.kind

    def begin(self, spans: Sequence[range], instructions: Iterable[range]) -> None:
        """Start at PC, given where the program lies. This method alone is not compiled."""
        self.kinds[:] = code_map(bytes(self.memory[:]), spans, instructions)
        self.targets.bottom, self.targets.top = spans[0].start, max(each.stop for each in spans)
        self.on, self.guarded = True, min(spans[0].start, SYSTEM_VARIABLES)
        self.entry = self.last = self.cpu.pc
        self.entry_sp = self.stack.base = self.cpu.sp
        self.stack.push(self.cpu.sp, CALLED, rom.USR_RETURN, self.entry)

    def follow(self, address: int, sp: int) -> None:
        """Call this after each instruction, with PC and SP from before it. Most take few tests."""
        plain = self.kinds[address] & self.kinds[self.cpu.pc] & self.trusted
        if plain == PLAIN and self.cpu.sp == sp and self.ula.wrote < self.guarded:
            self.last = address
        elif plain != PLAIN_ROM:
            self._look(address, sp)

    def end_frame(self, is_quiet: bool) -> None:
        """`is_quiet` says that the frame had no input or output."""
        self.loops.end_frame(is_quiet and self.on)
        self.trusted = PLAIN_ROM
        self.basic_failed |= self.awaits_basic and self.ending.age >= BASICS_TIME
        self.ending.age += self.awaits_basic and not self.basic_failed
        self.suspicion.age += 1
        if self.suspicion.age > RECOVERED:
            self.suspicion.set(ExitKind.NOT_YET, NOWHERE, NOWHERE, 0)
        if self.on and self.cpu.iff1:
            self._suspect_interrupt()

    def reported(self, err_nr: int) -> None:
        """The ROM is making a report."""
        if self.on:
            self.err_nr = err_nr
            self._suspect_basic(rom.MAIN_4)
            self._finish(ExitKind.REPORTED)
        elif self.awaits_basic:
            self.awaits_basic = False
            self.basic_failed |= err_nr != rom.NO_ERROR

    def _finish(self, kind: int) -> None:
        """Stop following. An end that is not as it should be is blamed on what was suspected."""
        found = self.suspicion
        is_trick = found.kind in (ExitKind.RAN_OFF, ExitKind.OVERWROTE) and self.strayed <= FEW
        is_meant = kind == ExitKind.RETURNED or (kind == ExitKind.REPORTED and is_trick)
        if found.kind and not is_meant:
            self.ending.set(found.kind, found.culprit, found.shown_at, found.went_to)
        else:
            self.ending.set(kind, self.last, self.last, self.cpu.pc)
        self.on, self.awaits_basic = False, kind == ExitKind.RETURNED
        self.final.copy(self.cpu)

    def _suspect(self, kind: int, culprit: int) -> None:
        """The first suspicion stands, but one of rewritten code gives way to a plain mistake."""
        is_mistake = kind <= ExitKind.EXTRA_POP and not self.kinds[culprit] & DAMAGED
        if not self.suspicion.kind or (is_mistake and self.suspicion.kind == ExitKind.OVERWROTE):
            self.suspicion.set(kind, culprit, self.last, self.cpu.pc)
            self.strayed = 0

    def _suspect_basic(self, address: int) -> None:
        """If it is the ROM that has gone wrong, the cause may be what was done to its memory."""
        if address < ROM_END and self.damage.to_basic >= SWEEP:
            self._suspect(ExitKind.OVERWROTE, self.damage.basic_writer)
            self.strayed = FEW + 1

    def _suspect_interrupt(self) -> bool:
        """Return whether the next interrupt would find no routine, and if so, suspect it."""
        if self.cpu.im != 2:
            return False
        entry = self.cpu.i << 8 | 0xFF
        routine = self.memory[entry] | self.memory[entry + 1 & 0xFFFF] << 8
        is_lost = not self.targets.may_be_routine(routine)
        if is_lost and not self.suspicion.kind:
            self.suspicion.set(ExitKind.LOST_INTERRUPT, self.last, self.last, routine)
        return is_lost

    def _convict(self, kind: int, culprit: int) -> None:
        self._suspect(kind, culprit)
        self._finish(kind)

    def _look(self, address: int, sp: int) -> None:
        cpu, kind = self.cpu, self.kinds[address]
        if cpu.halted and address == cpu.pc:  # It is only waiting.
            return
        if kind & START:
            self.last = address
        if address >= ROM_END:
            self._in_ram(address, sp)
        elif cpu.sp == sp + 2 and self._is_return(address) and self.stack.kind_at(sp) == PUSHED:
            self._returned(sp)  # from a routine that was jumped to
        if not self.on:
            return
        if cpu.pc == rom.USR_RETURN and cpu.sp == self.entry_sp + 2:
            is_doomed = cpu.iff1 and self._suspect_interrupt()
            self._finish(ExitKind.LOST_INTERRUPT if is_doomed else ExitKind.RETURNED)
        elif cpu.halted and not cpu.iff1:
            self._convict(ExitKind.HALTED, self.last)
        elif cpu.pc in (0, rom.START_NEW):
            self._suspect_basic(address)
            self._finish(ExitKind.RESET)
        elif cpu.pc >= ROM_END and not cpu.halted:
            self._arrive(address)

    def _in_ram(self, address: int, sp: int) -> None:
        """An instruction that is not the ROM's has run."""
        cpu, opcode, stack = self.cpu, self._opcode(address), self.stack
        if self.loops.curious:
            if not (in_interrupt(cpu, self.memory) or self._left_interrupt(sp)):
                self.loops.note(address, opcode, cpu.pc)
            self.trusted = PLAIN_ROM if self.loops.curious else PLAIN_ROM | PLAIN
        if not self.kinds[address] & CODE and opcode != NOP:
            self.strayed = min(self.strayed + 1, FEW + 1)
        if address == stack.dropped:
            stack.dropper = NOWHERE
        has_pushed = self.ula.wrote == cpu.sp == sp - 2 & 0xFFFF
        if opcode == EX_SP:
            stack.take(sp)
        if self.ula.wrote >= self.guarded:
            self._written(address, has_pushed)
        if has_pushed or opcode == EX_SP:
            self._pushed(sp, opcode)
        elif cpu.sp == sp:
            return
        elif opcode & ANY_PAIR == POP:
            stack.pop(sp, self.last)
            if address == stack.dropped:  # The CALL was only a way to learn this address.
                stack.dropper = NOWHERE
            elif stack.dropper == self.last:
                self.kinds[stack.dropped] &= ~PLAIN  # so that it is seen if it runs after all
        elif self._is_return(address):
            self._returned(sp)
        else:
            stack.base, stack.mover = cpu.sp, self.last

    def _opcode(self, address: int) -> int:
        is_indexed = self.memory[address] in (0xDD, 0xFD)
        return self.memory[address + is_indexed & 0xFFFF]

    def _is_return(self, address: int) -> bool:
        opcode, second = self.memory[address], self.memory[address + 1 & 0xFFFF]
        is_from_interrupt = opcode == EXTENDED and second & ANY_CONDITION == RETN
        return opcode == RET or opcode & ANY_CONDITION == RET_IF or is_from_interrupt

    def _left_interrupt(self, sp: int) -> bool:
        return sp == self.cpu.interrupted_sp and self.cpu.pc == self.cpu.interrupted_pc

    def _written(self, address: int, has_pushed: bool) -> None:
        first, second, kinds = self.ula.wrote_before, self.ula.wrote, self.kinds
        if first != NOWHERE:
            self.damage.note(first, self.last, has_pushed)
        self.damage.note(second, self.last, has_pushed)
        if first == second - 1 and kinds[first] & DATA and kinds[second] & START:
            self.spilled.set(ExitKind.OVERWROTE, self.last, second, first)
        if (first == address or second == address) and self.damage.has_swept_over(address):
            self.suspicion.kind = ExitKind.NOT_YET
            self._convict(ExitKind.OVERWROTE, self.last)

    def _pushed(self, sp: int, opcode: int) -> None:
        slot, stack = self.cpu.sp, self.stack
        value = self.memory[slot] | self.memory[slot + 1 & 0xFFFF] << 8
        kind = PUSHED if opcode & ANY_PAIR == PUSH or opcode == EX_SP else CALLED
        stack.push(slot, kind, value, self.last)
        is_in_variables = slot < rom.CHANNELS <= sp and stack.base - slot > DEEP
        if self.on and (is_in_variables or (kind == CALLED and slot < ROM_END)):
            self._convict(ExitKind.OVERFLOWED, self.last)

    def _returned(self, slot: int) -> None:
        pc, stack, place = self.cpu.pc, self.stack, place_of(slot)
        kind, is_skipping = stack.take(slot), stack.is_past_dropped(slot)
        if self._left_interrupt(slot):
            return
        if kind and stack.values[place] != pc:
            writer = self.damage.last_writers[Area.STACK]
            if writer != NOWHERE and not self.kinds[pc] & START:
                self._suspect(ExitKind.OVERWROTE, writer)
        elif kind == CALLED:
            if self.suspicion.kind != ExitKind.OVERWROTE or self.kinds[pc] & PLAIN:
                self.suspicion.kind = ExitKind.NOT_YET
            if is_skipping and self.kinds[stack.dropped] & START:
                self.skipped.set(ExitKind.EXTRA_POP, stack.dropper, self.last, stack.dropped)
        elif is_skipping and stack.dropped == rom.USR_RETURN and not kind:
            self._convict(ExitKind.EXTRA_POP, stack.dropper)
        elif kind == PUSHED and is_skipping:
            self._returned_to_a_value(ExitKind.EXTRA_POP, stack.dropper, stack.makers[place])
        elif kind == PUSHED:
            maker = stack.makers[place]
            self._returned_to_a_value(ExitKind.FORGOTTEN_POP, maker, maker)
        elif not self.kinds[pc] & START:
            self._suspect(ExitKind.UNBALANCED, self.last)
        if is_skipping:
            stack.dropper = NOWHERE

    def _returned_to_a_value(self, kind: int, culprit: int, pusher: int) -> None:
        """A RET has taken what was pushed, which is either a way to jump or a mistake."""
        pc, targets = self.cpu.pc, self.targets
        if self.kinds[pc] & START:  # USR leaves the program's own address in BC.
            is_bc = pc == self.entry and self.memory[pusher] == PUSH_BC
            if is_bc and not targets.is_in_program(LD_BC, pc):
                self._convict(kind, culprit)
        elif pc >= ROM_END:
            self._suspect(kind, culprit)
        elif pc == rom.USR_RETURN:  # which it leaves in HL
            if self.cpu.sp != self.entry_sp + 2:
                self._convict(kind, culprit)
        elif not targets.is_rom_routine(pc):
            if 0 < self.last - pusher <= 2 and targets.is_in_program(ANY_BYTE, pc):
                self._suspect(kind, culprit)
            else:
                self._convict(kind, culprit)

    def _was_only_a_trick(self, address: int) -> bool:
        """Whether it clears the suspicion that a sound instruction has been reached from here."""
        found = self.suspicion
        if found.kind == ExitKind.OVERWROTE:
            return address == found.went_to and self.damage.is_patch(address)
        return found.kind == ExitKind.RAN_OFF and self.strayed <= FEW

    def _arrive(self, address: int) -> None:
        """The next instruction is in RAM, and the one before it was at `address`."""
        pc, found = self.cpu.pc, self.suspicion
        before, kind = self.kinds[address], self.kinds[pc]
        goes_on = address < pc <= address + LONGEST
        if kind & DAMAGED:
            self._suspect(ExitKind.OVERWROTE, self.damage.writer_of(pc))
        elif kind & START and self._was_only_a_trick(address):
            found.kind = ExitKind.NOT_YET
        is_wrong_return = ExitKind.FORGOTTEN_POP <= found.kind <= ExitKind.UNBALANCED
        if is_wrong_return and goes_on and before & DATA and not kind & DATA and self.strayed > FEW:
            self._finish(found.kind)  # A routine that is written as data would end with a jump.
        elif not kind & CODE:
            is_next = self.last < pc <= self.last + LONGEST
            if is_next and (before & START or address < ROM_END):
                self._suspect(ExitKind.RAN_OFF, self.last)
            is_newly_outside = not kind & DATA and (before & (DATA | CODE) or not goes_on)
            if is_newly_outside and self.targets.is_empty(pc):
                self._suspect_basic(address)
                self._convict(ExitKind.RAN_OFF if goes_on else ExitKind.JUMPED_OFF, self.last)
