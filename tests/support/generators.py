"""Small sites for real generators, written as docs/guide/your-site.md says to write them."""

import subprocess
import sys
from typing import NamedTuple

BASIC = '10 LET a=1\n20 PRINT "a<b & ";a+41\n'
ASSEMBLY = "  org 32768\n\n  ld a,2\n  call 5633\n  ld a,81\n  rst 16\n  ret\n"
ELEMENTS = '<run-here expect="a<b & 42"></run-here>', '<run-here expect="Q"></run-here>'


def markdown(first="", second=""):
    """Both programs, with these options after the fences' languages."""
    basic, assembly = f"```basic{first}\n{BASIC}```", f"```nasm{second}\n{ASSEMBLY}```"
    return f"{basic}\n{ELEMENTS[0]}\n\nMore prose.\n\n{assembly}\n{ELEMENTS[1]}\n"


def directive(head, body):
    return f".. {head}\n\n" + "".join(f"   {row}\n" for row in body.splitlines()) + "\n"


class Generator(NamedTuple):
    files: dict[str, str]
    command: str  # a Python module and its arguments, which write the folder `out`
    pages: list[str]  # each has both programs


MKDOCS = "mkdocs build --quiet --site-dir out"
GENERATORS = {
    "mkdocs": Generator(
        {
            "mkdocs.yml": "site_name: A\ntheme: {name: mkdocs, highlightjs: false}",
            "docs/part/one.md": f"# One\n\n{markdown()}",
        },
        MKDOCS,
        ["part/one/"],
    ),
    "material": Generator(
        {
            "mkdocs.yml": """
site_name: A
site_url: SITE_URL
theme: {name: material, font: false, features: [navigation.instant, content.code.copy]}
markdown_extensions:
  - pymdownx.highlight: {anchor_linenums: true, line_spans: __span}
  - pymdownx.superfences
""",
            "docs/index.md": "# Home\n\n[Onward](part/one.md)",
            "docs/part/one.md": "# One\n\n[Onward](../two.md)\n\n"
            + markdown(' linenums="1" title="sum.bas"', ' hl_lines="1"'),
            "docs/two.md": f"# Two\n\n{markdown()}",
        },
        MKDOCS,
        ["part/one/", "two/"],
    ),
    "sphinx": Generator(
        {
            "source/conf.py": 'extensions = ["myst_parser"]',
            "source/index.rst": "One\n===\n\n"
            + directive("code-block:: basic\n   :linenos:\n   :caption: A sum", BASIC)
            + directive("raw:: html", ELEMENTS[0])
            + directive("code-block:: nasm\n   :dedent: 0", ASSEMBLY)
            + directive("raw:: html", ELEMENTS[1])
            + directive("toctree::", "part/two"),
            "source/part/two.md": f"# Two\n\n{markdown()}",
        },
        "sphinx --quiet source out",
        ["index.html", "part/two.html"],
    ),
    "hugo": Generator(
        {
            "hugo.toml": "[markup.goldmark.renderer]\nunsafe = true",
            "layouts/all.html": "<!doctype html><title>A</title><main>{{ .Content }}</main>",
            "content/one.md": "---\ntitle: One\n---\n"
            + markdown(" {linenos=table,hl_lines=[2]}", " {linenos=inline}"),
        },
        "hugo --quiet --minify --destination out",
        ["one/"],
    ),
}


def start_building(name, folder, site_url):
    """Writes a generator's sources, and gives the process that builds them."""
    generator = GENERATORS[name]
    for path, text in generator.files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text.replace("SITE_URL", site_url), encoding="utf-8")
    return subprocess.Popen([sys.executable, "-m", *generator.command.split()], cwd=folder)
