"""What each import inside a function would add to a start, were it at the top of its file."""

import ast
import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.browser import opened_up, visit
from runhere.runtime import wheel
from support.learner import run, state_is

ROUNDS = 7
TAPE = Path(__file__).parents[2] / "tapes/three.tap"
PAGES = {
    "an embed": "three/embed.html",
    "a lesson's page": "three/",
    "play.html": "play.html",
    "the match": "match/",
}
COMMANDS = {"runhere --help": ["--help"], "runhere run": ["run", TAPE]}
BY_PLATFORM = ("engine.desktop", "engine.browser", "import wav")  # not every platform has these

# What it imported is forgotten again, so that each statement meets the page as its start left it.
IN_PAGE = """
import gc, re, sys, time
before = set(sys.modules)
re.purge()
gc.collect()
began = time.perf_counter()
exec(%r, {})
seconds = time.perf_counter() - began
for name in set(sys.modules) - before:
    del sys.modules[name]
    parent, _, child = name.rpartition(".")
    if parent in before:
        vars(sys.modules[parent]).pop(child, None)
seconds
"""
AFTER_COMMAND = """
import sys, time
from runhere.cli import main
try:
    main(sys.argv[2:])
except SystemExit:
    pass
began = time.process_time()
exec(sys.argv[1], {})
print(time.process_time() - began)
"""


def late_imports(paths):
    """The module, the line and the text of each."""
    for path in sorted(path for path in paths if path.suffix == ".py"):
        parts = path.relative_to(wheel.PACKAGE.parent).with_suffix("").parts
        found = {
            node.lineno: ast.unparse(node)
            for function in ast.walk(ast.parse(path.read_bytes()))
            if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef)
            for node in ast.walk(function)
            if isinstance(node, ast.Import | ast.ImportFrom)
        }
        for line, statement in sorted(found.items()):
            if not any(module in statement for module in BY_PLATFORM):
                yield ".".join(parts).removesuffix(".__init__"), line, statement


def costs(start, paths, loaded, seconds):
    """Only a module that this start has loaded can make it slower."""
    for module, line, statement in late_imports(paths):
        if module in loaded:
            cost = 1000 * median(seconds(statement) for _ in range(ROUNDS))
            yield start, f"{cost:5.1f} ms  {module}:{line}  {statement}"


def in_page(browser, host, start):
    with visit(browser, host.url + PAGES[start]) as page:
        if start != "the match":  # which starts by itself
            run(page)
        state_is(page, "running")
        python = partial(page.workers[0].evaluate, "code => pyodide.runPython(code)")
        loaded = python("import sys; ' '.join(sys.modules)").split()
        yield from costs(start, wheel.shipped(), loaded, lambda late: python(IN_PAGE % late))


def in_command(bytecode, start):
    """With byte code, as an installed package has it."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}

    def python(statement):
        command = [sys.executable, "-P", "-c", AFTER_COMMAND, statement, *COMMANDS[start]]
        return subprocess.check_output(command, env=environment, encoding="utf-8").split()

    loaded = python("import sys; print(*sys.modules)")
    yield from costs(start, wheel.PACKAGE.rglob("*"), loaded, lambda late: float(python(late)[-1]))


def imports(browser, site):
    with opened_up(site) as host, TemporaryDirectory() as bytecode:
        for start in PAGES:
            yield from in_page(browser, host, start)
        for start in COMMANDS:
            yield from in_command(bytecode, start)
