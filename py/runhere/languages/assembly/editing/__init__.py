"""What the editor and the pages do with assembly: colour, complete and compare it."""
