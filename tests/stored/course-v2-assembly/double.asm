 org 40000
 ld a,(number)
 ld (number),a
 ret
 include "lib/number.asm"
