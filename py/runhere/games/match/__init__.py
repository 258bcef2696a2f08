"""The match: Three in a Row with a running score, played in the page with no Spectrum."""
