"""How to type each keyword on the Spectrum's own keys, in words."""

from runhere.hardware.keyboard.legends import keyword_chords
from runhere.messages import translate


def note(keyword: str) -> str:
    """How to type a keyword, in words."""
    *extended, (*shifted, key) = keyword_chords(keyword)
    if extended:
        return translate("typed_extended_shifted" if shifted else "typed_extended", key=key)
    return translate("typed_shifted" if shifted else "typed_at_start", key=key)
