10 INPUT "Your name? ";n$
20 PRINT "Hello, ";n$;"!"
