"""What to write in place of an instruction that the Z80 lacks."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from itertools import product

from runhere.languages.assembly.syntax.instructions import CONDITIONS, FORMS, MNEMONICS, shape_of

_PAIR = "hl|de|bc|ix|iy"
_MEMORY = r"\([^,]+\)"
# Tried in order on the instruction's shape. Groups fill the braces.
_HABITS = (
    (r"ld ([bdh])([cel]),([bdh])([cel])", "write ld {0},{2} and then ld {1},{3}"),
    (rf"ld ({_PAIR}),({_PAIR})", "write push {1} and then pop {0}"),
    (r"ld (hl|ix|iy),sp", "write ld {0},0 and then add {0},sp"),
    (r"ld ([bdh])([cel]),([abcdehl])", "write ld {1},{2} and then ld {0},0"),
    (r"ld ([abcdehl]),([bdh])([cel])", "choose one half, {1} or {2}, or read memory: ({1}{2})"),
    (rf"ld ({_MEMORY}),([bcdehln]|{_MEMORY})", "go through A: ld a,{1} and then ld {0},a"),
    (rf"ld ([bcdehl]),({_MEMORY})", "go through A: ld a,{1} and then ld {0},a"),
    (r"ld (i[xy][hl]),(\(n\))", "go through A: ld a,{1} and then ld {0},a"),
    (r"(sub|and|or|xor|cp) \(n\)", "write ld hl,n and then {0} (hl)"),
    (r"(add|adc|sbc) a,\(n\)", "write ld hl,n and then {0} a,(hl)"),
    (r"ld n,(.*)", "to store at an address, put it in brackets: ld (n),{0}"),
    (r"(sub|and|or|xor|cp) a,(.*)", "A goes without saying here: {0} {1}"),
    (r"(add|adc|sbc) ([^,]*)", "name A too: {0} a,{1}"),
    (r"(?:sub|cp) hl,(bc|de|hl|sp)", "clear the carry with or a, and then write sbc hl,{0}"),
    (r"(add|adc|sbc) (hl|ix|iy),n", "write ld de,n and then {0} {1},de"),
    (r"(add|adc|sbc|sub|and|or|xor|cp) [bcdehl],.*", "only A can take the result of {0}"),
    (r"(push|pop) [abcdehl]", "it takes a whole pair: AF, BC, DE, HL, IX or IY"),
    (r"jp (hl|ix|iy)", "write jp ({0})"),
    (r"jp \(n\)", "leave out the brackets, or write ld hl,(n) and then jp (hl)"),
    (r"(?:jp|jr|djnz|call) (?:\w+,)?\(n\)", "leave out the brackets"),
    (r"jr (po|pe|p|m),n", "write jp {0},n"),
    (r"ex hl,de", "write ex de,hl"),
    (r"ex af,af", "write ex af,af'"),
    (r"in a,n", "a port goes in brackets: in a,(n)"),
    (r"out n,a", "a port goes in brackets: out (n),a"),
    (r"out \(n\),([bcdehln])", "go through A: ld a,{0} and then out (n),a"),
)
_RUN_TOGETHER = [
    *product(["ret"], CONDITIONS),
    *product(["xor", "inc", "dec"], "abcdehl"),
    *product(["inc", "dec", "push", "pop"], ["bc", "de", "hl", "af"]),
]
_STAND_ALONE = {form.mnemonic for form in FORMS if not form.operands}


def no_such_form(mnemonic: str, shapes: list[str], memory: str = "") -> str:
    """Say what to write instead. `memory` is the last operand as written, if its shape is (n)."""
    written = f"{mnemonic} {','.join(shapes)}".strip()[:40]
    for pattern, advice in _HABITS:
        if found := re.fullmatch(pattern, written):
            message = f"the Z80 has no {written}: {advice.format(*found.groups())}"
            return _with_address(message, memory[1:-1]) if memory else message
    forms = _shapes_of(mnemonic)
    if forms in ([], [[]]):
        return f"{mnemonic} takes nothing after it"
    begun = [form for form in forms if form[:1] == shapes[:1] and len(form) > 1]
    choices = [*dict.fromkeys(",".join(form) or "nothing" for form in begun or forms)]
    some = "  ".join(choices[:12]) + (" …" if len(choices) > 12 else "")
    return f"the Z80 has no {written}: {mnemonic} takes {some}"


@cache
def _shapes_of(mnemonic: str) -> list[list[str]]:
    return [[*map(shape_of, form.operands)] for form in FORMS if form.mnemonic == mnemonic]


def _with_address(message: str, address: str) -> str:
    """The message with the source's own words for the address that it calls n."""
    return re.sub(r"(?<=hl,)n\b|(?<=[, ]\()n(?=\)[: ])", lambda _: address, message)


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
    names = {each.lower(): each for each in operations}
    close = get_close_matches(name[:40].lower(), names, n=1)
    return f": did you mean {names[close[0]]}?" if close else ""


def needs_indent(name: str) -> str:
    """The message for an instruction or a directive that sjasmplus would take for a label."""
    return f"sjasmplus takes a word in the first column for a label: put a space before {name[:40]}"


def lone_number(written: str) -> str:
    """The message for a number that stands where an instruction should."""
    return f"a number is not an instruction: write db {written}, or join it to the row above"
