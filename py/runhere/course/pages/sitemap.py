"""The list of a site's pages for search engines, as sitemaps.org defines it."""

from html import escape
from urllib.parse import quote

from runhere.course.model import Course
from runhere.course.reading.names import SITEMAP

_OPENING = (
    '<?xml version="1.0" encoding="UTF-8"?>\n'
    '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n'
)


def sitemap(course: Course) -> dict[str, bytes]:
    """The file by its path, or nothing if the course does not say where it is published."""
    if not course.url:
        return {}
    folders = (f"{page.name}/".lstrip("/") for page in course.walk() if not page.is_draft)
    rows = (f"<url><loc>{escape(course.url + quote(each))}</loc></url>\n" for each in folders)
    return {SITEMAP: f"{_OPENING}{''.join(rows)}</urlset>\n".encode()}
