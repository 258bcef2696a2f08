"""What was meant by a word that stands where an instruction should, and is none."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from itertools import product

from runhere.languages.assembly.syntax.instructions import CONDITIONS, FORMS, MNEMONICS

_RUN_TOGETHER = [
    *product(["ret"], CONDITIONS),
    *product(["xor", "inc", "dec"], "abcdehl"),
    *product(["inc", "dec", "push", "pop"], ["bc", "de", "hl", "af"]),
]
_STAND_ALONE = {form.mnemonic for form in FORMS if not form.operands}


def is_typo(name: str) -> bool:
    """Whether a name is a mnemonic that has lost its space, or has a letter doubled, dropped or
    swapped with the next.

    This is much stricter than `hint`, since labels such as `top` and `init` are near one too.
    """
    return name.lower() in _typos()


@cache
def _typos() -> dict[str, str]:
    """Each typo, with the mnemonic that was meant."""
    found = {f"{word}{operand}": f"{word} {operand}" for word, operand in _RUN_TOGETHER}
    for word in sorted(MNEMONICS):
        for at, letter in enumerate(word):
            before, after = word[:at], word[at + 1 :]
            found[before + letter * 2 + after] = word
            found[before + after[:1] + letter + after[1:]] = word
            if len(word) > 3:
                found.setdefault(before + after, word)
    return found


def has_stray_letter(name: str) -> bool:
    """Whether a name is an instruction that stands alone, such as `halt`, with a letter too many.

    After one of three letters only an s counts, since `init` and `nope` are likely labels.
    """
    word = name.lower()
    if len(word) > 5 or not word.isalpha():
        return False
    shorter = {word[:at] + word[at + 1 :] for at in range(len(word))}
    return any(len(each) > 3 or word == f"{each}s" for each in shorter & _STAND_ALONE)


def unknown_operation(name: str, operations: Iterable[str]) -> str:
    """The message for a word that is none of a dialect's operations, or the source's macros."""
    return f"{name[:40]} is not an instruction, a directive or a macro{hint(name, operations)}"


def unused_label(name: str, operations: Iterable[str]) -> str:
    """The message for a label with no colon and no use, which may be a misspelt instruction."""
    return (
        f"{name[:40]} is not an instruction, and nothing uses it as a label"
        f"{hint(name, operations) or '.'} If it is a label, put a colon after it"
    )


def hint(name: str, operations: Iterable[str]) -> str:
    """The suffix ": did you mean …?" with the nearest operation, or "" if none is near."""
    if meant := _typos().get(name.lower()):
        return f": did you mean {meant}?"
    return nearest(name[:40], operations)


def nearest(name: str, known: Iterable[str]) -> str:
    """The suffix ": did you mean …?" with the nearest name in any case, or "" if none is near."""
    names = {each.lower(): each for each in known}
    close = get_close_matches(name.lower(), names, n=1)
    return f": did you mean {names[close[0]]}?" if close else ""


def needs_indent(name: str) -> str:
    """The message for an instruction or a directive that sjasmplus would take for a label."""
    return f"sjasmplus takes a word in the first column for a label: put a space before {name[:40]}"


def lone_number(written: str) -> str:
    """The message for a number that stands where an instruction should."""
    return f"a number is not an instruction: write db {written}, or join it to the row above"
