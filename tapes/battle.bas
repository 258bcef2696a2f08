10 REM Battle
20 REM You are O. The computer is X.
30 REM Square 35 is row 3, column 5,
40 REM and b$(35) is what is on it.
50 GO SUB 1500: GO SUB 1800: GO SUB 320
60 LET m$="Your move. Try 33, then 24."
70 GO TO 400
100 REM -- Find an X next to a w$ --
110 REM Gives a move f to t, or f=0.
120 REM It looks as far as column edge.
130 LET c=1: FOR r=10 TO 90 STEP 10
140 FOR f=r+c TO r+edge STEP 2
150 IF b$(f)="X" THEN GO TO 190
160 NEXT f: LET c=3-c: NEXT r
170 LET f=0: RETURN
180 REM 11 has no up-left: no b$(0).
190 IF f=11 THEN GO TO 210
200 IF b$(f-11)=w$ THEN LET t=f-11: RETURN
210 IF b$(f+9)=w$ THEN LET t=f+9: RETURN
220 IF b$(f-9)=w$ THEN LET t=f-9: RETURN
230 IF b$(f+11)=w$ THEN LET t=f+11: RETURN
240 GO TO 160
250 REM -- Draw square s --
260 LET r=INT (s/10): LET c=s-10*r
270 IF b$(s)="." THEN PRINT AT r+r,c+c;" ": RETURN
280 LET hue=6: IF b$(s)="X" THEN LET hue=5
290 IF s=picked THEN LET hue=2
300 PRINT AT r+r,c+c; PAPER hue; INK 9;b$(s)
310 RETURN
320 REM -- Draw every piece --
330 LET d=1: FOR y=1 TO 9: PRINT AT y+y,0;y
340 FOR s=10*y+d TO 10*y+9 STEP 2
350 IF b$(s)<>"." THEN GO SUB 250
360 NEXT s: LET d=3-d: NEXT y: RETURN
380 REM -- Show the message m$ --
390 PRINT AT 21,0; INK 6;m$;: RETURN
400 REM -- Your move: from where? --
410 GO SUB 380: PRINT AT 15,28;"    "
420 LET y=13: GO SUB 1000
430 IF n=0 THEN GO TO 400
440 IF b$(n)="O" THEN GO TO 500
450 LET m$="Not your piece: "+STR$ n+"."
460 GO TO 400
500 REM -- Your move: to where? --
510 LET picked=n: LET s=n: GO SUB 250
520 LET m$="Move "+STR$ n+" to which square?"
530 GO SUB 380: LET y=15: GO SUB 1000
540 LET f=picked: LET t=n: LET picked=0
550 IF t=0 THEN GO TO 630
560 REM A row is 10, a column is 1.
570 LET d=ABS (t-f)
580 IF d=9 OR d=11 THEN GO TO 610
590 LET t$=STR$ f+" to "+STR$ t+"."
600 LET m$="Not one diagonal step: "+t$: GO TO 630
610 IF b$(t)<>"O" THEN GO TO 650
620 LET m$="Onto your own piece: "+STR$ t+"."
630 LET s=f: GO SUB 250: GO TO 400
650 REM -- Make your move --
660 GO SUB 900: IF hs=goal THEN GO TO 800
670 REM No O has been past column far,
680 REM so the hunt for one stops there.
690 LET c=t-10*INT (t/10): IF c>far THEN LET far=c
700 REM -- The computer's move --
710 LET m$="X is thinking...": GO SUB 380
720 LET w$="O": LET edge=far+1: GO SUB 100
730 LET t$="X captures, ": IF f>0 THEN GO TO 770
740 LET w$=".": LET edge=9: GO SUB 100
750 LET t$="X moves "
760 IF f=0 THEN LET m$="X passes.": GO TO 400
770 GO SUB 900
780 LET m$=t$+STR$ f+" to "+STR$ t+"."
790 IF cs<goal THEN GO TO 400
800 REM -- The game is over --
810 LET t$=STR$ goal+" captures to "
820 LET m$="O WINS by "+t$+STR$ cs+"."
830 IF hs=goal THEN GO TO 850
840 LET m$="X WINS by "+t$+STR$ hs+"."
850 GO SUB 380
860 PRINT AT 13,22;"R: again  "
870 PRINT AT 15,22;"Q: quit   "
880 GO SUB 1400: GO TO 880
900 REM -- Move from f to t --
910 IF b$(t)="X" THEN LET hs=hs+1
920 IF b$(t)="O" THEN LET cs=cs+1
930 LET b$(t)=b$(f): LET b$(f)="."
940 LET s=f: GO SUB 250
950 LET s=t: GO SUB 250
960 PRINT AT 5,31;hs;AT 7,31;cs
970 RETURN
1000 REM -- Read a square into n --
1010 REM If n=0, then m$ says why.
1020 LET n=0: LET n$=""
1030 PRINT AT y,28;(n$+"_   ")( TO 4)
1040 GO SUB 1400: LET k=CODE k$
1050 REM 13 is ENTER and 12 is DELETE.
1060 IF k=13 THEN GO TO 1200
1070 IF k=12 THEN GO TO 1110
1080 IF k<32 OR k>127 THEN GO TO 1040
1090 IF LEN n$<3 THEN LET n$=n$+k$
1100 GO TO 1030
1110 IF n$="" THEN GO TO 1130
1120 LET n$=n$( TO LEN n$-1): GO TO 1030
1130 IF picked=0 THEN GO TO 1040
1140 LET m$="Choose another piece.": RETURN
1200 REM VAL stops at a bad number,
1210 REM so look at each digit first.
1220 PRINT AT y,28+LEN n$;" "
1230 LET m$="Not a number. Type two digits."
1240 IF n$="" THEN RETURN
1250 FOR i=1 TO LEN n$
1260 IF n$(i)<"0" OR n$(i)>"9" THEN RETURN
1270 NEXT i: LET v=VAL n$
1280 IF v<11 OR v>99 THEN GO TO 1300
1290 IF b$(v)<>"#" THEN LET n=v: RETURN
1300 LET m$="Off the board: "+STR$ v+"."
1310 RETURN
1400 REM -- Read one key into k$ --
1410 IF INKEY$<>"" THEN GO TO 1410
1420 LET k$=INKEY$: IF k$="" THEN GO TO 1420
1430 IF k$="r" OR k$="R" THEN RUN
1440 IF k$<>"q" AND k$<>"Q" THEN RETURN
1450 LET m$="Battle finished."
1460 GO SUB 380: STOP
1500 REM -- Set out the pieces --
1510 REM The variables made first are
1520 REM the quickest to find again.
1530 LET f=0: LET s=0: LET r=0: LET c=0
1540 REM A wall of # goes all round,
1550 REM so no step can leave b$.
1560 DIM w$(1): LET b$="##########"
1570 FOR r=1 TO 9: READ t$
1580 LET b$=b$+t$+"#": NEXT r
1590 LET b$=b$+b$( TO 10)
1600 LET picked=0: LET far=3: DIM m$(32)
1610 LET hs=0: LET cs=0: LET goal=6
1620 REM The first RND after a small
1630 REM seed is small, so skip it.
1640 LET v=RND: IF RND<.5 THEN RETURN
1650 LET b$(57)=".": LET b$(55)="X"
1660 RETURN
1690 REM Row+column must be even, and
1700 REM no O may be past column far.
1710 DATA "O.O...X.X"
1720 DATA ".O.....X."
1730 DATA "O.O...X.X"
1740 DATA ".O.....X."
1750 DATA "O.O...X.X"
1760 DATA ".O.....X."
1770 DATA "O.O...X.X"
1780 DATA ".O.....X."
1790 DATA "O.O...X.X"
1800 REM -- Draw the screen --
1810 BORDER 0: PAPER 0: INK 1
1820 BRIGHT 1: CLS
1830 PRINT '" ▛▀▜█▛▀▜█▛▀▜█▛▀▜█▛▀▜"
1840 FOR r=1 TO 4
1850 PRINT " ▌ ▐█▌ ▐█▌ ▐█▌ ▐█▌ ▐"
1860 PRINT " ▙▄▞▀▚▄▞▀▚▄▞▀▚▄▞▀▚▄▟"
1870 PRINT " ██▌ ▐█▌ ▐█▌ ▐█▌ ▐██"
1880 PRINT " ▛▀▚▄▞▀▚▄▞▀▚▄▞▀▚▄▞▀▜"
1890 NEXT r
1900 PRINT " ▌ ▐█▌ ▐█▌ ▐█▌ ▐█▌ ▐"
1910 PRINT " ▙▄▟█▙▄▟█▙▄▟█▙▄▟█▙▄▟"
1920 INK 7: PRINT AT 0,2;"1 2 3 4 5 6 7 8 9"
1930 PRINT AT 2,22; PAPER 2;"  BATTLE  "
1940 PRINT AT 5,22; INK 6;"You  (O) 0"
1950 PRINT AT 7,22; INK 5;"Me   (X) 0"
1960 PRINT AT 9,22;"First to ";goal
1970 PRINT AT 13,22;"From";AT 15,22;"To"
1980 PRINT AT 18,22; INK 4;"One step,"
1990 PRINT AT 19,22; INK 4;"diagonally"
2000 PRINT #1;AT 0,0;"A move: 33 ENTER, then 24 ENTER"
2010 PRINT #1;AT 1,0;"24=row 2, column 4";
2020 PRINT #1;"  R:new Q:quit";
2030 RETURN
