"""Stepping through machine code, and watching its registers and memory."""
