"""What lets a page play its lesson before Python has arrived: see `web/head-start.js`."""
