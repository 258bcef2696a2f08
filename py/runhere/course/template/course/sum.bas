10 INPUT "Up to? ";n
20 LET total=0
60 PRINT total
