"""Tape and snapshot files: bytes to frozen dataclasses and back."""
