"""What to write in place of an instruction that the Z80 lacks."""

import re
from functools import cache

from runhere.languages.assembly.syntax.instructions import FORMS, shape_of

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
