"""The panels for a lesson's tries, and for an exercise's failures, hints and solution."""
