"""What the compiled core follows of the 48K's ROM: its keyboard reads, its reports and its text."""
