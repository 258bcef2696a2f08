"""Z80 assembly in Pasmo's dialect: its syntax, its assembler, and its editor and debugger."""
