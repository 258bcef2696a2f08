10 INPUT "Your name? ";n$
20 PRINT "Hello, ";n$;"!"
30 LET secret=1+INT (RND*9)
40 INPUT "Guess 1 to 9: ";guess
50 IF guess=secret THEN PRINT "Right!": STOP
60 PRINT guess;" is wrong"
70 GO TO 40
