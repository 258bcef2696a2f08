"""`runhere embed`: checking the `<run-here>` elements of a finished site, and making them work."""
