"""What a lesson asks of a program, judged in one way for `runhere check` and for the page."""
