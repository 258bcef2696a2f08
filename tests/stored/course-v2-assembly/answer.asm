 org 40000
 ld a,(number)
 add a,a
 ld (number),a
 ret
 include "lib/number.asm"
