"""`runhere embed`: make the `<run-here>` elements of a finished site work."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from runhere.cli.arguments import folder_name
from runhere.console import print_result
from runhere.embed.folder import SiteFolder
from runhere.embed.installing import embed
from runhere.embed.page import INSTALLED
from runhere.embed.wording import read_wording
from runhere.errors import counted

DESCRIPTION = (
    f"The player goes into FOLDER/{INSTALLED}, and each page that has the element gets one script "
    "tag. If a snippet fails its check, nothing is changed."
)
EXAMPLE = "site"


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "folder", metavar="FOLDER", type=folder_name, help="the HTML that a site's generator wrote"
    )
    parser.add_argument(
        "--base",
        metavar="PATH",
        type=_base_path,
        help="where the host serves FOLDER, such as /docs/",
    )
    parser.add_argument(
        "--words", metavar="FILE.toml", type=Path, help="translate the element, as course.toml does"
    )


def run(folder: Path, base: str | None, words: Path | None) -> None:
    """Check the site's snippets, and install the player once all of them have passed."""
    pages, elements, played = embed(SiteFolder(folder, base), read_wording(words))
    print_result(
        f"Found {counted(elements, 'snippet')} in {counted(pages, 'page')}, and played {played:,}.",
        f"Installed the player in {folder / INSTALLED}",
    )


def _base_path(text: str) -> str:
    if not re.fullmatch(r"(?=/)(/[^/?#\\]+)*/?", text) or not text.isprintable():
        raise ArgumentTypeError(f"{text[:100]!r} is not a path from the host's top, such as /docs/")
    return text.rstrip("/") + "/"
