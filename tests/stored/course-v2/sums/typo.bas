10 PRINT "open
