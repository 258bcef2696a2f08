"""The blocks and fences in a page's prose, each drawn by a macro in blocks.html."""

from typing import Any

from runhere.course.exhibits import Difference, Excerpt, Graphics, Listing, Media, Picture, Runner
from runhere.course.model import Lesson, Prose
from runhere.course.pages.content import LessonContent
from runhere.course.pages.navigation import Link
from runhere.course.pages.steps import step_between
from runhere.course.prose.colouring import coloured_rows, pre
from runhere.course.prose.html import Fence, ProseBlock
from runhere.course.questions import Prediction, Quiz

PLAYER = "\0"  # stands for the page's own, which parts the prose. No text of the author's has it.


class Blocks:
    """Draws one page's blocks, in order."""

    def __init__(
        self,
        macros: Any,
        prose: Prose,
        own: tuple[Lesson, LessonContent] | None,
        links: dict[str, Link],
    ) -> None:
        """`own` is the lesson whose player the page holds, and `links` those that it names."""
        self._macros, self._prose, self._own, self._links = macros, prose, own, links
        self._has_placed_player = False

    def draw(self, block: ProseBlock | Fence) -> str:
        """The HTML of a block or a fence."""
        return str(self._fence(block) if isinstance(block, Fence) else self._block(block))

    def _fence(self, fence: Fence) -> Any:
        runner = self._prose.exhibits.get(fence.row)
        if not isinstance(runner, Runner):
            graphics = self._own[0].graphics if self._own else b""
            return self._code(Excerpt(Listing(fence.extension, fence.text, graphics=graphics)))
        listing = Listing(fence.extension, fence.text, graphics=runner.graphics)
        return self._code(Excerpt(listing)) + self._macros.element(runner)

    def _code(self, part: Excerpt) -> Any:
        rows = coloured_rows(part.listing)[part.start : part.stop]
        return self._macros.code(pre(part.listing.extension, rows))

    def _block(self, block: ProseBlock) -> Any:
        macros, caption = self._macros, block.content
        exhibit = self._prose.exhibits.get(block.row)
        match self._prose.questions.get(block.row), exhibit:
            case Quiz() as quiz, _:
                return macros.quiz(quiz, block.title, caption, block.choices)
            case Prediction() as asked, Runner() as runner:
                element = macros.element(runner._replace(picture=None))
                return macros.prediction(
                    asked, self._code(Excerpt(asked.listing)), element, caption
                )
        match exhibit:
            case Excerpt() as part:
                return macros.listing(self._code(part), part.stop is None, caption)
            case Difference(old, new):
                return macros.changes(step_between(old, new), False, None, caption)
            case Runner() as runner:
                return macros.run_file(runner, caption)
            case Picture() as picture:
                return macros.screen(picture, caption)
            case Media() as media:
                return macros.media(media, media.description or block.text, caption)
            case Graphics(by_letter):
                return macros.graphics(by_letter, caption)
        return self._block_of_the_page(block)

    def _block_of_the_page(self, block: ProseBlock) -> Any:
        """A block that shows no file of its own."""
        macros, caption = self._macros, block.content
        match block.name, self._own:
            case "run", _:
                return self._player(block)
            case "listing", (_, content):
                return macros.listing(self._code(Excerpt(content.shown.source)), True, caption)
            case "changes", (lesson, content):
                previous = self._links.get(lesson.previous_name)
                return macros.changes(content.shown.step, True, previous, caption)
            case "keys", _:
                return macros.keys(caption)
            case "question" | "details", _:
                return getattr(macros, block.name)(block.title, caption)
        return macros.aside(block.name, block.title, caption)

    def _player(self, block: ProseBlock) -> Any:
        name = self._prose.players[block.argument]
        if (
            self._own
            and self._own[0].name == name
            and not (self._has_placed_player or block.nested)
        ):
            self._has_placed_player = True
            return PLAYER + str(block.content)
        return self._macros.run_lesson(self._links[name], block.content)
