; Colours the border, and goes back to BASIC.

ULA     equ 254         ; the port that sets the border
RED     equ 2

        org 32768       ; where in memory the code goes

start:  ld a,RED
        out (ULA),a
        ret

        end start
