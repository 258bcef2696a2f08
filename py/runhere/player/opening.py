"""Bringing a file, a link or an earlier version into the workspace.

recognise it (origins) ──► make a document ──► build it ──► start the emulator
"""

from runhere.diagnostics import DiagnosticError
from runhere.errors import RunHereError
from runhere.formats import Snapshot
from runhere.formats.recognise import has_numbered_line
from runhere.languages.bundles import MARK, texts_in, with_file
from runhere.languages.file_names import extension_of, is_assembly
from runhere.languages.program import open_folder, open_program
from runhere.languages.projects import Folder
from runhere.messages import translate
from runhere.player.document.drafts import Version
from runhere.player.document.keys import DRAFT, DraftKey, parse_key
from runhere.player.document.links import link_in
from runhere.player.document.origins import (
    Origin,
    blank_origin,
    earlier_origin,
    file_origin,
    is_blank,
    link_origin,
    work_origin,
)
from runhere.player.document.revision import Revision
from runhere.player.document.sheet import Sheet
from runhere.player.document.work_file import is_work, read_work
from runhere.player.workspace import Workspace
from runhere.rows import MAX_SOURCE, with_newlines

LONGEST_LABEL = 100  # characters of a learner's name


def open_file(
    workspace: Workspace, data: bytes | Folder, name: str, *, from_host: bool = False
) -> None:
    """A learner's listing is a change to the lesson. Any other file is a new document."""
    home = workspace.home
    try:
        if isinstance(data, bytes) and is_work(data):
            workspace.open(_work_in(workspace, data, name), run=True, afresh=True)
            return
        program = open_program(name, data) if isinstance(data, bytes) else open_folder(name, data)
        suits = extension_of(program.name) == extension_of(home.name)
        in_lesson = workspace.editable and home.is_authors and suits
        is_source = is_assembly(program.name) or has_numbered_line(program.text or "")
        fixable = workspace.editable and is_source
        origin = file_origin(home, program, with_mistakes=fixable and in_lesson)
    except DiagnosticError as error:
        listing = file_origin(home, program, with_mistakes=True) if fixable else None
        workspace.refuse(str(error), listing)
    except RunHereError as error:
        workspace.refuse(str(error))
    except ModuleNotFoundError:  # the file is not UTF-8, and the decoder could not be fetched
        workspace.refuse(translate("extra_missing", file="chardet.bin"))
    else:
        if in_lesson and origin.source is not None and not from_host:
            workspace.replace_in(home, origin.source, "file")
            workspace.restart()
        else:
            # After a reload, the way back to a file's draft is to open the file. But a saved state,
            # or a file that is opened a second time, is wanted as it is.
            afresh = isinstance(origin.base, Snapshot) or origin.key in workspace.origins
            workspace.open(origin, run=True, afresh=afresh, by_learner=not from_host)


def _work_in(workspace: Workspace, data: bytes, name: str) -> Origin:
    """The origin of a work file's text for this lesson. Raises RunHereError if it has none."""
    home = workspace.home
    if home.kind != "lesson":
        raise RunHereError(translate("work_needs_lesson", name=name))
    try:
        work = read_work(data)
    except RunHereError as error:
        raise RunHereError(f"{name}: {error}") from None
    text = work.text_for(workspace.lesson, str(home.key).removeprefix(DRAFT + home.key.folder))
    if text is None:
        raise RunHereError(translate("work_lacks_lesson", name=name))
    origin = work_origin(home, text, work.learner[:LONGEST_LABEL] or name)
    if not workspace.editable and (errors := Revision(origin, text).build.errors):
        raise RunHereError(str(DiagnosticError(errors)))
    return origin


def addressed(home: Origin, address: str, editable: bool) -> tuple[Origin, str]:
    """The origin of the address's share link or, failing that, `home` and any error message."""
    try:
        if (link := link_in(address)) is None:
            return home, ""
        origin = link_origin(home, *link)
    except RunHereError as error:
        return home, str(error)
    errors = () if editable else Revision(origin, origin.source).build.errors
    return (home, str(DiagnosticError(errors))) if errors else (origin, "")


def is_outdated(workspace: Workspace, owner: DraftKey) -> bool:
    """Whether a draft belongs to an older edition of the page's own program."""
    home = workspace.home
    return bool(home.base or home.source) and owner.is_older(home.key)


def restore(workspace: Workspace, version: Version) -> None:
    """Put an earlier version back in its own document, never over another's text."""
    if is_outdated(workspace, version.owner):
        origin = workspace.home
        if not version.date:  # it has been offered, and from now on is only in the list
            workspace.drafts.keep(version.owner, version.text, "restore")
            workspace.drafts.set_draft(version.owner, None)
    elif workspace.home.kind == "snippet" and version.owner.is_same_snippet(workspace.home.key):
        origin = workspace.home
    elif is_blank(workspace.home, version.owner):
        origin = blank_origin(workspace.home, extension_of(version.owner.name))
    else:
        origin = workspace.origins.get(version.owner) or earlier_origin(workspace.home, version)
    workspace.replace_in(origin, version.text, "restore")
    workspace.catch_up()


def recover(workspace: Workspace, key: str, text: str) -> None:
    """Take a text that only the editor has: Python was started again, or had moved on."""
    key, _, file = key.partition(MARK)
    owner = parse_key(workspace.owner_named(key), workspace.home.key.folder)
    if owner == workspace.document.origin.key:
        Sheet(workspace.document, file).replace(text, "restore")
    elif owner and text != texts_in(draft := workspace.drafts.draft(owner) or "").get(file):
        workspace.drafts.keep(owner, with_file(draft, file, text), "file")


def paste(workspace: Workspace, pasted: str) -> bool:
    """Take text that was pasted outside the editor, if it is source. Returns whether it was.

    Lines that are a change to the program join it, and a whole program takes the place of
    its main file.
    """
    document = workspace.document
    editing, pasted = document.origin.language.editing, with_newlines(pasted)
    if len(pasted) > MAX_SOURCE or not editing.is_program(pasted):
        return False
    merged = editing.with_lines(document.text, pasted)
    Sheet(document).replace(merged or pasted, "line" if merged else "screen")
    return True


def start_new(workspace: Workspace, extension: str) -> None:
    """Begin an empty program. What was last begun in that language becomes an earlier version."""
    workspace.open(blank_origin(workspace.home, extension), afresh=True)
