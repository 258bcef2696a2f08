"""Which Chromium the tests and the benchmark drive."""

import shutil
from pathlib import Path


def launch_options(playwright):
    """Options for `playwright.chromium.launch`: its own browser, else the one on PATH."""
    if Path(playwright.chromium.executable_path).exists():
        return {}
    return {"executable_path": shutil.which("chromium") or shutil.which("chromium-browser")}
