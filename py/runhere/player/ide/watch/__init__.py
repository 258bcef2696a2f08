"""Watch: where a program is, its variables, and stepping through it either way."""
