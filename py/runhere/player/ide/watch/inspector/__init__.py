"""Looking into the machine: its screen, memory and symbols, and what wrote a part of it."""
