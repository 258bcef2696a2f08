"""What a try asks of the screen."""

from collections.abc import Iterator

from runhere.grading.fingerprints import looks_like
from runhere.grading.model import Cell, Mismatch
from runhere.hardware.screen_layout import ATTRIBUTES, COLUMNS
from runhere.machine.machine import Machine
from runhere.machine.rom48.display import rows_used_by_program
from runhere.machine.screen import Screen
from runhere.messages import translate

FEW_ROWS = 3
COLOURS = (
    *("colour_black", "colour_blue", "colour_red", "colour_magenta"),
    *("colour_green", "colour_cyan", "colour_yellow", "colour_white"),
)


def printed(machine: Machine) -> str:
    """The screen's text, without the rows that the ROM has taken."""
    rows = Screen(machine).text.split("\n")
    if machine.report or machine.activity.rom_scans:  # or its variables may hold anything
        del rows[rows_used_by_program(machine.memory, stopped=bool(machine.report)) :]
    return "\n".join(rows)


def asks_to_scroll(machine: Machine) -> bool:
    """Whether the ROM is waiting at "scroll?"."""
    roms_rows = Screen(machine).text.removeprefix(printed(machine))
    return not machine.report and roms_rows.strip() == "scroll?"


def text_mismatches(
    screen: str, expect: tuple[str, ...], absent: tuple[str, ...]
) -> Iterator[Mismatch]:
    """A mismatch for each expected text that is missing, and each absent one that is there."""
    for text in expect:
        if _rows_with(screen, text) is None:
            message = translate("text_missing", text=text)
            expected = translate("the_text", text=text)
            yield Mismatch(message, expected, _instead_of(text, screen), "expect")
    for text in absent:
        if (rows := _rows_with(screen, text)) is not None:
            expected = translate("not_the_text", text=text)
            happened = translate("the_text", text=rows)
            yield Mismatch(translate("text_unwanted", text=text), expected, happened, "absent")


def _rows_with(screen: str, text: str) -> str | None:
    """The rows that hold a text, which may run on from one row to the next as PRINT does."""
    for whole, width in (screen, COLUMNS + 1), (screen.replace("\n", ""), COLUMNS):
        if (start := whole.find(text)) >= 0:
            first, last = start // width, (start + len(text) - 1) // width
            return whole[first * width : (last + 1) * width].strip()
    return None


def _instead_of(text: str, screen: str) -> str:
    """Say what the screen shows in place of an expected text.

    A row is quoted only if it must be the program's attempt at that text, and not a game's title.
    """
    rows = [row.strip() for row in reversed(screen.split("\n")) if row.strip(" ░")]
    if not rows:
        return translate("no_text")
    wanted = _pairs(text)
    alike = (row for row in rows if text.lower() in row.lower())
    nearest = next(alike, None) or max(rows, key=lambda row: len(wanted & _pairs(row)))
    close = text.lower() in nearest.lower() or 2 * len(wanted & _pairs(nearest)) >= len(wanted)
    if close or len(rows) <= FEW_ROWS:
        return translate("the_text", text=nearest)
    return translate("not_the_text", text=text)


def _pairs(text: str) -> set[str]:
    return {word[at : at + 2] for word in text.split() for at in range(len(word))}


def border_mismatches(machine: Machine, wanted: int | None) -> Iterator[Mismatch]:
    """A mismatch if the border has another colour."""
    border = machine.ula.beam.border
    if wanted not in (None, border):
        expected, happened = translate(COLOURS[wanted or 0]), translate(COLOURS[border])
        yield Mismatch(
            translate("border_differs", found=happened, wanted=expected),
            translate("the_border", colour=expected),
            translate("the_border", colour=happened),
            "border",
        )


def cell_mismatches(machine: Machine, cells: tuple[Cell, ...]) -> Iterator[Mismatch]:
    """A mismatch for each property of a character square that differs."""
    for cell in cells:
        row, column = cell[:2]
        for wanted, found in zip(
            _described(cell), _described(_cell(machine, row, column)), strict=True
        ):
            if wanted and wanted != found:
                yield Mismatch(
                    translate("cell_differs", row=row, column=column, found=found, wanted=wanted),
                    translate("the_cell", row=row, column=column, what=wanted),
                    translate("the_cell", row=row, column=column, what=found),
                    "cells",
                )


def _cell(machine: Machine, row: int, column: int) -> Cell:
    character = Screen(machine).text.split("\n")[row][column]
    colours = machine.memory[ATTRIBUTES + row * COLUMNS + column]
    ink, paper, bright, flash = colours & 7, colours >> 3 & 7, colours & 0x40, colours & 0x80
    return Cell(row, column, character, ink, paper, bool(bright), bool(flash))


def _described(cell: Cell) -> list[str]:
    """Each property as BASIC would set it, or nothing if it may be anything."""
    settings = {"INK": cell.ink, "PAPER": cell.paper, "BRIGHT": cell.bright, "FLASH": cell.flash}
    return [
        "" if cell.character is None else f'"{cell.character}"',
        *("" if value is None else f"{keyword} {value:d}" for keyword, value in settings.items()),
    ]


def picture_mismatches(machine: Machine, fingerprint: str | None) -> Iterator[Mismatch]:
    """A mismatch if the screen does not look like the try's picture."""
    if fingerprint is not None and not looks_like(machine, fingerprint):
        yield Mismatch.of("picture_differs", "the_picture", "another_picture", "picture")
