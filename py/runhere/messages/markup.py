"""Messages with HTML in their placeholders.

This is a module of its own so that a page can start without importing `html`.
"""

from html import escape

from runhere.messages import message_template


def translate_html(name: str, /, **html: object) -> str:
    """A message as escaped HTML. The values for its placeholders must be HTML already."""
    return escape(message_template(name)).format_map(html)
