"""What each page's Markdown refers to: other pages, the author's files, programs and tries."""

from pathlib import Path
from urllib.parse import quote, unquote

from runhere.course.model import Prose
from runhere.course.prose.outline import Mention, Outline, outline
from runhere.course.prose.parsing import ANCHOR
from runhere.course.reading.attachments import Attachments, is_external
from runhere.course.reading.entries import Entry
from runhere.course.reading.files import LISTINGS, SUFFIXES, suffix
from runhere.course.reading.folder import Folder
from runhere.course.reading.names import composed
from runhere.course.settings.schema import MAX_ERRORS, try_key
from runhere.course.settings.toml_file import suggestion
from runhere.course.workers import Workers
from runhere.errors import RunHereError
from runhere.rows import plain


class References:
    """Follows the links, pictures and blocks in each page's Markdown to what they name."""

    def __init__(self, folder: Folder, attachments: Attachments, workers: Workers) -> None:
        """Every page is outlined, chosen or not, since any may be linked to."""
        self._folder, self._attachments = folder, attachments
        self._outlines: dict[Entry, Outline] = {}
        files = {entry: entry.markdown for entry in folder.top.walk() if entry.markdown}
        outlines = workers.map(outline, list(files.values()), "Reading")
        for entry, found in zip(files, outlines, strict=True):
            if isinstance(found, RunHereError):
                entry.diagnostics.add_error(entry.prose, found)
            else:
                self._outlines[entry] = found

    def prose(self, entry: Entry) -> Prose | None:
        """An entry's prose with its references resolved. Any that lead nowhere are its errors."""
        if not (found := self._outlines.get(entry)):
            return None
        prose = Prose(found.text, "title" in entry.values, found.heading, {}, {}, {})
        problems = found.diagnostics.errors
        for mention in found.mentions:
            if len(problems) >= MAX_ERRORS:
                break
            try:
                self._follow(mention, entry, prose)
            except RunHereError as error:
                problems.append(mention.place.saying(str(error)))
        entry.diagnostics.extend(sorted(problems)[:MAX_ERRORS])
        if entry.markdown and (unread := entry.markdown.front_matter.warning):
            entry.diagnostics.extend([unread])
        entry.diagnostics.extend(found.diagnostics.warnings)
        return prose

    def _follow(self, mention: Mention, entry: Entry, prose: Prose) -> None:
        kind, target = mention.kind, mention.target
        if kind in ("link_open", "image"):
            if not (is_external(target) or target in prose.addresses):
                prose.addresses[target] = self._address(kind, target, entry)
        elif kind == "run":
            lesson = self._player(target, entry)
            if lesson is entry and mention.nested:
                raise RunHereError(
                    "the lesson's own player cannot be in a block, a list or a quote"
                )
            prose.players[target] = lesson.name
        elif kind == "question":
            pass
        elif not entry.program:
            raise RunHereError(f"{kind} is about the page's program, and this page has none")
        elif kind == "screen" and entry.is_broken and "solution" not in entry.values:
            raise RunHereError("this listing is wrong on purpose, so its screen needs a solution")
        elif kind == "screen":
            prose.screens[target] = _try_named(target, entry)
        elif kind == "changes" and "previous" not in entry.values:
            raise RunHereError(f'changes needs previous = "LESSON" in {entry.stem}.toml')

    def _player(self, name: str, entry: Entry) -> Entry:
        lesson = self._folder.named(_unquoted(name), entry.folder) if name else entry
        if not lesson:
            raise RunHereError(self._folder.missing(_unquoted(name), entry.folder))
        _check_not_draft(lesson, entry)
        if not (lesson.program or lesson.is_page_game):
            hint = "" if name else ": name a lesson after run"
            raise RunHereError(f"{'that' if name else 'this'} page has no program to run{hint}")
        return lesson

    def _address(self, kind: str, target: str, entry: Entry) -> str:
        way, mark, fragment = target.partition("#")
        way, ask, query = way.partition("?")
        name, rest = unquote(way), ask + query + mark + fragment
        if kind == "image":
            return quote(self._attachments.picture(name, entry.folder)) + rest
        if not name:
            return "#" + self._anchor(unquote(fragment), entry)
        if page := self._folder.named(name, entry.folder):
            _check_not_draft(page, entry)
            if suffix(Path(name)) == ".tap" and page.program and suffix(page.program) in LISTINGS:
                if page.is_broken:
                    raise RunHereError("that listing is wrong on purpose, so it may make no tape")
                return quote(f"{page.name}/{page.stem}.tap")
            anchor = fragment and self._anchor(unquote(fragment), page)
            return quote(f"{page.name}/index.html".lstrip("/")) + ask + query + mark + anchor
        if self._folder.address(name, entry.folder) == "play.html":
            return f"play.html{rest}"
        place = self._folder.place(name, entry.folder)
        is_absent = suffix(place) in (*SUFFIXES, "") and not self._folder.files.exists(place)
        if is_absent or suffix(place) == ".md":
            raise RunHereError(self._folder.missing(name, entry.folder))
        return quote(self._attachments.file(name, entry.folder)) + rest

    def _anchor(self, fragment: str, page: Entry) -> str:
        of_player = fragment == "player" or fragment.startswith("listing=")
        if not fragment or (of_player and (page.program or page.is_page_game)):
            return fragment
        fragment = composed(fragment)
        anchors = self._outlines[page].anchors if page in self._outlines else []
        for anchor in (ANCHOR + fragment.lower(), fragment):
            if anchor in anchors:
                return quote(anchor)
        close = suggestion(fragment, [each.removeprefix(ANCHOR) for each in anchors])
        raise RunHereError(f"that page has no heading #{fragment[:100]}{close}")


def _check_not_draft(page: Entry, linked_from: Entry) -> None:
    """A preview has the drafts, but must refuse what `site` would."""
    if page.is_draft and page.name and not linked_from.is_draft:
        raise RunHereError(f"{page.name} is a draft, so only another draft may lead to it")


def _unquoted(argument: str) -> str:
    return plain(argument).strip("\"'")


def _try_named(name: str, entry: Entry) -> int:
    known = [str(table.get("name", "")) for table in entry.values.get("try", ())]
    found = [index for index, each in enumerate(known) if try_key(each) == try_key(name)]
    if not found:
        raise RunHereError(
            f'{entry.stem}.toml has no try called "{name[:100]}"{suggestion(name, known)}'
        )
    return found[0]
