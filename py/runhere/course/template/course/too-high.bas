10 LET secret=1+INT (RND*9)
20 INPUT "Guess 1 to 9: ";guess
30 IF guess=secret THEN PRINT "Right!": STOP
40 IF guess<secret THEN PRINT guess;" is too low"
60 GO TO 20
