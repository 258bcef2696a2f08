10 INPUT "Up to? ";n
20 LET total=0
30 FOR i=1 TO n
40 LET total=total+i
50 NEXT i
60 PRINT total
