"""What a page does: events in, updates and effects out. It runs in Pyodide, and in CPython.

    event ──► panel ──► Document ──(a revision, built)──► Emulator ──► Machine
                           └────────────► panels draw ◄──────┘ ──► updates

`protocol` declares what crosses to and from the browser, and `workspace` joins the one document to
the one emulator. The panels in `run`, `ide` and `games` read those two and send them commands.
"""
