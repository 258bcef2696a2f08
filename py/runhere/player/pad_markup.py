"""The HTML of a program's own keys under its picture: a game pad, and a row of buttons."""

from collections.abc import Mapping
from html import escape
from math import ceil

from runhere.machine.key_text import split_keys
from runhere.messages.markup import translate_html
from runhere.player.pad import CONTROLS, CORNERS, spot

MOST_ACROSS = 7
_LABELS = {
    "up": "steer_up",
    "left": "steer_left",
    "right": "steer_right",
    "down": "steer_down",
    "fire": "steer_fire",
}


def labelled(typed: str) -> list[tuple[str, str]]:
    """Each key of some typed text, with what a button for it should say."""
    names = {" ": "SPACE", "\n": "ENTER", "{{": "{"}
    return [(each, names.get(each) or each.strip("{}") or each) for each in split_keys(typed)]


def pads_html(buttons: str, pad: Mapping[str, str], *, queue: bool = True) -> str:
    """The pad and the buttons. Unless keys `queue`, a button acts as soon as it is touched."""
    controls = [
        f'<button class="{name}" data-key="{spot(name)}">{translate_html(_LABELS[name])}</button>'
        for name in CONTROLS
        if name in pad
    ]
    corners = [
        f'<i class="{names}" data-key="{spot(names)}"></i>'
        for names in CORNERS
        if {*names.split()} <= pad.keys()
    ]
    keys = [
        f'<button data-key="{escape(typed)}">{escape(label)}</button>'
        for typed, label in labelled(buttons)
    ]
    steering = _group("pad steering", "steering_label", controls + corners, at_once=True)
    return steering + _group("pad", "pad_label", keys, at_once=not queue)


def _group(classes: str, label: str, children: list[str], *, at_once: bool) -> str:
    if not children:
        return ""
    return (
        f'<div class="{classes} lessons-own" role="group" aria-label="{translate_html(label)}"'
        f' data-across="{_per_row(len(children))}"'
        f"{' data-at-once' if at_once else ''}>{''.join(children)}</div>"
    )


def _per_row(count: int) -> int:
    """How many buttons go in a row on a phone, so that the rows are as even as they can be."""
    return ceil(count / ceil(count / MOST_ACROSS))
