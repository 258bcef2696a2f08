"""Source in either dialect to bytes, and bytes back to source. It knows no machine.

`assembler.py` is the way in. What the dialects share is here, and what differs is in `pasmo/` and
`sjasmplus/`.
"""
