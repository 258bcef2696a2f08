"""What we know of the 48K ROM: its addresses, its BASIC, its syntax check, and when it waits."""
