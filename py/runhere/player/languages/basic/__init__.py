"""Sinclair BASIC, as the player's language."""

from runhere.player.languages.basic import editing, markup, watching
from runhere.player.languages.protocol import Language


class Basic:
    text_of = staticmethod(editing.text_of)
    build = staticmethod(editing.build)
    is_program = staticmethod(editing.is_program)
    colourer = staticmethod(editing.colourer)
    merge = staticmethod(editing.merge)
    renumber = staticmethod(editing.renumber)
    complete = staticmethod(editing.complete)
    listing_html = staticmethod(markup.compared_html)
    explain = staticmethod(markup.explain)
    line_beginning = staticmethod(watching.line_beginning)
    depth = staticmethod(watching.depth)
    place = staticmethod(watching.place)
    variables = staticmethod(watching.variables)
    as_typed = staticmethod(watching.as_typed)
    assignment = staticmethod(watching.assignment)


language: Language = Basic()
