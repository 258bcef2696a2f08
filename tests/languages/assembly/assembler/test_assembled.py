"""The maps between a source and its machine code."""

from support.pasmo import ours

NESTED = """\
outer macro
 nop
 inner
 endm
 include inner.asm
 outer
 rept 1
 inner
 endm
 ret
"""


def test_an_address_knows_the_rows_that_called_its_macros_innermost_first():
    made = ours(NESTED, {"inner.asm": b"inner macro\n ld a,1\n endm"})
    assert [made.callers_at(at) for at in range(7)] == [(6,), (3, 6), (3, 6), (8,), (8,), (), ()]
    assert made.line_at(1) == "inner.asm:2"
