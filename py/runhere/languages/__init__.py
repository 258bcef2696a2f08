"""What the player asks of a programming language, and each language's answers."""
