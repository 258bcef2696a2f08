"""A snippet's head start, as a file that the element finds by what the snippet is."""

import json
from typing import NamedTuple

from runhere.course.head_start.machines import Loading, store
from runhere.course.head_start.tables import lessons_table
from runhere.course.model import Lesson, Shot, Snippet
from runhere.messages import translated
from runhere.player.attributes import read_keys
from runhere.player.document.keys import checksum
from runhere.player.pad import JOYSTICK
from runhere.player.pad_markup import pads_html


class Storing(NamedTuple):
    """A snippet that has passed its check, with all that a worker process needs to store it."""

    snippet: Snippet
    first: Shot  # its first screen
    runtime: str  # the runtime's folder in the site
    words: dict[str, str]


def stored_folder(runtime: str) -> str:
    """Where a site keeps its snippets. It is named for the runtime that their machines suit."""
    return f"assets/{runtime.rpartition('/')[2]}/"


def store_snippet(job: Storing) -> dict[str, bytes]:
    """A step for `Workers`. Gives the files for one snippet, by their paths in the site."""
    snippet = job.snippet
    keys = read_keys(snippet.buttons, snippet.pad, snippet.keys)
    data = snippet.data or snippet.text.encode()
    loading = Loading(data, snippet.name, False, True, {}, keys.at_start)
    machine = store(loading) if keys.pad != JOYSTICK else None
    lesson = Lesson(name="", title="", buttons=keys.buttons, pad=keys.pad)
    with translated(job.words):
        record = {
            "identity": snippet.identity,
            "headStart": machine and lessons_table(lesson, machine, ""),
            "pads": pads_html(keys.buttons, keys.pad),
            "picture": job.first.path,
            "screen": job.first.text,
        }
    path = f"{stored_folder(job.runtime)}{checksum(snippet.identity)}.json"
    files = {path: json.dumps(record).encode(), job.first.path: job.first.png}
    return files | ({machine.path: machine.difference} if machine else {})
