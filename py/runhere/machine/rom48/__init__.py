"""What we know of the 48K ROM: its BASIC, its reports, its syntax check and its tape routines."""
