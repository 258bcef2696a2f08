; Colours the border, and draws the board's grid.

ULA     equ 254         ; the port that sets the border
RED     equ 2
COLOURS equ 22528       ; a byte for each cell: 24 rows of 32
CORNER  equ COLOURS+2*32+7
SIDE    equ 17          ; three squares of five cells, and two lines
BLUE    equ 1*8         ; as paper

        org 32768       ; where in memory the code goes

start:  ld a,RED
        out (ULA),a

        ld de,1         ; the next cell along
        ld hl,CORNER+5*32
        call line
        ld hl,CORNER+11*32
        call line

        ld de,32        ; the next cell down
        ld hl,CORNER+5
        call line
        ld hl,CORNER+11
        call line
        ret

; Paints cells from HL onwards, each DE after the last.
line:   ld b,SIDE
cell:   ld (hl),BLUE
        add hl,de
        djnz cell
        ret

        end start
