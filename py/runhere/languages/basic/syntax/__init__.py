"""BASIC's words and statements: from a line of text to tokens, and from stored bytes to lexemes."""
