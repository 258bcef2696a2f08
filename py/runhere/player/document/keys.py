"""The key under which a document's draft is stored. It says whose draft that is."""

import re
import zlib
from typing import NamedTuple

DRAFT = "runhere:draft:"
DONE = "runhere:done:1:"  # and the path of a completed lesson's folder
HINTS = "runhere:hints:1:"  # and the path of an exercise's folder
ANSWER = "runhere:answer:1:"  # and a question's id, a colon, and the path of its page's folder
LEARNER = "runhere:learner:1:"  # and the path of the course
OPENED = "opened/"
SNIPPETS = "#/"  # after a page's path, it stands for the folder of that page's elements

_REST = re.compile(f"(?!{SNIPPETS})({OPENED})?(.*?)(?:#([0-9a-f]{{8}}))?:([0-9a-f]{{8}})", re.S)


def checksum(data: bytes | str) -> str:
    """The CRC-32 of some data, as eight hexadecimal digits."""
    return f"{zlib.crc32(data.encode(errors='replace') if isinstance(data, str) else data):08x}"


class DraftKey(NamedTuple):
    """Identifies a document. As a string, it is the storage key of that document's draft."""

    folder: str  # the path of the page's lesson
    name: str  # of the program's file
    program: str  # its checksum, so that a lesson which has changed does not take the draft
    text: str = ""  # the checksum of a link's listing, or of any other that is only text
    opened: bool = False  # it is a file that could be mistaken for the page's own program

    def __str__(self) -> str:
        path = self.folder + (OPENED if self.opened else "") + self.name
        return f"{DRAFT}{path}{self.text and '#' + self.text}:{self.program}"

    def is_older(self, current: "DraftKey") -> bool:
        """Whether this is the key of the same program, from before that changed."""
        return self != current and self._replace(program=current.program) == current

    def is_same_snippet(self, home: "DraftKey") -> bool:
        """Whether the page kept this for `home` before Python had said what its language is."""
        return bool(self.text) and self._replace(name=home.name) == home

    def is_link_over(self, home: "DraftKey") -> bool:
        """Whether this is the key of a share link opened over the program `home`."""
        return bool(self.text) and (self.name, self.opened) == (home.name, False)


def parse_key(key: str, folder: str) -> DraftKey | None:
    """Parse a storage key, or return None unless it is a draft's of the page in `folder`."""
    parts = key.startswith(DRAFT + folder) and _REST.fullmatch(key, len(DRAFT + folder))
    return DraftKey(folder, parts[2], parts[4], parts[3] or "", bool(parts[1])) if parts else None
