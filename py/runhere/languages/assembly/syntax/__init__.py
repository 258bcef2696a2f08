"""Z80 source as tokens, rows and statements, and the table of instructions."""
