"""Finding elements that do not end where their author meant, which a parsed tree hides."""

from html.parser import HTMLParser

ELEMENT = "run-here"
Place = tuple[int, int]  # a start tag's row and column

NOT_CLOSED = "the element is not closed: write <run-here></run-here>"
SELF_CLOSED = "HTML does not let <run-here/> close itself: write <run-here></run-here>"
SPLIT = (
    "Markdown has ended a paragraph inside the element, so the element does not hold what "
    "follows: put <run-here></run-here> after the code block, on one row"
)


def closing_mistakes(markup: str) -> dict[Place, str]:
    """What is wrong with how each element ends, for those where something is."""
    parser = _ClosingParser()
    parser.feed(markup)
    parser.close()
    return parser.mistakes


class _ClosingParser(HTMLParser):
    """Takes each element to be unclosed until its end tag comes."""

    def __init__(self) -> None:
        super().__init__()
        self.mistakes: dict[Place, str] = {}
        self._element: Place | None = None  # the one that is open
        self._inside: set[str] = set()  # the tags that have started within it
        self._is_split = False

    def handle_startendtag(self, tag: str, attrs: object) -> None:
        if tag == ELEMENT:
            self.mistakes[self.getpos()] = SELF_CLOSED

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag == ELEMENT:
            self._element, self._inside, self._is_split = self.getpos(), set(), False
            self.mistakes[self._element] = NOT_CLOSED
        else:
            self._inside.add(tag)

    def handle_endtag(self, tag: str) -> None:
        if not self._element:
            return
        if tag == ELEMENT:
            del self.mistakes[self._element]
            self.mistakes |= {self._element: SPLIT} if self._is_split else {}
            self._element = None
        elif tag == "p" and tag not in self._inside:
            self._is_split = True
        elif tag not in self._inside:
            self._element = None  # Its parent has ended.
