"""The running machine: its time, its input and its past."""
