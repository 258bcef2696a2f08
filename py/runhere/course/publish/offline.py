"""What a site gains so that a browser can keep it for use offline.

It is added to finished files, since a preview and a SCORM package do without.
"""

from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256

from runhere.course.model import asset_path
from runhere.course.reading.names import SERVICE_WORKER
from runhere.runtime import WEB, scripts

MOST_KEPT = 50 * 2**20  # bytes. Nobody asked for the download, so a larger site is not kept.


def with_offline(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Add the service worker to a site's files, and its registration to each full page."""
    script = scripts.joined(WEB / "course/offline.js")
    script_path = asset_path("offline.js", script)
    site = {script_path: script}
    site |= {path: _with_script(path, data, script_path) for path, data in files.items()}
    # Even with nothing to keep there is a worker, to clear away what an earlier one kept.
    kept = site if sum(map(len, site.values())) <= MOST_KEPT else {}
    hashes = {path: b64encode(sha256(data).digest()).decode() for path, data in kept.items()}
    return site | {SERVICE_WORKER: scripts.joined(WEB / "course/service-worker.js", HASHES=hashes)}


def _with_script(path: str, content: bytes, script_path: str) -> bytes:
    """Add the script to a full page. An embed is left alone, so it caches nothing."""
    if path.rpartition("/")[2] != "index.html":
        return content
    root = "../" * path.count("/")
    added = f'<script async src="{root}{script_path}" data-worker="{root}{SERVICE_WORKER}">'
    return content.replace(b"</head>", f"{added}</script>\n</head>".encode(), 1)
