; Looks for three in a row, and prints who has it.

OPEN    equ $1601       ; in the ROM: chooses where to print
PRINT   equ 16          ; and prints the character in A

        org 32768

start:  call judge
        ld (winner),a
        ld a,2          ; the upper screen
        call OPEN
        ld a,(winner)
        ld hl,marks
        call item
        rst PRINT
        ret

; Gives the winner in A: 1, 2, or 0 for nobody.
judge:  ld ix,triples
        ld b,8
check:  ld a,(ix+0)
        call square
        or a            ; is it empty?
        jr z,next
        ld c,a
        ld a,(ix+1)
        call square
        cp c
        jr nz,next
        ; the third square?
        ret             ; with the mark in A
next:   ld de,3
        add ix,de
        djnz check
        xor a
        ret

; Gives what is in square A; or, from item, the byte at HL+A.
square: ld hl,board-1
item:   ld e,a
        ld d,0
        add hl,de
        ld a,(hl)
        ret

winner: defb 0
marks:  defm "-XO"
        include "board.asm"

        end start
