; The nine squares, in reading order: 0 is empty, 1 is X and 2 is O.
board:  defb 1,2,0
        defb 2,1,0
        defb 0,0,1

; The eight ways to win, as in the BASIC game's DATA.
triples:
        defb 1,2,3, 4,5,6, 7,8,9
        defb 1,4,7, 2,5,8, 3,6,9
        defb 1,5,9, 3,5,7
