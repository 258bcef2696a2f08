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

# The headless shell has a mouse that lies at the top left, and to hover over an embed is to ask
# for Python.
NO_RESTING_MOUSE = """
addEventListener("pointerover", (it) => it.clientX || it.clientY || it.stopPropagation(), true);
"""


def launch_options(playwright, whole=False):
    """Options for `playwright.chromium.launch`: its own browser, else one on PATH.

    The headless shell opens a page in half the time, but a benchmark wants the `whole` browser.
    """
    if Path(playwright.chromium.executable_path).exists():
        return {}
    names = ["chromium-headless-shell"] * (not whole) + ["chromium", "chromium-browser"]
    return {"executable_path": next(filter(None, map(shutil.which, names)), None)}
