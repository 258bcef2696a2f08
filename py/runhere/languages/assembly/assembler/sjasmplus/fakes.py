"""The instructions that sjasmplus has and the Z80 lacks, with the real ones that each makes."""

from collections.abc import Iterator
from itertools import product

from runhere.languages.assembly.syntax.instructions import INDEXES

# The high and the low half of each pair.
HALVES = {"bc": "bc", "de": "de", "hl": "hl", "ix": ("ixh", "ixl"), "iy": ("iyh", "iyl")}


def _fakes() -> Iterator[tuple[str, str]]:
    """Each instruction that the Z80 lacks, and those that stand for it.

    `n` is the value that was written, and `(ix+n+1)` is the byte after `(ix+n)`.
    """
    yield from {"exa": "ex af,af'", "ex af": "ex af,af'", "ex af,af": "ex af,af'"}.items()
    yield from {"exd": "ex de,hl", "ex hl,de": "ex de,hl", "inf": "in f,(c)"}.items()
    yield from {"out n,a": "out (n),a", "in a,n": "in a,(n)"}.items()
    for pair in "hl", *INDEXES:
        yield f"jp {pair}", f"jp ({pair})"
        yield f"ex {pair},(sp)", f"ex (sp),{pair}"
    for (target, to), (source, of) in product(HALVES.items(), repeat=2):
        if target != source and {target, source} <= {"hl", *INDEXES}:
            yield f"ld {target},{source}", f"push {source}:pop {target}"
        else:
            yield f"ld {target},{source}", f"ld {to[0]},{of[0]}:ld {to[1]},{of[1]}"
    for pair in "bc", "de", "hl":
        high, low = pair[0], pair[1]
        for shift in "rl", "sla", "sll":
            yield f"{shift} {pair}", f"{shift} {low}:rl {high}"
        for shift in "rr", "sra", "srl":
            yield f"{shift} {pair}", f"{shift} {high}:rr {low}"
        if pair != "hl":
            for name, last in ("ld", "dec"), ("ldi", "inc"):
                yield f"{name} {pair},(hl)", f"ld {low},(hl):inc hl:ld {high},(hl):{last} hl"
                yield f"{name} (hl),{pair}", f"ld (hl),{low}:inc hl:ld (hl),{high}:{last} hl"
        for index in INDEXES:
            at, after, step = f"({index}+n)", f"({index}+n+1)", f"inc {index}"
            yield f"ld {pair},{at}", f"ld {low},{at}:ld {high},{after}"
            yield f"ld {at},{pair}", f"ld {at},{low}:ld {after},{high}"
            yield f"ldi {pair},{at}", f"ld {low},{at}:{step}:ld {high},{at}:{step}"
            yield f"ldi {at},{pair}", f"ld {at},{low}:{step}:ld {at},{high}:{step}"
    yield "sla hl", "add hl,hl"
    for (name, step), pointer in product((("ldi", "inc"), ("ldd", "dec")), HALVES):
        at = f"({pointer}+n)" if pointer in INDEXES else f"({pointer})"
        for other in "a" if pointer in ("bc", "de") else "abcdehln":
            yield f"{name} {at},{other}", f"ld {at},{other}:{step} {pointer}"
            if other != "n":
                yield f"{name} {other},{at}", f"ld {other},{at}:{step} {pointer}"
    for pair in "bc", "de", "hl", "sp":
        swapped = {"de": "hl", "hl": "de"}.get(pair, pair)
        for name in "add", "adc", "sbc":
            yield f"{name} de,{pair}", f"ex de,hl:{name} hl,{swapped}:ex de,hl"
        yield f"sub de,{pair}", f"or a:ex de,hl:sbc hl,{swapped}:ex de,hl"
        yield f"sub hl,{pair}", f"or a:sbc hl,{pair}"


FAKES = dict(_fakes())
