"""What the editor and the pages do with BASIC: colour, complete, renumber and compare it."""
