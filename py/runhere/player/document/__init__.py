"""The learner's program: its text, where it came from, and its earlier versions."""
