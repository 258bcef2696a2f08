"""Following machine code that USR has called, to find how it ends and what caused that.

Correct programs play tricks: PUSH and RET is a way to jump, DEFB a way to write an opcode, and code
may rewrite itself. So as a rule a trick is only *suspected*, until a bad end confirms it.

All of this is in the compiled subset.
"""
