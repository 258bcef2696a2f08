"""What each instruction and directive does, in a line."""

_TABLE = """
LD to,from: copies a value
PUSH rr: puts a pair on the stack
POP rr: takes a pair from the stack
EX DE,HL: swaps them; also AF,AF' and (SP),HL
EXX: swaps BC, DE and HL with the other set
LDI: copies (HL) to (DE), moves both up, and counts BC down
LDD: copies (HL) to (DE), moves both down, and counts BC down
LDIR: copies BC bytes from (HL) to (DE), going up
LDDR: copies BC bytes from (HL) to (DE), going down
CPI: compares A with (HL), moves HL up, and counts BC down
CPD: compares A with (HL), moves HL down, and counts BC down
CPIR: looks for A in BC bytes from (HL), going up
CPDR: looks for A in BC bytes from (HL), going down
ADD A,x: adds to A; also HL,rr
ADC A,x: adds to A, with the carry; also HL,rr
SUB x: subtracts from A
SBC A,x: subtracts from A, with the carry; also HL,rr
AND x: keeps the bits of A that x has too
OR x: sets the bits of A that x has
XOR x: flips the bits of A that x has
CP x: compares A with x: zero if equal, carry if A is less
INC x: adds 1
DEC x: subtracts 1
DAA: makes the last sum in A a decimal one
CPL: flips every bit of A
NEG: subtracts A from 0
CCF: flips the carry
SCF: sets the carry
NOP: does nothing, for 4 T-states
HALT: waits for the next interrupt
DI: turns interrupts off
EI: turns interrupts on
IM n: chooses interrupt mode 0, 1 or 2
RLCA: rotates A left
RRCA: rotates A right
RLA: rotates A left, through the carry
RRA: rotates A right, through the carry
RLC x: rotates left
RRC x: rotates right
RL x: rotates left, through the carry
RR x: rotates right, through the carry
SLA x: shifts left, which doubles
SLL x: shifts left, and sets bit 0
SRA x: shifts right, and keeps the sign
SRL x: shifts right, which halves
RLD: rotates the digits of A and (HL) left
RRD: rotates the digits of A and (HL) right
BIT n,x: sets zero if that bit is 0
SET n,x: makes that bit 1
RES n,x: makes that bit 0
JP label: jumps; JP Z,label only on a condition
JR label: jumps nearby; JR Z,label only on a condition
DJNZ label: counts B down, and jumps unless that makes it 0
CALL label: jumps, and leaves the way back on the stack
RET: goes back to the caller; RET Z only on a condition
RETI: goes back from an interrupt
RETN: goes back from a non-maskable interrupt
RST n: calls the ROM at n; RST 16 prints A
IN A,(n): reads a port; also r,(C)
OUT (n),A: writes to a port; also (C),r
INI: reads port C to (HL), moves HL up, and counts B down
IND: reads port C to (HL), moves HL down, and counts B down
INIR: reads B bytes from port C to (HL), going up
INDR: reads B bytes from port C to (HL), going down
OUTI: writes (HL) to port C, moves HL up, and counts B down
OUTD: writes (HL) to port C, moves HL down, and counts B down
OTIR: writes B bytes from (HL) to port C, going up
OTDR: writes B bytes from (HL) to port C, going down
ORG address: says where the code that follows goes
END label: ends the source, and says where the program starts
EQU value: gives the name before it a value
DEFL value: gives the name before it a value that may change
DEFB values: lays down bytes; also DB
DEFM "text": lays down characters
DEFW values: lays down two-byte words; also DW
DEFS count: leaves room for so many bytes; also DS
INCLUDE "file": assembles another file here
INCBIN "file": lays down a file's bytes
IF value: assembles what follows only if the value is not 0
ELSE: begins the other part of an IF
ENDIF: ends an IF
MACRO parameters: makes the name before it stand for the rows up to ENDM
REPT count: repeats the rows up to ENDM
IRP name,values: repeats the rows up to ENDM for each value
ENDM: ends a MACRO, REPT or IRP
EXITM: leaves a MACRO, REPT or IRP
PROC: begins a block that may have LOCAL labels
ENDP: ends a PROC
LOCAL names: keeps labels inside a PROC or a macro
DEVICE ZXSPECTRUM48: says that the source is in sjasmplus's dialect
ALIGN n: fills up to the next multiple of n (sjasmplus)
BLOCK count: leaves room for so many bytes (sjasmplus)
DZ "text": lays down characters, and then a zero (sjasmplus)
DC "text": lays down characters, with the last one's top bit set (sjasmplus)
DG --####--: lays down a bit for each character (sjasmplus)
DISP address: makes the code up to ENT run at that address (sjasmplus)
ENT: ends a DISP (sjasmplus)
DUP count: repeats the rows up to EDUP (sjasmplus)
EDUP: ends a DUP (sjasmplus)
DEFINE name text: makes the name stand for the text (sjasmplus)
IFDEF name: assembles what follows only if the name has a DEFINE (sjasmplus)
IFNDEF name: assembles what follows only if the name has no DEFINE (sjasmplus)
MODULE name: puts the name before each label up to ENDMODULE (sjasmplus)
ENDMODULE: ends a MODULE (sjasmplus)
STRUCT name: lays out the fields up to ENDS (sjasmplus)
ENDS: ends a STRUCT (sjasmplus)
ASSERT value: is an error if the value is 0 (sjasmplus)
DISPLAY values: shows them in a note (sjasmplus)
SAVESNA "file",label: says where the program starts (sjasmplus)
"""
USAGE = {row.partition(":")[0].split()[0].lower(): row for row in _TABLE.strip().split("\n")}
