"""A compiler from a small, integer-only subset of Python to WebAssembly.

    wasm = compile_module(Computer(), ["run"])

It is given live objects, not files. Their graph is fixed, so every attribute has a known address
(see `runhere.memory_layout`) and every call a known target. `program` specialises each method
for its constant arguments, `statements` and `expressions` turn its `ast` into a `tree`,
`emit` inlines and encodes that, and `binary` packs the module.

The module exports its `memory`, in which the caller must put the objects' first values.
"""

from collections.abc import Sequence
from operator import attrgetter

from runhere.compiler.binary import pack_module
from runhere.compiler.emit import emit_functions
from runhere.compiler.expressions import CompileError
from runhere.compiler.program import Module

__all__ = ["CompileError", "compile_module"]


def compile_module(root: object, exports: Sequence[str], hot: Sequence[str] = ()) -> bytes:
    """Compile the methods that these paths lead to from `root`, and all that they call.

    Each is exported under its own name. The first is taken to be where the time is spent, and
    integer attributes named in `hot` stay out of memory while it runs.
    """
    program = Module(root)
    entries = [program.entry_point(attrgetter(path)(root)) for path in exports]
    places = [place for (_, name), place in program.fields.items() if name in hot]
    functions = emit_functions(entries, places)
    names = [path.rpartition(".")[2] for path in exports]
    return pack_module(functions, names, program.tables_at, bytes(program.tables))
