"""Joining an ES module and all that it imports into one script, with no need for Node.

Served apart, the player's modules cost a start more round trips and bytes than it can afford, and
a browser would not run them in a page that is opened as a file. A module that is to be joined uses
only `import { a, b } from "./file.js";` and `export` before a declaration, and no two modules of
one script declare the same name at their tops.
"""

import json
import re
from collections import Counter
from pathlib import Path

from rjsmin import jsmin

_IMPORT = re.compile(r'^import \{[\w\s,]+\} from "(.+)";$', re.M)
_EXPORT = re.compile(r"^export ", re.M)
_DECLARED = r"(?:const|let|class|(?:async )?function) (\w+)"
_DECLARATION = re.compile(f"^{_DECLARED}", re.M)
_EXPORTED = re.compile(f"^export {_DECLARED}", re.M)


def joined(entry: Path, **constants: object) -> bytes:
    """The minified script for a module, with some constants defined above it.

    It is one block, so it makes no globals, and fails to load wherever it is cut short.
    """
    return f'"use strict";{{{_minified(entry, constants)}\n}}'.encode()


def joined_module(entry: Path, **constants: object) -> bytes:
    """Like `joined`, but a module, which exports at its very end all that the entry exports."""
    names = _EXPORTED.findall(entry.read_text(encoding="utf-8"))
    return f"{_minified(entry, constants)}\nexport{{{','.join(names)}}}".encode()


def _minified(entry: Path, constants: dict[str, object]) -> str:
    source = "\n".join(_modules(entry.resolve(), set()))
    declared = Counter(_DECLARATION.findall(source))
    if twice := [name for name, count in declared.items() if count > 1]:
        raise ValueError(f"more than one module of {entry.name} declares {', '.join(twice)}")
    preamble = "".join(
        f"const {name}={json.dumps(value, separators=(',', ':'))};\n"
        for name, value in constants.items()
    )
    return f"{preamble}{jsmin(source)}"


def _modules(path: Path, seen: set[Path]) -> list[str]:
    """The text of a module after those of the modules that it needs, without their links."""
    if path in seen:
        return []
    seen.add(path)
    text = path.read_text(encoding="utf-8")
    imported = ((path.parent / name).resolve() for name in _IMPORT.findall(text))
    needed = [module for each in imported for module in _modules(each, seen)]
    return [*needed, _EXPORT.sub("", _IMPORT.sub("", text))]
