"""The NMOS Z80: every instruction, documented or not, as a series of bus cycles.

An opcode is decoded by its bit fields, so each family of instructions is written once:

     7 6   5 4 3   2 1 0
      x      y       z          y is also split into p (bits 5 and 4) and q (bit 3)

Nothing here counts time. It passes only in the bus, one cycle after another.
"""

from typing import Annotated, Protocol

from runhere.hardware.alu import CF, HF, LOGIC, NF, PARITY, PF, SF, SIGN_ZERO, XF, YF, YX, ZF
from runhere.hardware.registers import AF, AT_HL, HL, IX, IY, SP, Registers

# The compiler makes a copy of a method for each value in the range, and jumps to the right one.
Opcode = Annotated[int, range(256)]

# What the last instruction means for an interrupt that comes straight after it.
ORDINARY, DEFERS_INTERRUPT, COPIED_IFF2 = range(3)


class Bus(Protocol):
    """What the Z80 is wired to. Each method is one kind of bus cycle and takes its time, except
    `peek`, which reads memory in no time."""

    def fetch(self, address: int) -> int: ...
    def read(self, address: int) -> int: ...
    def write(self, address: int, value: int) -> None: ...
    def idle(self, address: int, t_states: int) -> None: ...
    def port_in(self, port: int) -> int: ...
    def port_out(self, port: int, value: int) -> None: ...
    def acknowledge(self) -> int: ...
    def peek(self, address: int) -> int: ...


def signed(byte: int) -> int:
    """Read a byte as two's complement."""
    return (byte ^ 0x80) - 0x80


class Z80(Registers):
    """The processor, which runs one instruction at a time against a `Bus`."""

    def __init__(self, bus: Bus) -> None:
        super().__init__()
        self.bus = bus
        self.iff1 = self.iff2 = False
        self.im = 0
        self.halted = False  # PC is then the address after the HALT
        self.last = ORDINARY
        self.interrupted_pc = self.interrupted_sp = 0  # what the last interrupt pushed, and where

    def step(self) -> None:
        """Run one instruction, or one idle fetch while halted."""
        self.last_q, self.q, self.last = self.q, 0, ORDINARY
        if self.halted:
            self.refresh()
            self.bus.fetch(self.pc)
        else:
            self.execute(self.fetch(), HL)

    def interruptible(self) -> bool:
        """Whether an interrupt would be accepted now."""
        return self.iff1 and self.last != DEFERS_INTERRUPT

    def interrupt(self) -> None:
        """Accept an interrupt. In mode 0 the byte on the bus must be an RST, as a Spectrum's is."""
        if self.last == COPIED_IFF2:
            self.f &= ~PF  # NMOS chips clear IFF2 before LD A,I or LD A,R has finished copying it
        self.iff1 = self.iff2 = self.halted = False
        self.q, self.last = 0, ORDINARY
        self.refresh()
        data = self.bus.acknowledge()
        self.push(self.pc)
        self.interrupted_pc, self.interrupted_sp = self.pc, self.sp
        if self.im == 2:
            self.jump(self.read_word(self.i << 8 | data))
        else:
            self.jump(0x38 if self.im == 1 else data & 0x38)

    # Bus cycles

    def refresh(self) -> None:
        """Count a memory refresh in R."""
        self.r_count = self.r_count + 1 & 0x7F

    def advance(self) -> int:
        """Move PC on by one, and return where it was."""
        address = self.pc
        self.pc = address + 1 & 0xFFFF
        return address

    def fetch(self) -> int:
        """Fetch the opcode at PC, in an M1 cycle."""
        self.refresh()
        return self.bus.fetch(self.advance())

    def next_byte(self) -> int:
        """Read the operand byte at PC."""
        return self.bus.read(self.advance())

    def next_word(self) -> int:
        """Read the little-endian operand word at PC."""
        return self.next_byte() | self.next_byte() << 8

    def read_word(self, address: int) -> int:
        """Read a little-endian word from memory."""
        return self.bus.read(address) | self.bus.read(address + 1 & 0xFFFF) << 8

    def idle_after_fetch(self, t_states: int) -> None:
        """Work inside the chip after a fetch, with the refresh address still on the bus."""
        self.bus.idle(self.i << 8 | self.r, t_states)

    def idle_after_operand(self, t_states: int) -> None:
        """Work inside the chip, with the address of the last operand still on the bus."""
        self.bus.idle(self.pc - 1 & 0xFFFF, t_states)

    def read_to_modify(self, address: int) -> int:
        """Read a byte that will be written back, which takes one more T-state."""
        value = self.bus.read(address)
        self.bus.idle(address, 1)
        return value

    def push(self, value: int) -> None:
        self.bus.write(self.sp - 1 & 0xFFFF, value >> 8)
        self.sp = self.sp - 2 & 0xFFFF
        self.bus.write(self.sp, value & 0xFF)

    def pop(self) -> int:
        value = self.read_word(self.sp)
        self.sp = self.sp + 2 & 0xFFFF
        return value

    # Operands. `index` is the pair that stands for HL: itself, or IX or IY after a prefix.

    def displaced(self, index: int) -> int:
        """Read a displacement, and return IX+d or IY+d, which also goes to MEMPTR."""
        self.memptr = self.pair(index) + signed(self.next_byte()) & 0xFFFF
        return self.memptr

    def address(self, index: int) -> int:
        """Return the address that (HL), (IX+d) or (IY+d) means."""
        if index == HL:
            return self.hl
        address = self.displaced(index)
        self.idle_after_operand(5)
        return address

    def operand(self, number: int, index: int) -> int:
        """Read an 8-bit operand by its number, from a register or from memory."""
        if number == AT_HL:
            return self.bus.read(self.address(index))
        return self.register(number, index)

    # Unprefixed, DD and FD

    def execute(self, opcode: Opcode, index: int) -> None:
        """Run an opcode that has no prefix, or only DD or FD."""
        x, y, z = opcode >> 6, opcode >> 3 & 7, opcode & 7
        match x:
            case 0:
                self.first_quarter(y, z, index)
            case 1 if y == z == AT_HL:  # HALT
                self.halted = True
            case 1 if y == AT_HL:  # LD (HL),r. Beside (IX+d), H and L are themselves.
                self.bus.write(self.address(index), self.register(z, HL))
            case 1:  # LD r,r
                self.set_register(y, HL if z == AT_HL else index, self.operand(z, index))
            case 2:
                self.arithmetic(y, self.operand(z, index))
            case _:
                self.last_quarter(y, z, index)

    def first_quarter(self, y: int, z: int, index: int) -> None:
        """Run an opcode from 00 to 3F."""
        p, q = y >> 1, y & 1
        pair = index if p == HL else p
        match z, y:
            case 0, 0:  # NOP
                pass
            case 0, 1:  # EX AF,AF'
                self.af, self.af_ = self.af_, self.af
            case 0, 2:  # DJNZ
                self.idle_after_fetch(1)
                self.bc = self.bc - 0x100 & 0xFFFF
                self.jump_relative(self.bc > 0xFF)
            case 0, _:  # JR and JR cc
                self.jump_relative(y == 3 or self.holds(y - 4))
            case 1, _ if q == 0:  # LD rr,nn
                self.set_pair(pair, self.next_word())
            case 1, _:  # ADD HL,rr
                self.idle_after_fetch(7)
                self.memptr = self.pair(index) + 1 & 0xFFFF
                self.set_pair(index, self.add_words(self.pair(index), self.pair(pair)))
            case 2, 4 | 5:
                self.move_pair(index, q)
            case 2, _:
                self.move_accumulator(self.next_word() if p == SP else self.pair(p), q)
            case 3, _:  # INC rr and DEC rr
                self.idle_after_fetch(2)
                self.set_pair(pair, self.pair(pair) + (-1 if q else 1) & 0xFFFF)
            case 4 | 5, 6:  # INC (HL) and DEC (HL)
                address = self.address(index)
                self.bus.write(address, self.count(self.read_to_modify(address), z & 1))
            case 4 | 5, _:  # INC r and DEC r
                self.set_register(y, index, self.count(self.register(y, index), z & 1))
            case 6, 6:  # LD (HL),n. The displacement is added while n is read.
                address = self.hl if index == HL else self.displaced(index)
                value = self.next_byte()
                if index != HL:
                    self.idle_after_operand(2)
                self.bus.write(address, value)
            case 6, _:  # LD r,n
                self.set_register(y, index, self.next_byte())
            case _:
                self.on_accumulator(y)

    def last_quarter(self, y: int, z: int, index: int) -> None:
        """Run an opcode from C0 to FF."""
        p, q = y >> 1, y & 1
        stacked = index if p == HL else AF if p == SP else p
        match z, y:
            case 0, _:  # RET cc
                self.idle_after_fetch(1)
                if self.holds(y):
                    self.jump(self.pop())
            case 1, _ if q == 0:  # POP
                self.set_pair(stacked, self.pop())
            case 1, 1:  # RET
                self.jump(self.pop())
            case 1, 3:  # EXX
                self.bc, self.bc_ = self.bc_, self.bc
                self.de, self.de_ = self.de_, self.de
                self.hl, self.hl_ = self.hl_, self.hl
            case 1, 5:  # JP (HL)
                self.pc = self.pair(index)
            case 1, _:  # LD SP,HL
                self.idle_after_fetch(2)
                self.sp = self.pair(index)
            case (2, _) | (3, 0):  # JP cc and JP. The address reaches MEMPTR either way.
                self.memptr = self.next_word()
                if z == 3 or self.holds(y):
                    self.pc = self.memptr
            case 3, 1:
                self.prefix_cb(index)
            case 3, 2:  # OUT (n),A
                port = self.a << 8 | self.next_byte()
                self.bus.port_out(port, self.a)
                self.memptr = self.a << 8 | port + 1 & 0xFF
            case 3, 3:  # IN A,(n)
                port = self.a << 8 | self.next_byte()
                self.a = self.bus.port_in(port)
                self.memptr = port + 1 & 0xFFFF
            case 3, 4:
                self.exchange_with_stack(index)
            case 3, 5:  # EX DE,HL, which no prefix changes
                self.de, self.hl = self.hl, self.de
            case 3, 6:  # DI
                if self.iff1:  # so the last interrupt's routine is over
                    self.interrupted_pc = -1
                self.iff1 = self.iff2 = False
            case 3, _:  # EI
                self.iff1 = self.iff2 = True
                self.last = DEFERS_INTERRUPT
            case (4, _) | (5, 1):  # CALL cc and CALL
                self.memptr = self.next_word()
                if z == 5 or self.holds(y):
                    self.idle_after_operand(1)
                    self.push(self.pc)
                    self.pc = self.memptr
            case 5, _ if q == 0:  # PUSH
                self.idle_after_fetch(1)
                self.push(self.pair(stacked))
            case 5, 5:
                self.extended(self.fetch())
            case 5, _:
                self.prefix_index(IX if y == 3 else IY)
            case 6, _:
                self.arithmetic(y, self.next_byte())
            case _:  # RST
                self.idle_after_fetch(1)
                self.push(self.pc)
                self.jump(y << 3)

    def prefix_index(self, index: int) -> None:
        """DD and FD. In a chain only the last counts; each other one is a step of its own, so
        that memory full of them cannot hold up the frame."""
        self.last_q = 0  # to SCF and CCF, a prefix is an instruction that left the flags alone
        if self.bus.peek(self.pc) in (0xDD, 0xFD):
            self.last = DEFERS_INTERRUPT
        else:
            self.execute(self.fetch(), index)

    def jump(self, address: int) -> None:
        """Set PC, and MEMPTR with it."""
        self.pc = self.memptr = address

    def jump_relative(self, taken: bool) -> None:
        """JR and DJNZ. The distance is read whether or not the jump is taken."""
        distance = self.next_byte()
        if taken:
            self.idle_after_operand(5)
            self.jump(self.pc + signed(distance) & 0xFFFF)

    def move_accumulator(self, address: int, loading: int) -> None:
        """LD A,(address) and LD (address),A."""
        if loading:
            self.a = self.bus.read(address)
            self.memptr = address + 1 & 0xFFFF
        else:
            self.bus.write(address, self.a)
            self.memptr = self.a << 8 | address + 1 & 0xFF

    def move_pair(self, pair: int, loading: int) -> None:
        """LD rr,(nn) and LD (nn),rr."""
        address = self.next_word()
        self.memptr = address + 1 & 0xFFFF
        if loading:
            self.set_pair(pair, self.read_word(address))
        else:
            self.bus.write(address, self.pair(pair) & 0xFF)
            self.bus.write(self.memptr, self.pair(pair) >> 8)

    def exchange_with_stack(self, index: int) -> None:
        """EX (SP),HL."""
        self.memptr = self.pop()
        self.bus.idle(self.sp - 1 & 0xFFFF, 1)
        self.push(self.pair(index))
        self.bus.idle(self.sp, 2)
        self.set_pair(index, self.memptr)

    # CB, DD CB and FD CB

    def prefix_cb(self, index: int) -> None:
        """Read and run the rest of an instruction that begins CB, DD CB or FD CB."""
        if index == HL:
            self.on_bits(self.fetch(), False)
        else:
            self.displaced(index)
            opcode = self.next_byte()  # an ordinary read, so R does not count it
            self.idle_after_operand(2)
            self.on_bits(opcode, True)

    def on_bits(self, opcode: Opcode, indexed: bool) -> None:
        """Shifts, BIT, RES and SET. With an index the result goes to memory and to register z."""
        x, y, z = opcode >> 6, opcode >> 3 & 7, opcode & 7
        in_memory = indexed or z == AT_HL
        address = self.memptr if indexed else self.hl
        value = self.read_to_modify(address) if in_memory else self.register(z, HL)
        match x:
            case 0:
                value = self.shift(y, value)
            case 1:
                self.test_bit(y, value, self.memptr >> 8 if in_memory else value)
                return
            case 2:
                value &= ~(1 << y)
            case _:
                value |= 1 << y
        if in_memory:
            self.bus.write(address, value)
        if z != AT_HL:
            self.set_register(z, HL, value)

    # ED. An opcode that is not listed does nothing.

    def extended(self, opcode: Opcode) -> None:
        """Run the opcode that follows an ED prefix."""
        x, y, z = opcode >> 6, opcode >> 3 & 7, opcode & 7
        p, q = y >> 1, y & 1
        match x, z:
            case 1, 0:  # IN r,(C). In place of (HL) it only sets the flags.
                self.memptr = self.bc + 1 & 0xFFFF
                value = self.bus.port_in(self.bc)
                self.set_flags(LOGIC[value] | self.f & CF)
                if y != AT_HL:
                    self.set_register(y, HL, value)
            case 1, 1:  # OUT (C),r. In place of (HL) an NMOS chip sends 0.
                self.memptr = self.bc + 1 & 0xFFFF
                self.bus.port_out(self.bc, 0 if y == AT_HL else self.register(y, HL))
            case 1, 2:  # SBC HL,rr and ADC HL,rr
                self.idle_after_fetch(7)
                self.memptr = self.hl + 1 & 0xFFFF
                self.hl = self.carry_words(self.hl, self.pair(p), q)
            case 1, 3:
                self.move_pair(p, q)
            case 1, 4:  # NEG
                self.a = self.subtract(0, self.a, 0)
            case 1, 5:  # RETN and RETI
                self.iff1 = self.iff2
                self.jump(self.pop())
            case 1, 6:  # IM
                self.im = (0, 0, 1, 2)[y & 3]
            case 1, 7 if y < 4:
                self.move_special(y)
            case 1, 7 if y < 6:
                self.rotate_digits(q)
            case 2, 0 | 1 | 2 | 3 if y >= 4:
                self.block(z, -1 if q else 1, y >= 6)

    def move_special(self, y: int) -> None:
        """LD I,A  LD R,A  LD A,I  LD A,R."""
        self.idle_after_fetch(1)
        match y:
            case 0:
                self.i = self.a
            case 1:
                self.r = self.a
            case _:
                self.a = self.i if y == 2 else self.r
                self.set_flags(SIGN_ZERO[self.a] | (PF if self.iff2 else 0) | self.f & CF)
                self.last = COPIED_IFF2

    def rotate_digits(self, left: int) -> None:
        """RRD and RLD."""
        value, digit = self.bus.read(self.hl), self.a & 0x0F
        self.bus.idle(self.hl, 4)
        self.bus.write(self.hl, value << 4 & 0xFF | digit if left else digit << 4 | value >> 4)
        self.a = self.a & 0xF0 | (value >> 4 if left else value & 0x0F)
        self.set_flags(LOGIC[self.a] | self.f & CF)
        self.memptr = self.hl + 1 & 0xFFFF

    def block(self, operation: int, step: int, repeating: bool) -> None:
        """One round of LDI, CPI, INI or OUTI, upwards or downwards."""
        match operation:
            case 0:
                self.block_load(step, repeating)
            case 1:
                self.block_compare(step, repeating)
            case _:
                self.block_port(operation == 3, step, repeating)
        self.hl = self.hl + step & 0xFFFF

    def block_load(self, step: int, repeating: bool) -> None:
        """LDI, LDD, LDIR and LDDR."""
        value = self.bus.read(self.hl)
        self.bus.write(self.de, value)
        self.bus.idle(self.de, 2)
        self.set_flags(self.f & (SF | ZF | CF) | self.count_down(value + self.a))
        if repeating and self.bc:
            self.repeat(self.de)
        self.de = self.de + step & 0xFFFF

    def block_compare(self, step: int, repeating: bool) -> None:
        """CPI, CPD, CPIR and CPDR."""
        carry = self.f & CF
        difference = self.subtract(self.a, self.bus.read(self.hl), 0)
        self.bus.idle(self.hl, 5)
        leaked = difference - (1 if self.f & HF else 0)
        self.set_flags(self.f & (SF | ZF | HF | NF) | carry | self.count_down(leaked))
        self.memptr = self.memptr + step & 0xFFFF
        if repeating and self.bc and difference:
            self.repeat(self.hl)

    def count_down(self, leaked: int) -> int:
        """Take one from BC, and give P, with Y and X from bits 1 and 3 of an inner sum."""
        self.bc = self.bc - 1 & 0xFFFF
        return (PF if self.bc else 0) | leaked << 4 & YF | leaked & XF

    def block_port(self, out: bool, step: int, repeating: bool) -> None:
        """INI, IND, OUTI and OUTD, and their repeating forms."""
        self.idle_after_fetch(1)
        counted = self.bc - 0x100 & 0xFFFF
        self.memptr = (counted if out else self.bc) + step & 0xFFFF
        if out:
            value = self.bus.read(self.hl)
            self.bus.port_out(counted, value)
        else:
            value = self.bus.port_in(self.bc)
            self.bus.write(self.hl, value)
        self.bc, b = counted, counted >> 8
        total = value + ((self.hl if out else counted) + step & 0xFF)
        carries = HF | CF if total > 0xFF else 0
        self.set_flags(SIGN_ZERO[b] | carries | PARITY[total & 7 ^ b] | value >> 6 & NF)
        if repeating and b:
            self.repeat(self.bc if out else self.hl)
            # While PC is wound back the adder works on B once more, which shows in H and P.
            again = b + (0 if not carries else -1 if value & 0x80 else 1)
            self.set_flags((self.f & ~HF | (again ^ b) & HF) ^ PARITY[again & 7] ^ PF)

    def repeat(self, address: int) -> None:
        """Wind PC back to the same instruction. Its high byte is left in Y and X."""
        self.bus.idle(address, 5)
        self.pc = self.pc - 2 & 0xFFFF
        self.memptr = self.pc + 1 & 0xFFFF
        self.set_flags(self.f & ~YX | self.pc >> 8 & YX)
