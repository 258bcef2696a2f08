"""Words with HTML in their midst. This is apart since a page can start without `html`."""

from html import escape

from runhere.messages import message_template


def translate_html(name: str, /, **html: object) -> str:
    """The words stay text, whoever wrote them. What fills them in must be HTML already."""
    return escape(message_template(name)).format_map(html)
