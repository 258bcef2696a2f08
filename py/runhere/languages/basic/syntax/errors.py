"""What is wrong with one line."""


class LineError(Exception):
    """An error at an index of one line's text. The reader, which knows the row, reports it."""

    def __init__(self, index: int, message: str) -> None:
        super().__init__(index, message)
        self.index = index
        self.message = message
