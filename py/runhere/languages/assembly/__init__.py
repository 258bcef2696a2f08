"""Z80 assembly in two dialects: its syntax, its assembler, and its editor and debugger."""
