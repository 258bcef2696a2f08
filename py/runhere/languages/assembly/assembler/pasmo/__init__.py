"""What is particular to Pasmo: 16-bit arithmetic, LOCAL labels, and macros made of tokens."""
