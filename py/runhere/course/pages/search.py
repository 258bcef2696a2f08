"""A course's search index, and the script that searches it.

The index is the pages' plain text, in which the script looks for substrings. An index of words
would lose `INKEY$` and `b(9)`, and would need rules for each language. It is also the same text
that the excerpts need, and each page's part of it can be made alone and cached with that page.
"""

import json
from collections.abc import Iterable
from urllib.parse import quote

from runhere.course.pages.passages import Passage, rows_of
from runhere.messages import translate, translated
from runhere.runtime import WEB
from runhere.runtime.scripts import joined_module

# Every page names the index, so its path cannot depend on its content. No lesson is named "course".
INDEX_PATH = "course/search.json"
MOST_RESULTS = 40
SPACED_KEYWORDS = ("go to", "go sub", "def fn")  # found with or without their spaces


def index_entry(address: str, title: str, passages: list[Passage], listing: str) -> bytes:
    """One page's part of the index. `listing` is the HTML of the listing beside its player."""
    found = [(quote(each.anchor), each.heading, each.rows) for each in passages]
    in_prose = {row.replace(" ", "") for each in passages for row in each.rows}
    if others := [row for row in rows_of(listing) if row.replace(" ", "") not in in_prose]:
        found.append(("ide", translate("listing_title"), others))
    texts = [(anchor, heading, "\n".join(rows)) for anchor, heading, rows in found]
    return json.dumps([address, title, texts], ensure_ascii=False, separators=(",", ":")).encode()


def search_index(entries: Iterable[bytes]) -> bytes:
    """The index of a course, from its pages' entries in order."""
    return b"[" + b",\n".join(entries) + b"]"


def search_script(words: dict[str, str]) -> bytes:
    """The module that a page fetches when its search is first opened."""
    with translated(words):
        settings = {
            "index": INDEX_PATH,
            "mostResults": MOST_RESULTS,
            "spacedKeywords": SPACED_KEYWORDS,
            "words": {
                "none": translate("search_none"),
                "all": translate("search_count", count="{count}"),
                "some": translate("search_some", count="{count}", shown=MOST_RESULTS),
            },
        }
    return joined_module(WEB / "course/search/results.js", SEARCH=settings)
