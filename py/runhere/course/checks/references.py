"""What each page's Markdown refers to: other pages, the author's files, programs and tries."""

from fnmatch import fnmatchcase
from pathlib import Path
from urllib.parse import quote, unquote

from runhere.course.checks.blocks import RUN_OPTIONS, BlockReader, check_not_draft
from runhere.course.checks.exhibits import Requested, add_question
from runhere.course.exhibits import Media
from runhere.course.model import Prose
from runhere.course.prose.arguments import read_arguments
from runhere.course.prose.outline import SNIPPET, Mention, Outline, outline, path_in
from runhere.course.prose.parsing import ANCHOR, TITLED
from runhere.course.reading.attachments import PICTURES, VIDEOS, Attachments, is_external
from runhere.course.reading.entries import Entry
from runhere.course.reading.files import LISTINGS, SUFFIXES, suffix
from runhere.course.reading.folder import Folder
from runhere.course.reading.names import composed
from runhere.course.settings.schema import MAX_ERRORS
from runhere.course.settings.toml_file import suggestion
from runhere.course.workers import Workers
from runhere.errors import RunHereError
from runhere.rows import plain


class References:
    """Follows the links, pictures and blocks in each page's Markdown to what they name."""

    def __init__(self, folder: Folder, attachments: Attachments, workers: Workers) -> None:
        """Every page is outlined, chosen or not, since any may be linked to."""
        self._folder, self._attachments = folder, attachments
        self.requests: list[Requested] = []  # of the blocks that show programs, so far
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
        prose = Prose(found.text, "title" in entry.values, found.heading, {}, {}, {}, {})
        problems = found.diagnostics.errors
        for mention in found.mentions:
            if len(problems) >= MAX_ERRORS:
                break
            try:
                self._follow(mention, entry, prose)
            except RunHereError as error:
                problems.append(mention.place.saying(str(error)))
        entry.diagnostics.extend(sorted(problems)[:MAX_ERRORS])
        entry.diagnostics.extend(found.diagnostics.warnings)
        return prose

    def _follow(self, mention: Mention, entry: Entry, prose: Prose) -> None:
        kind, target = mention.kind, mention.target
        if kind in ("link_open", "image"):
            if not (target in prose.addresses or is_external(target) or _is_outside(target, entry)):
                prose.addresses[target] = self._address(kind, target, entry)
        elif kind == "run":
            self._run(mention, entry, prose)
        elif kind == "quiz":
            add_question(
                entry, prose, mention, self._outlines[entry].quizzes[mention.place.row - 1]
            )
        elif kind == "predict":
            requests = self._blocks(entry).predict(target)
            self.requests += [Requested(entry, prose, mention, each) for each in requests]
        elif kind == "figure":
            prose.exhibits[mention.place.row - 1] = self._figure(target, entry)
        elif kind == SNIPPET:
            request = self._blocks(entry).fence(target, mention.content)
            self.requests.append(Requested(entry, prose, mention, request))
        elif kind in ("screen", "sound", "graphics") or (kind in ("listing", "changes") and target):
            if request := getattr(self._blocks(entry), kind)(target):
                self.requests.append(Requested(entry, prose, mention, request))
        elif kind not in TITLED and not entry.program:
            raise RunHereError(f"{kind} is about the page's program, and this page has none")
        elif kind == "changes" and not (
            entry.previous or "previous" in entry.values or entry.has_errors
        ):
            raise RunHereError('changes needs two files, or previous = "LESSON" in the settings')

    def _blocks(self, entry: Entry) -> BlockReader:
        return BlockReader(entry, self._folder, self._attachments)

    def _run(self, mention: Mention, entry: Entry, prose: Prose) -> None:
        """A lesson runs with its own settings. With options, or as any other file, it runs bare."""
        name = _unquoted(mention.target)
        lesson = self._folder.named(name, entry.folder) if name else entry
        if not lesson:
            request = self._blocks(entry).run(read_arguments(mention.target, RUN_OPTIONS))
            self.requests.append(Requested(entry, prose, mention, request))
            return
        check_not_draft(lesson, entry)
        if not (lesson.program or lesson.is_page_game):
            hint = "" if name else ": name a lesson or a file after run"
            raise RunHereError(f"{'that' if name else 'this'} page has no program to run{hint}")
        if lesson is entry and mention.nested:
            raise RunHereError("the lesson's own player cannot be in a block, a list or a quote")
        prose.players[mention.target] = lesson.name

    def _figure(self, argument: str, entry: Entry) -> Media:
        given = read_arguments(argument, ("alt",))
        name, description = given.subject, given.options.get("alt", "")
        is_elsewhere = is_external(name) or _is_outside(name, entry)
        extension = suffix(Path(path_in(name) if is_elsewhere else name))
        tag = "video" if extension in VIDEOS else "img"
        if is_elsewhere:
            return Media(tag, name, description, is_elsewhere=True)
        if extension not in (*PICTURES, *VIDEOS):
            raise RunHereError(f"a figure's name must end in one of {' '.join(PICTURES + VIDEOS)}")
        return Media(tag, self._attachments.file(name, entry.folder), description)

    def _address(self, kind: str, target: str, entry: Entry) -> str:
        way, mark, fragment = target.partition("#")
        way, ask, query = way.partition("?")
        name, rest = unquote(way), ask + query + mark + fragment
        if kind == "image":
            return quote(self._attachments.picture(name, entry.folder)) + rest
        if not name:
            return "#" + self._anchor(unquote(fragment), entry)
        if page := self._folder.named(name, entry.folder):
            check_not_draft(page, entry)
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


def _is_outside(target: str, page: Entry) -> bool:
    """Whether an address, as it is written, is one that `outside` leaves to the author's site."""
    way = path_in(target)
    # "/glossary/*" also names the glossary's own page, with or without its last slash.
    forms = (way, f"{way}/") if way else ()
    return any(fnmatchcase(form, unquote(each)) for each in page.outside for form in forms)


def _unquoted(argument: str) -> str:
    return plain(argument).strip("\"'")
