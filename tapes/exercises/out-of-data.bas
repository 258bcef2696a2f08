10 REM Three in a Row
20 REM b() is the board. A square
30 REM is 0 (empty), 1 (X) or 2 (O).
40 DIM b(9): LET player=1
50 LET free=9
60 REM m$ pads itself with spaces,
70 REM so it wipes the last message.
80 DIM m$(30)
90 GO SUB 600
100 REM -- Ask for a square --
110 LET p$="XO"(player)
120 LET m$=p$+" to move: choose 1-9."
130 PRINT AT 18,2; INK 7;m$
140 GO SUB 400
150 IF k$<"1" OR k$>"9" THEN GO TO 140
160 LET s=VAL k$
170 IF b(s)=0 THEN GO TO 200
180 LET m$="Taken. Choose an empty square."
190 PRINT AT 18,2; INK 6;m$: GO TO 140
200 REM -- Make the move --
210 LET b(s)=player: GO SUB 800
220 REM 3-1 is 2, and 3-2 is 1.
230 LET player=3-player
240 LET free=free-1: GO SUB 1100
250 IF winner=0 AND free>0 THEN GO TO 100
300 REM -- The game is over --
310 LET m$="DRAW. No line completed."
320 IF winner=0 THEN GO TO 350
330 LET p$="XO"(winner): GO SUB 1300
340 LET m$=p$+" WINS. Three in a row."
350 PRINT AT 18,2; INK 6;m$
360 GO SUB 400: GO TO 360
400 REM -- Read one key into k$ --
410 REM Let the last key come up, or
420 REM one press would count twice.
430 IF INKEY$<>"" THEN GO TO 430
440 LET k$=INKEY$
450 IF k$="" THEN GO TO 440
460 IF k$="r" OR k$="R" THEN RUN
470 IF k$<>"q" AND k$<>"Q" THEN RETURN
480 LET m$="Three in a Row finished."
490 INK 7: BRIGHT 0
500 PRINT AT 21,2;m$( TO 29): STOP
600 REM -- Draw the empty board --
610 BORDER 0: PAPER 0: INK 7
620 BRIGHT 1: CLS
630 PRINT AT 0,8; INK 5;"THREE IN A ROW"
640 INK 1: FOR i=0 TO 3
650 PLOT 56+48*i,32: DRAW 0,120
660 PLOT 56,32+40*i: DRAW 144,0
670 NEXT i: INK 7
680 FOR s=1 TO 9: GO SUB 1000
690 PRINT AT row,col;s: NEXT s
700 PRINT AT 21,2;"1-9: place  ";
710 PRINT "R: reset  Q: quit"
720 RETURN
800 REM -- Draw the mark in square s --
810 GO SUB 1000: PRINT AT row,col;" "
820 REM Twice, a pixel apart, is bold.
830 IF b(s)=2 THEN GO TO 900
840 INK 5: FOR i=x-10 TO x-9
850 PLOT i,y-10: DRAW 20,20
860 PLOT i,y+10: DRAW 20,-20
870 NEXT i: INK 7: RETURN
900 REM An O has eight straight sides.
910 FOR i=y+9 TO y+10: PLOT x-6,i
920 DRAW 12,0: DRAW 4,-4
930 DRAW 0,-12: DRAW -4,-4
940 DRAW -12,0: DRAW -4,4
950 DRAW 0,12: DRAW 4,4
960 NEXT i: RETURN
1000 REM -- Find square s's centre --
1010 REM PRINT counts rows downwards,
1020 REM PLOT counts pixels upwards.
1030 LET down=INT ((s-1)/3)
1040 LET row=5+5*down
1050 LET col=4+6*(s-3*down)
1060 LET x=8*col: LET y=172-8*row
1070 RETURN
1100 REM -- Look for three in a row --
1110 LET winner=0
1150 FOR t=1 TO 8: READ e,f,g
1160 REM Empty squares make no line.
1170 IF b(e)=0 THEN GO TO 1220
1180 IF b(f)<>b(e) THEN GO TO 1220
1190 IF b(g)<>b(e) THEN GO TO 1220
1200 LET winner=b(e)
1210 LET first=e: LET last=g
1220 NEXT t: RETURN
1300 REM -- Join the line's two ends --
1310 LET s=last: GO SUB 1000
1320 LET endx=x: LET endy=y
1330 LET s=first: GO SUB 1000
1340 INK 6: PLOT x,y
1350 DRAW endx-x,endy-y: RETURN
1400 REM -- Rows, columns, diagonals --
1410 DATA 1,2,3, 4,5,6, 7,8,9
1420 DATA 1,4,7, 2,5,8, 3,6,9
1430 DATA 1,5,9, 3,5,7
