"""Which Chromium the tests and the benchmark drive."""

import shutil
from pathlib import Path

# A test's page lives for seconds. Imitating a graphics card, optimising Pyodide, and drawing the
# browser's own toolbar would take half of the processor time, and never pay it back.
BRIEF_VISITS = [
    "--disable-gpu",
    "--js-flags=--liftoff-only",
    "--disable-features=InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "SpareRendererForSitePerProcess",
]


def launch_options(playwright):
    """Options for `playwright.chromium.launch`: its own browser, else the one on PATH."""
    if Path(playwright.chromium.executable_path).exists():
        return {}
    return {"executable_path": shutil.which("chromium") or shutil.which("chromium-browser")}
