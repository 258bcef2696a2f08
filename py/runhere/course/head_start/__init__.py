"""What lets a page play its lesson before Python has arrived: see `web/player/head-start.js`."""
