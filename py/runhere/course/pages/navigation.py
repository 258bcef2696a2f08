"""Where each page is in its course. However long that is, one page's share of it stays small."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from runhere.course.model import Course, Lesson, Page, Section

NEAR = 15  # entries on either side of a page's own, at each level of its contents


class Link(NamedTuple):
    """A page as the contents and other pages refer to it."""

    name: str
    title: str
    is_section: bool = False
    is_exercise: bool = False
    is_draft: bool = False

    @classmethod
    def to(cls, page: Page) -> Link:
        """Make the link to a page."""
        is_exercise = isinstance(page, Lesson) and page.is_exercise
        return cls(page.name, page.title, isinstance(page, Section), is_exercise, page.is_draft)


class Level(NamedTuple):
    """The part of one section's list that is around a page."""

    section: Link
    links: tuple[Link, ...]
    first: int  # the index of the first of those
    total: int  # in the whole list
    here: int | None  # the index of the page, or of the section that holds it


class PagePosition(NamedTuple):
    """Where a page is in its course: its neighbours, and the sections that hold it."""

    previous: Link | None
    next: Link | None
    levels: tuple[Level, ...]  # from the course's down
    number: int  # among all the course's lessons, from 1; or 0 for a section
    total: int


def places(course: Course) -> dict[str, PagePosition]:
    """The position of every page of a course, by the page's name."""
    order = [None, *map(Link.to, course.walk()), None]
    numbers = {lesson.name: number for number, lesson in enumerate(course.lessons, 1)}
    return {
        page.name: PagePosition(before, after, levels, numbers.get(page.name, 0), len(numbers))
        for (page, levels), before, after in zip(
            _within(course, ()), order, order[2:], strict=False
        )
    }


def _within(section: Section, above: tuple[Level, ...]) -> Iterator[tuple[Page, tuple[Level, ...]]]:
    own, links = Link.to(section), tuple(map(Link.to, section.children))

    def levels(here: int | None) -> tuple[Level, ...]:
        first = max(0, min((here or 0) - NEAR, len(links) - 2 * NEAR - 1))
        return (*above, Level(own, links[first : first + 2 * NEAR + 1], first, len(links), here))

    yield section, levels(None)
    for index, child in enumerate(section.children):
        if isinstance(child, Section):
            yield from _within(child, levels(index))
        else:
            yield child, levels(index)
