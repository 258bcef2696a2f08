"""What a module's source may import, at once or later. Runs on the desktop and inside Pyodide."""

import ast
import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import resolve_name

CODEC_NAME = re.compile(r"[A-Za-z][\w-]+", re.ASCII)
COMMAND_LINE = re.compile(r"_?main|_parse_args|_test.*")  # would bring in half of the library


def named_in(source: bytes, file: str) -> set[str]:
    """The modules named in the file `a/b/c.py`. `from x import y` names both x and x.y."""
    package = file.rpartition("/")[0].replace("/", ".")
    return set(_named(ast.parse(source, file), package))


def _named(node: ast.AST, package: str) -> Iterator[str]:
    match node:
        case ast.Import(names):
            yield from (alias.name for alias in names)
        case ast.ImportFrom(module, names, level):
            parent = resolve_name("." * level + (module or ""), package)
            yield parent
            yield from (f"{parent}.{alias.name}" for alias in names)
        case ast.Constant(str(text)) if CODEC_NAME.fullmatch(text):
            with suppress(LookupError):
                decoder = codecs.lookup(text).incrementaldecoder
                yield decoder.__module__
        case ast.FunctionDef(name) if COMMAND_LINE.fullmatch(name):
            pass
        case ast.If(ast.Compare(ast.Name("__name__"))):
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _named(child, package)
