"""The opcodes that the debugger and the following of machine code look for."""

NOP, HALT, EI, EXX, LD_BC = 0x00, 0x76, 0xFB, 0xD9, 0x01
JR, JP, JP_HL, CALL, RET = 0x18, 0xC3, 0xE9, 0xCD, 0xC9
PUSH_BC, EX_SP = 0xC5, 0xE3
EXTENDED = 0xED  # the prefix of LDIR, RETN and their like

# The last of each row masks the bits that do not name the pair, or the condition.
PUSH, POP, ANY_PAIR = 0xC5, 0xC1, 0xCF
RET_IF, RETN, ANY_CONDITION = 0xC0, 0x45, 0xC7
