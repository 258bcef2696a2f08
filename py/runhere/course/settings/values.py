"""Rules for the value of a setting. Each returns what is wrong with a value, or None."""

from collections.abc import Callable, Collection
from typing import Any

from runhere.course.settings.toml_file import suggestion
from runhere.errors import RunHereError
from runhere.grading.cases import names_in
from runhere.hardware.ula import ROM_END
from runhere.machine.key_text import button_presses, presses, with_addresses
from runhere.player.pad import CONTROLS, NOT_ONE_KEY, is_one_key

MAX_PATTERNS, LONGEST_PATTERN = 100, 200

Rule = Callable[[Any], str | None]  # gives what is wrong with a value, to follow its key's name
Schema = dict[str, Rule]


def text(value: Any) -> str | None:
    """Any text."""
    return None if isinstance(value, str) else "must be text, in quotes"


def words(value: Any) -> str | None:
    """Text that is not empty."""
    return text(value) or (None if value.strip() else "must not be empty")


def _typable(read: Callable[[str], object]) -> Rule:
    """The rule for text that can be typed on the Spectrum, with keys named in braces."""

    def rule(value: Any) -> str | None:
        try:
            if isinstance(value, str):
                read(value)
        except RunHereError as error:
            return f"has a fault: {error}"
        return text(value)

    return rule


typable, buttons = _typable(presses), _typable(button_presses)
# A label has no address until its program is assembled, so any in RAM will do for this check.
keys_with_labels = _typable(lambda keys: presses(with_addresses(keys, lambda _: ROM_END)))


def try_keys(value: Any) -> str | None:
    """A try's keys. Those that vary are checked later, with their values."""
    return None if isinstance(value, str) and names_in(value) else keys_with_labels(value)


def pad(value: Any) -> str | None:
    """The word "joystick", or a table with one key for each of an action game's controls."""
    if value == "joystick":
        return None
    if not (value and isinstance(value, dict)):
        return 'must be "joystick", or keys such as { left = "o", right = "p", fire = " " }'
    for name, keys in value.items():
        if name not in CONTROLS:
            hint = suggestion(name, CONTROLS) or f"; there are {', '.join(CONTROLS)}"
            return f'has no control called "{name[:40]}"{hint}'
        if fault := buttons(keys):
            return f"{name} {fault}"
        if not is_one_key(keys):
            return f"{name} {NOT_ONE_KEY}"
    return None


def texts(value: Any) -> str | None:
    """A list of texts, none of them empty."""
    if not isinstance(value, list) or any(map(text, value)):
        return 'must be a list of texts, such as ["one", "two"]'
    return None if all(value) else "must not hold an empty text"


def patterns(value: Any) -> str | None:
    """A list of texts, of which there are few enough to match every link against."""
    if fault := texts(value):
        return fault
    is_over = len(value) > MAX_PATTERNS or any(len(each) > LONGEST_PATTERN for each in value)
    return f"may have {MAX_PATTERNS} patterns of {LONGEST_PATTERN} characters" if is_over else None


def tables(value: Any) -> str | None:
    """A list of tables, as `[[try]]` makes."""
    good = isinstance(value, list) and all(isinstance(item, dict) for item in value)
    return None if good else "must be written [[try]], on a row of its own above each try"


def one_of(choices: Collection[str]) -> Rule:
    """The rule for a value that must be one of these words."""

    def rule(value: Any) -> str | None:
        if isinstance(value, str) and value in choices:
            return None
        return text(value) or f"must be one of {', '.join(choices)}{suggestion(value, choices)}"

    return rule


def within(numbers: range) -> Rule:
    """The rule for a whole number in this range."""
    fault = f"must be a whole number from {numbers[0]} to {numbers[-1]}, with no quotes"
    return lambda value: None if type(value) is int and value in numbers else fault


def flag(value: Any) -> str | None:
    """True or false."""
    return None if isinstance(value, bool) else "must be true or false, with no quotes"
