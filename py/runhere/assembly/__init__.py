"""Z80 assembly in Pasmo's dialect, to bytes and back. It knows the processor, and no machine.

text -> tokens -> rows with their included files (sources) -> statements (assembler) -> `Assembled`
"""
