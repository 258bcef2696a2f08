"""What the page's scripts say by themselves."""

PATIENCE = 20_000  # milliseconds without a byte or an answer, after which the page gives up

# For the faults that leave no Python to tell of them.
FAULTS = {
    "file": "This page was opened as a file, and browsers do not let such a page run Python. "
    "Put the site on a web server, or use `runhere serve`.",
    "old": "This browser is too old: it lacks WebAssembly, workers or decompression streams. "
    "A current Chrome, Edge, Firefox or Safari has them.",
    "worker": "worker.js could not be started. It may be missing, or blocked by the page's "
    "security policy; in a sandbox, its host must send `Access-Control-Allow-Origin: *`.",
    "stalled": f"Nothing has happened for {PATIENCE // 1000} seconds: the download or Python has "
    "stalled. Check the connection.",
    "crashed": "The player could not go on.",
}
COPYING = {"copied": "Copied.", "uncopied": "The browser did not allow copying."}


def script_words() -> dict[str, str]:
    return FAULTS | COPYING
